#include "app/sandbox/sandbox.hpp"

#include "app/sandbox/heading.hpp"
#include "app/sandbox/room.hpp"
#include "app/sandbox/scenes/puppet_scene.hpp"
#include "app/sandbox/scenes/staging.hpp"
#include "engine/core/log.hpp"

#include <algorithm>
#include <utility>

namespace marionette {
namespace {

constexpr double longest_step_s = 0.1;
constexpr double eased_joint_speed = 4; // Radians a second.

} // namespace

Sandbox::Sandbox(SandboxOptions options, MeshLibrary& meshes, std::filesystem::path assets)
    : options_(std::move(options)), meshes_(meshes), assets_(std::move(assets)), shapes_(meshes, assets_),
      figure_(meshes, assets_) {
    open_scene();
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
    scene_->step({input, dt, options_.solver, options_.easing ? std::optional(eased_joint_speed) : std::nullopt},
                 feedback_);
}

void Sandbox::draw(DrawList& list) const {
    figure_.draw(list);
    scene_->draw(shapes_, list);
    draw_room(shapes_, list);

    // Shadows cover the user and the scene, and coarsen in steps as the two move apart.
    const Vec3 scene = anchor_ * Vec3{0, -0.4, -0.5};
    list.shadow_centre = glm::mix(scene, head_.position - Vec3{0, 0.4, 0}, 0.5);
    list.shadow_radius = static_cast<float>(1 + std::ceil(glm::distance(scene, head_.position)) / 2);
}

void Sandbox::set_scene(SceneKind scene) {
    options_.scene = scene;
    options_.joints.reset();
    open_scene();
}

void Sandbox::open(const std::filesystem::path& path) {
    Result<Model> model = load_model(path, {.shapes = true});
    if (!model) {
        log_line(model.error().message);
        return;
    }
    std::for_each(model->warnings.begin(), model->warnings.end(), log_warning);
    scene_.reset(); // It may refer to the file that goes.
    file_robot_.reset();
    options_.file = std::move(*model);
    options_.effectors.clear();
    set_scene(SceneKind::file);
}

void Sandbox::switch_solver() {
    const bool analytic =
        options_.solver == SolverKind::automatic ? joint_count() == 2 : options_.solver == SolverKind::analytic;
    options_.solver = analytic ? SolverKind::ccd : SolverKind::analytic;
}

void Sandbox::set_joint_count(int joints) {
    if (!targets().empty()) {
        scene_->set_joint_count(selected_, joints);
    }
}

void Sandbox::nudge_target(const Vec3& offset) {
    if (!targets().empty()) {
        Target& target = scene_->targets()[selected_];
        target.pose.position += levelled(head_).orientation * offset;
        target.steers = true;
    }
}

double Sandbox::error() const {
    double widest = 0;
    for (const Target& target : targets()) {
        widest = std::max(widest, glm::distance(target.effector, target.pose.position));
    }
    return widest;
}

std::unique_ptr<Scene> Sandbox::make_scene() {
    if (options_.scene == SceneKind::compare) {
        return std::make_unique<CompareScene>(options_.joints, anchor_, options_.clock);
    }
    if (options_.scene == SceneKind::robot) {
        if (!own_robot_) {
            own_robot_ = make_robot(load_model(assets_ / "robots/arm7.urdf", {.shapes = true}).or_throw(), {}, meshes_);
        }
        return std::make_unique<RobotScene>(*own_robot_, anchor_);
    }
    if (options_.scene != SceneKind::file || !options_.file) {
        const ChainPlace place = options_.scene == SceneKind::arms ? ChainPlace::aside : ChainPlace::ahead;
        return std::make_unique<PuppetScene>(stage_chain(place, options_.joints, anchor_), PuppetScene::Source::chain);
    }
    if (options_.file->links.empty()) {
        return std::make_unique<PuppetScene>(stage_skeleton(options_.file->skeleton, anchor_),
                                             PuppetScene::Source::file);
    }
    if (!file_robot_) {
        file_robot_ = make_robot(*options_.file, options_.effectors, meshes_);
    }
    return std::make_unique<RobotScene>(*file_robot_, anchor_);
}

void Sandbox::open_scene() {
    scene_ = make_scene();
    Feedback unheard;
    scene_->step({.input = {}, .solver = options_.solver}, unheard); // So that it opens at rest, with no easing.
    selected_ = 0;
    for (std::size_t target = 1; target < targets().size(); ++target) {
        selected_ = scene_->joint_count(target) > joint_count() ? target : selected_;
    }
    for (Grabber& grabber : grabbers_) {
        grabber.uncouple();
    }
}

void Sandbox::place_if_wanted(const Input& input) {
    for (const std::size_t side : both_sides) {
        const bool down = input.hands[side].buttons.primary;
        wanted_here_ |= !std::exchange(primary_was_down_[side], down) && down;
    }
    wanted_here_ |= input.recentred || input.space_moved;
    if (input.space_moved) {
        figure_.reset();
        hands_ = {};
    }
    if (!wanted_here_ || !input.head_tracked) {
        return;
    }
    for (std::size_t target = 0; target < targets().size(); ++target) {
        if (const auto hand = std::exchange(scene_->targets()[target].held_by, std::nullopt)) {
            feedback_.events.push_back({"release", hand, target});
        }
    }
    wanted_here_ = false;
    const Rigid old_anchor = std::exchange(anchor_, levelled(input.head));
    scene_->move(anchor_ * inverse(old_anchor));
    feedback_.events.push_back({"placed"});
}

void Sandbox::step_hands(const Input& input, double dt) {
    const std::span<Target> targets = scene_->targets();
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
