#include "app/sandbox/figure/mannequin.hpp"

#include "engine/draw/camera.hpp"
#include "engine/formats/readers.hpp"
#include "engine/input/rig_state.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skin/weights.hpp"

namespace marionette::figure {
namespace {

constexpr glm::vec3 shirt_colour{0.07F, 0.16F, 0.26F};
constexpr glm::vec3 visor_colour{0.035F, 0.037F, 0.045F};

/// In the torso's mesh, which hangs a little lower than the estimate's frame.
constexpr Vec3 right_shoulder_in_mesh{0.18, -0.15, 0};

Vec3 shoulder_in_torso(std::size_t side) {
    return ik::as_right(side, Rigid{right_shoulder_in_mesh}).position;
}

/// The torso's joints are the two shoulders, by side, and then the spine, so that it stays joined to an arm that
/// reaches.
std::array<Bone, 3> torso_bones() {
    return {{{0, shoulder_in_torso(left), shoulder_in_torso(left)},
             {1, shoulder_in_torso(right), shoulder_in_torso(right)},
             {2, {0, 0, 0}, {0, -0.6, 0}}}};
}

} // namespace

Mannequin::Mannequin(MeshLibrary& meshes, const std::filesystem::path& folder)
    : Mannequin(meshes, folder, ArmRig(folder / "arm.skel")) {}

Mannequin::Mannequin(MeshLibrary& meshes, const std::filesystem::path& folder, const ArmRig& rig)
    : sides_{{{rig}, {rig}}} {
    const auto read = [&](const char* name) { return formats::read_obj(folder / name).or_throw(); };
    const auto append_pair = [&](const Mesh& mesh, MeshId Side::*part) {
        const SkinWeights weights = rig.weights_for(mesh);
        for (const std::size_t side : both_sides) {
            sides_[side].*part = meshes.add({ik::as_right(side, mesh), weights});
        }
    };
    append_pair(read("arm.obj"), &Side::skin);
    append_pair(read("nails.obj"), &Side::nails);
    head_mesh_ = meshes.add({read("head.obj")});
    visor_mesh_ = meshes.add({read("visor.obj")});
    const Mesh torso = read("torso.obj");
    torso_mesh_ = meshes.add({torso, ik::distance_weights(torso.positions, torso_bones())});
}

void Mannequin::step(const Rigid& head, const BodyPose& body, const Proportions& wearer,
                     const std::array<FingerTurns, 2>& fingers, double seconds) {
    head_ = head;
    torso_ = body.torso * Rigid{{0, -ik::shoulder_drop - right_shoulder_in_mesh.y, 0}};
    for (const std::size_t side : both_sides) {
        ArmRig& rig = sides_[side].rig;
        rig.pose(ik::as_right(side, body.arms[side]), fingers[side], seconds);
        const ArmPose drawn = ik::as_right(side, rig.posed_arm());
        sides_[side].joints = {drawn.upper_arm.position, drawn.forearm.position, drawn.hand.position,
                               drawn.hand * ik::as_right(side, Rigid{ik::grip_in_hand(wearer)}).position};
    }
}

void Mannequin::draw(DrawList& list) const {
    draw_arm(left, list);
    draw_arm(right, list);
    draw_head_and_torso(list);
}

void Mannequin::draw_arm(std::size_t side, DrawList& list) const {
    const Side& parts = sides_[side];
    const auto first_joint = static_cast<std::uint32_t>(list.joints.size());
    // The left arm is the right one mirrored in X, which changes the signs of the first row and column.
    const glm::vec4 flip{side == left ? -1 : 1, 1, 1, 1};
    const glm::mat4 signs = glm::outerProduct(flip, flip);
    for (int joint = 0; joint < parts.rig.size(); ++joint) {
        list.joints.push_back(glm::matrixCompMult(signs, parts.rig.posed_from_bind(joint)));
    }
    DrawItem item{
        .mesh = parts.skin, .colour = skin_colour, .first_joint = first_joint, .skinning = Skinning::dual_quaternion};
    list.items.push_back(item);
    item.mesh = parts.nails;
    item.colour = nail_colour;
    item.cameras = seen_by::viewers;
    list.items.push_back(item);
}

void Mannequin::draw_head_and_torso(DrawList& list) const {
    constexpr unsigned cameras = seen_by::onlooker | seen_by::light;
    const auto first_joint = static_cast<std::uint32_t>(list.joints.size());
    for (const std::size_t side : both_sides) {
        const Vec3 travel = arm(side).shoulder - torso_ * shoulder_in_torso(side);
        list.joints.emplace_back(matrix_of(Rigid{travel} * torso_));
    }
    list.joints.emplace_back(matrix_of(torso_));
    list.items.push_back({.mesh = torso_mesh_, .colour = shirt_colour, .cameras = cameras, .first_joint = first_joint});
    const glm::mat4 head = matrix_of(head_);
    list.items.push_back({.mesh = head_mesh_, .world_from_mesh = head, .colour = skin_colour, .cameras = cameras});
    list.items.push_back({.mesh = visor_mesh_, .world_from_mesh = head, .colour = visor_colour, .cameras = cameras});
}

} // namespace marionette::figure
