#include "app/sandbox/figure/mannequin.hpp"

#include "app/sandbox/figure/first_person.hpp"
#include "app/sandbox/figure/mannequin_body.hpp"
#include "engine/draw/camera.hpp"
#include "engine/formats/readers.hpp"
#include "engine/input/rig_state.hpp"
#include "ik/body/leg.hpp"
#include "ik/body/sides.hpp"

namespace marionette::figure {
namespace {

BodyJoints with_legs_solved_again(const BodyPose& body, const Proportions& wearer) {
    BodyJoints joints = body.joints;
    for (const std::size_t side : both_sides) {
        const Rigid& thigh = joints[ik::on_side(side, BodyJoint::left_upper_leg)];
        ik::put_leg(side,
                    ik::pose_leg({wearer.thigh, wearer.shin, ik::foot_shape(wearer.foot)},
                                 {thigh.position, joints[ik::on_side(side, BodyJoint::left_foot)],
                                  thigh.orientation * Vec3{1, 0, 0}, body.floor}),
                    joints);
    }
    return joints;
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
    append_pair(read("arm_coarse.obj"), &Side::coarse_skin);
    append_pair(read("nails.obj"), &Side::nails);
    head_mesh_ = meshes.add({read("head.obj")});
    visor_mesh_ = meshes.add({read("visor.obj")});
    for (Part& part : mannequin_clothes(read("torso.obj"))) {
        clothes_.push_back({.mesh = meshes.add({std::move(part.mesh), std::move(part.weights)}),
                            .colour = part.colour,
                            .skinning = Skinning::dual_quaternion});
    }
}

void Mannequin::step(const Rigid& head, const BodyPose& body, const Proportions& wearer,
                     const std::array<FingerTurns, 2>& fingers, double seconds) {
    head_ = head;
    joints_ = body.joints;
    const Vec3 back = setback(head, body);
    first_person_ =
        back == Vec3(0) ? std::nullopt : std::optional(with_legs_solved_again(drawn_back(body, back), wearer));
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
    constexpr unsigned others = seen_by::onlooker | seen_by::light;
    draw_clothes(joints_, first_person_ ? others : seen_by::all, list);
    if (first_person_) {
        draw_clothes(*first_person_, seen_by::eyes, list);
    }
    const glm::mat4 head = matrix_of(head_);
    list.items.push_back({.mesh = head_mesh_, .world_from_mesh = head, .colour = skin_colour, .cameras = others});
    list.items.push_back({.mesh = visor_mesh_, .world_from_mesh = head, .colour = visor_colour, .cameras = others});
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
    const auto add = [&](MeshId mesh, const glm::vec3& colour, unsigned cameras) {
        list.items.push_back({.mesh = mesh,
                              .colour = colour,
                              .cameras = cameras,
                              .first_joint = first_joint,
                              .skinning = Skinning::dual_quaternion});
    };
    add(parts.skin, skin_colour, seen_by::eyes | seen_by::third_person);
    add(parts.nails, nail_colour, seen_by::eyes | seen_by::third_person);
    add(parts.coarse_skin, skin_colour, seen_by::mirror | seen_by::light);
}

void Mannequin::draw_clothes(const BodyJoints& joints, unsigned cameras, DrawList& list) const {
    for (DrawItem item : clothes_) {
        item.cameras = cameras;
        item.first_joint = static_cast<std::uint32_t>(list.joints.size());
        list.items.push_back(item);
    }
    add_clothes_matrices(joints, list.joints);
}

} // namespace marionette::figure
