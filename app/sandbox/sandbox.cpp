#include "app/sandbox/sandbox.hpp"

#include "app/sandbox/heading.hpp"
#include "app/sandbox/puppet_look.hpp"
#include "app/sandbox/room.hpp"

#include <algorithm>
#include <utility>

namespace marionette {
namespace {

constexpr double longest_step_s = 0.1;
constexpr double eased_joint_speed = 4; // Radians a second.

} // namespace

Sandbox::Sandbox(SandboxOptions options, MeshLibrary& meshes, const std::filesystem::path& assets)
    : options_(std::move(options)), shapes_(meshes, assets), figure_(meshes, assets), puppet_(stage()) {
    select_longest_limb();
    puppet_.step(options_.solver, std::nullopt, 0);
    // It can be drawn before the user is seen, and then starts afresh from wherever they are.
    step({}, 0);
    figure_.reset();
}

void Sandbox::step(const Input& input, double dt) {
    dt = std::clamp(dt, 0.0, longest_step_s);
    feedback_.clear();
    head_ = input.head;
    place_if_wanted(input);
    step_hands(input, dt);
    puppet_.step(options_.solver, options_.easing ? std::optional(eased_joint_speed) : std::nullopt, dt);
}

void Sandbox::draw(DrawList& list) const {
    figure_.draw(list);
    draw_puppet(puppet_, shapes_, list);
    if (options_.scene != SceneKind::file) {
        draw_stand(puppet_, shapes_, list);
    }
    draw_room(shapes_, list);

    // Shadows cover the user and the scene, and coarsen in steps as the two move apart.
    const Vec3 scene = anchor_ * Vec3{0, -0.4, -0.5};
    list.shadow_centre = glm::mix(scene, head_.position - Vec3{0, 0.4, 0}, 0.5);
    list.shadow_radius = static_cast<float>(1 + std::ceil(glm::distance(scene, head_.position)) / 2);
}

void Sandbox::set_scene(SceneKind scene) {
    options_.scene = scene;
    options_.joints.reset();
    puppet_ = stage();
    select_longest_limb();
}

void Sandbox::switch_solver() {
    const bool two_bones = !puppet_.limbs().empty() && puppet_.solved_part(selected_).size() == 3;
    const bool analytic =
        options_.solver == SolverKind::automatic ? two_bones : options_.solver == SolverKind::analytic;
    options_.solver = analytic ? SolverKind::ccd : SolverKind::analytic;
}

void Sandbox::set_joint_count(int joints) {
    if (options_.scene != SceneKind::file) {
        puppet_.reshape(make_chain(std::clamp(joints, fewest_joints, most_joints)));
        return;
    }
    if (puppet_.limbs().empty() || !ends_in_leaf(puppet_.skeleton(), puppet_.limbs()[selected_])) {
        return;
    }
    while (joint_count() < std::min(joints, most_joints)) {
        puppet_.reshape(with_bone_added(puppet_.skeleton(), puppet_.limbs()[selected_]));
    }
    while (joint_count() > std::max(joints, fewest_joints)) {
        puppet_.reshape(with_bone_removed(puppet_.skeleton(), puppet_.limbs()[selected_]));
    }
}

void Sandbox::nudge_target(const Vec3& offset) {
    if (!puppet_.targets().empty()) {
        puppet_.steer(selected_, puppet_.targets()[selected_].pose.position + levelled(head_).orientation * offset);
    }
}

int Sandbox::joint_count() const {
    return puppet_.limbs().empty() ? 0 : marionette::joint_count(puppet_.skeleton(), puppet_.limbs()[selected_]);
}

double Sandbox::error() const {
    double widest = 0;
    for (const Target& target : puppet_.targets()) {
        widest = std::max(widest, glm::distance(target.effector, target.pose.position));
    }
    return widest;
}

Puppet Sandbox::stage() const {
    if (options_.scene == SceneKind::file && options_.file) {
        return stage_skeleton(*options_.file, anchor_);
    }
    return stage_chain(options_.scene, options_.joints, anchor_);
}

void Sandbox::select_longest_limb() {
    const std::span<const LimbPath> limbs = puppet_.limbs();
    const auto shorter = [](const LimbPath& a, const LimbPath& b) { return a.size() < b.size(); };
    selected_ = std::max_element(limbs.begin(), limbs.end(), shorter) - limbs.begin();
}

void Sandbox::place_if_wanted(const Input& input) {
    for (const std::size_t side : both_sides) {
        const bool down = input.hands[side].buttons.primary;
        wanted_here_ |= !std::exchange(primary_was_down_[side], down) && down;
    }
    if (input.space_moved) {
        wanted_here_ = true;
        figure_.reset();
        hands_ = {};
    }
    if (!wanted_here_ || !input.head_tracked) {
        return;
    }
    for (std::size_t target = 0; target < puppet_.targets().size(); ++target) {
        if (const std::optional<std::size_t> hand = puppet_.targets()[target].held_by) {
            feedback_.events.push_back({"release", hand, target});
        }
    }
    wanted_here_ = false;
    const Rigid old_anchor = std::exchange(anchor_, levelled(input.head));
    puppet_.move(anchor_ * inverse(old_anchor));
    feedback_.events.push_back({"placed"});
}

void Sandbox::step_hands(const Input& input, double dt) {
    const std::span<Target> targets = puppet_.targets();
    for (Target& target : targets) {
        target.highlighted = false;
    }
    const RigState standing = standing_rig();
    const Rigid here_from_standing = levelled(input.head) * inverse(standing.head);
    std::array<HandPose, 2> poses;
    for (const std::size_t side : both_sides) {
        const HandInput& hand = input.hands[side];
        const Rigid grip = hands_[side].step(hand, here_from_standing * standing.hands[side].grip, dt);
        grabbers_[side].step(grip, hand, dt, targets, feedback_);
        poses[side] = {grip, hand.buttons.trigger, hand.buttons.squeeze};
    }
    for (const Event& event : feedback_.events) {
        selected_ = event.target.value_or(selected_);
    }
    figure_.step(input.head, poses, options_.solver, dt);
}

} // namespace marionette
