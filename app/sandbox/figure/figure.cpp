#include "app/sandbox/figure/figure.hpp"

#include "engine/core/rig_state.hpp"
#include "engine/formats/obj/read_obj.hpp"

namespace marionette {
namespace {

constexpr glm::vec3 skin_colour{0.56F, 0.34F, 0.235F};
constexpr glm::vec3 nail_colour{0.66F, 0.43F, 0.36F};
constexpr glm::vec3 shirt_colour{0.07F, 0.16F, 0.26F};
constexpr glm::vec3 visor_colour{0.035F, 0.037F, 0.045F};

MeshId append(MeshLibrary& meshes, MeshAsset asset) {
    meshes.push_back(std::move(asset));
    return static_cast<MeshId>(meshes.size() - 1);
}

glm::mat4 matrix_of(const Rigid& frame) {
    glm::dmat4 matrix = glm::mat4_cast(frame.orientation);
    matrix[3] = glm::dvec4(frame.position, 1);
    return matrix;
}

template <typename Frames>
Frames mirrored_if_left(std::size_t side, const Frames& frames) {
    return side == left ? mirrored(frames) : frames;
}

Vec3 shoulder_in_torso(std::size_t side) {
    return mirrored_if_left(side, Rigid{right_shoulder_in_torso}).position;
}

/// The torso's joints are the two shoulders, by side, and then the spine, so that it stays joined to an arm that
/// reaches.
std::array<Bone, 3> torso_bones() {
    return {{{0, shoulder_in_torso(left), shoulder_in_torso(left)},
             {1, shoulder_in_torso(right), shoulder_in_torso(right)},
             {2, {0, 0, 0}, {0, -0.6, 0}}}};
}

} // namespace

Figure::Figure(MeshLibrary& meshes, const std::filesystem::path& assets)
    : Figure(meshes, assets / "meshes", ArmRig(assets / "meshes" / "arm.skel")) {}

Figure::Figure(MeshLibrary& meshes, const std::filesystem::path& folder, const ArmRig& rig) : sides_{{{rig}, {rig}}} {
    const auto read = [&](const char* name) { return read_obj(folder / name).or_throw(); };
    const auto append_pair = [&](const Mesh& mesh, MeshId Side::*part) {
        const SkinWeights weights = rig.weights_for(mesh);
        for (const std::size_t side : both_sides) {
            sides_[side].*part = append(meshes, {mirrored_if_left(side, mesh), weights});
        }
    };
    append_pair(read("arm.obj"), &Side::skin);
    append_pair(read("nails.obj"), &Side::nails);
    head_mesh_ = append(meshes, {read("head.obj")});
    visor_mesh_ = append(meshes, {read("visor.obj")});
    const Mesh torso = read("torso.obj");
    torso_mesh_ = append(meshes, {torso, distance_weights(torso.positions, torso_bones())});
}

void Figure::step(const Rigid& head, const std::array<HandPose, 2>& hands, SolverKind solver, double dt) {
    const BodyPose body = body_.step(head, {hands[left].grip, hands[right].grip}, solver, dt);
    head_ = head;
    torso_ = body.torso;
    for (const std::size_t side : both_sides) {
        ArmRig& rig = sides_[side].rig;
        rig.pose(mirrored_if_left(side, body.arms[side]), curl_fingers(hands[side].trigger, hands[side].squeeze), dt);
        const ArmPose drawn = mirrored_if_left(side, rig.posed_arm());
        sides_[side].joints = {drawn.upper_arm.position, drawn.forearm.position, drawn.hand.position,
                               drawn.hand * mirrored_if_left(side, Rigid{-wrist_in_right_grip}).position};
    }
}

void Figure::draw(DrawList& list) const {
    draw_arm(left, list);
    draw_arm(right, list);
    draw_mannequin(list);
}

void Figure::draw_arm(std::size_t side, DrawList& list) const {
    const Side& parts = sides_[side];
    const auto first_joint = static_cast<std::uint32_t>(list.joints.size());
    for (int joint = 0; joint < parts.rig.size(); ++joint) {
        list.joints.push_back(matrix_of(mirrored_if_left(side, parts.rig.posed_from_bind(joint))));
    }
    list.items.push_back({.mesh = parts.skin, .colour = skin_colour, .first_joint = first_joint});
    list.items.push_back(
        {.mesh = parts.nails, .colour = nail_colour, .cameras = seen_by::viewers, .first_joint = first_joint});
}

void Figure::draw_mannequin(DrawList& list) const {
    constexpr unsigned cameras = seen_by::onlooker | seen_by::light;
    const auto first_joint = static_cast<std::uint32_t>(list.joints.size());
    for (const std::size_t side : both_sides) {
        const Vec3 travel = arm(side).shoulder - torso_ * shoulder_in_torso(side);
        list.joints.push_back(matrix_of(Rigid{travel} * torso_));
    }
    list.joints.push_back(matrix_of(torso_));
    list.items.push_back({.mesh = torso_mesh_, .colour = shirt_colour, .cameras = cameras, .first_joint = first_joint});
    const glm::mat4 head = matrix_of(head_);
    list.items.push_back({.mesh = head_mesh_, .world_from_mesh = head, .colour = skin_colour, .cameras = cameras});
    list.items.push_back({.mesh = visor_mesh_, .world_from_mesh = head, .colour = visor_colour, .cameras = cameras});
}

} // namespace marionette
