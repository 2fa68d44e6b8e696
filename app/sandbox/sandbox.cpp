#include "app/sandbox/sandbox.hpp"

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/room.hpp"
#include "app/sandbox/scenes/chain_scene.hpp"
#include "app/sandbox/scenes/crowd_scene.hpp"
#include "app/sandbox/scenes/model_scene.hpp"
#include "app/sandbox/scenes/staging.hpp"
#include "app/sandbox/workshop/skinning_scene.hpp"
#include "engine/platform/log.hpp"
#include "ik/body/heading.hpp"
#include "ik/model/binding.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double longest_step_s = 0.1;
constexpr double eased_joint_speed = 4; // Radians a second.

} // namespace

Sandbox::Sandbox(SandboxOptions options, MeshLibrary& meshes, std::filesystem::path assets)
    : options_(std::move(options)), meshes_(meshes), assets_(std::move(assets)), shapes_(meshes, assets_),
      figure_(meshes, assets_, options_.avatar ? &*options_.avatar : nullptr),
      calibration_(options_.profile.has_value()) {
    constexpr std::size_t most_in_a_step = 16; // Room made now is not allocated in the middle of a run.
    feedback_.events.reserve(most_in_a_step);
    feedback_.sounds.reserve(most_in_a_step);
    figure_.set_profile(options_.profile.value_or(Profile{}));
    open_scene();
    step({}, 0); // So that it can be drawn before the user is seen.
}

void Sandbox::step(const Input& input, double dt) {
    dt = std::clamp(dt, 0.0, longest_step_s);
    feedback_.clear();
    head_ = input.head;
    place_if_wanted(input);
    if (input.head_tracked && !std::exchange(head_seen_, true)) {
        figure_.set_profile(options_.profile.value_or(Profile{})); // Proportions are guessed from a head that is real.
    }
    const std::array<Rigid, 2> grips = step_hands(input, dt);
    scene_->step({input, dt, options_.solver, options_.easing ? std::optional(eased_joint_speed) : std::nullopt, grips},
                 feedback_);
    step_figure(input, grips, dt);
    step_calibration(input, dt);
    notice_seconds_left_ -= dt;
}

void Sandbox::draw(DrawList& list) const {
    figure_.draw(list);
    scene_->draw(shapes_, list);
    const Setting setting = scene_->setting(anchor_);
    if (options_.avatar && setting.mirror) {
        draw_mirror(anchor_, shapes_, list);
    }
    if (setting.room) {
        draw_room(shapes_, list);
    }
    if (!prompt().empty()) {
        const Rigid ahead = figure_.body().steady_neck() * Rigid{{0.08, 0.36, -1}, ik::pitched(0.2)};
        list.items.push_back(canvas_sheet(shapes_, ahead, 1, banner_area));
    }

    // Shadows cover the user and the scene, and coarsen in steps as the two move apart.
    list.shadow_centre = glm::mix(setting.centre, head_.position - Vec3{0, 0.4, 0}, 0.5);
    list.shadow_radius =
        static_cast<float>(setting.reach + std::ceil(glm::distance(setting.centre, head_.position)) / 2);
}

void Sandbox::set_scene(SceneKind scene) {
    options_.scene = scene;
    options_.joints.reset();
    open_scene();
}

void Sandbox::set_crowd(int count) {
    options_.crowd = count;
    set_scene(SceneKind::crowd);
}

void Sandbox::open(const std::filesystem::path& path) {
    Result<Model> model = load_model(path);
    if (!model) {
        platform::log_line(model.error().message);
        announce(model.error().message, 8);
        return;
    }
    std::for_each(model->warnings.begin(), model->warnings.end(), platform::log_warning);
    scene_.reset(); // It may refer to the file that goes.
    file_robot_.reset();
    // In the workshop, a bare mesh and a bare skeleton that come one after the other are bound together.
    const bool workshop = options_.scene == SceneKind::skinning;
    if (workshop && options_.file && ik::is_bare_mesh(*model) && !ik::is_bare_mesh(options_.file->model)) {
        model = ik::with_shapes_of(options_.file->model, *model);
    } else if (workshop && options_.file && model->parts.empty()) {
        model = ik::with_shapes_of(std::move(*model), options_.file->model);
    }
    options_.file = ShownFile(std::move(*model), path);
    set_scene(workshop ? SceneKind::skinning : SceneKind::file);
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
    if (selected_ < targets().size()) {
        Target& target = scene_->targets()[selected_];
        target.pose.position += ik::levelled(head_).orientation * offset;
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
            own_robot_ = make_robot(load_model(assets_ / "robots/arm7.urdf").or_throw(), {}, meshes_);
        }
        return std::make_unique<RobotScene>(*own_robot_, anchor_);
    }
    if (options_.scene == SceneKind::duel) {
        return std::make_unique<DuelScene>(options_.duel, meshes_);
    }
    if (options_.scene == SceneKind::crowd) {
        return std::make_unique<CrowdScene>(options_.crowd, options_.avatar ? &*options_.avatar : nullptr, meshes_,
                                            anchor_);
    }
    if (options_.scene == SceneKind::skinning) {
        return std::make_unique<SkinningScene>(options_.file ? &options_.file->model : nullptr, meshes_, assets_,
                                               anchor_);
    }
    if (options_.scene != SceneKind::file || !options_.file) {
        const ChainPlace place = options_.scene == SceneKind::arms ? ChainPlace::aside : ChainPlace::ahead;
        return std::make_unique<ChainScene>(stage_chain(place, options_.joints, anchor_));
    }
    const ShownFile& file = *options_.file;
    if (file.model.links.empty()) {
        return std::make_unique<ModelScene>(file.model, file.clip, meshes_, anchor_, file.name);
    }
    if (!file_robot_) {
        file_robot_ = make_robot(file.model, file.effectors, meshes_);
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
    const Rigid old_anchor = std::exchange(anchor_, ik::levelled(input.head));
    scene_->move(anchor_ * inverse(old_anchor));
    feedback_.events.push_back({"placed"});
}

std::array<Rigid, 2> Sandbox::step_hands(const Input& input, double dt) {
    const std::span<Target> targets = scene_->targets();
    for (Target& target : targets) {
        target.highlighted = false;
    }
    const RigState standing = standing_rig();
    const Quat facing = dt > 0 ? figure_.body().steady_neck().orientation : ik::levelled(input.head).orientation;
    const Rigid here_from_standing = Rigid{input.head.position, facing} * inverse(standing.head);
    std::array<Rigid, 2> grips;
    for (const std::size_t side : both_sides) {
        const HandInput& hand = input.hands[side];
        grips[side] = hands_[side].step(hand, here_from_standing * standing.hands[side].grip, dt);
        grabbers_[side].step(grips[side], hand, dt, targets, feedback_);
    }
    for (const Event& event : feedback_.events) {
        selected_ = event.target.value_or(selected_);
    }
    return grips;
}

void Sandbox::step_figure(const Input& input, const std::array<Rigid, 2>& grips, double dt) {
    std::array<figure::HandPose, 2> poses;
    for (const std::size_t side : both_sides) {
        const HandInput& hand = input.hands[side];
        poses[side] = {grips[side], hand.buttons.trigger, hand.buttons.squeeze, hand.joints ? &*hand.joints : nullptr};
        if (const std::optional<Rigid> held = scene_->holding(side)) {
            poses[side] = {*held, 1, 1};
        }
    }
    figure_.step(input.head, poses, options_.solver, dt);
}

void Sandbox::set_profile(const Profile& profile) {
    options_.profile = profile;
    figure_.set_profile(profile);
    calibration_ = Calibration(true);
}

void Sandbox::step_calibration(const Input& input, double dt) {
    if (const std::optional<Profile> measured = calibration_.step(input, figure_.pose(), dt)) {
        set_profile(*measured);
        announce(options_.save_profile(*measured) ? "Calibrated" : "Calibrated, but it could not be saved", 3);
        feedback_.events.push_back({"calibrated"});
        feedback_.haptics.fill({0.6F, 0.1});
    }
}

void Sandbox::announce(std::string text, double seconds) {
    notice_ = std::move(text);
    notice_seconds_left_ = seconds;
}

std::string_view Sandbox::prompt() const {
    if (calibration_.waiting()) {
        return calibration_.prompt();
    }
    return notice_seconds_left_ > 0 ? notice_ : scene_->prompt();
}

} // namespace marionette::sandbox
