#include "app/sandbox/sandbox.hpp"

#include "app/sandbox/banner.hpp"
#include "engine/platform/paths.hpp"
#include "ik/body/heading.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {

void bring_to_rest(Scene& scene, SolverKind solver) {
    Feedback ignored;
    scene.step({.input = {}, .solver = solver}, ignored);
    scene.selected = std::ranges::max_element(scene.targets(), {}, &Target::joint_count) - scene.targets().begin();
}

Sandbox::Sandbox(SandboxOptions options, MeshLibrary& meshes, const std::filesystem::path& assets,
                 std::unique_ptr<Scene> scene)
    : options_(std::move(options)), shapes_(meshes, assets), room_(meshes, shapes_),
      user_(meshes, assets, options_.avatar.get(), options_.profile),
      recorder_(options_.avatar, assets, options_.saver, options_.live), scene_(std::move(scene)) {
    constexpr std::size_t most_in_a_step = 16; // Reserved now, so that no frame allocates.
    feedback_.events.reserve(most_in_a_step);
    feedback_.sounds.reserve(most_in_a_step);
    bring_to_rest(*scene_, options_.solver);
    step(); // So that it can be drawn before the user is seen.
    announce_guessed_bones();
}

const Input& Sandbox::track(const Input& sensed, double dt) {
    dt_ = std::clamp(dt, 0.0, longest_step_s);
    user_.track(sensed, dt);
    return user_.input();
}

void Sandbox::step() {
    constexpr double eased_joint_speed = 4; // Radians a second.
    feedback_.clear();
    place_if_wanted(user_.input());
    user_.step_hands(scene_->targets(), dt_, feedback_);
    for (const Event& event : feedback_.events) {
        scene_->selected = event.target.value_or(scene_->selected);
    }
    const auto joint_speed = options_.easing ? std::optional(eased_joint_speed) : std::nullopt;
    scene_->step({user_.input(), dt_, options_.solver, joint_speed, user_.grips(), options_.clock, options_.by_mouse,
                  hand_on_panel_},
                 feedback_);
    const SceneStatus status = scene_->status();
    user_.step_body(status.tool, status.second_tool, options_.solver, dt_);
    if (const std::optional<Profile> measured = user_.step_calibration(dt_)) {
        announce("Calibrated", 3);
        if (options_.save_profile) {
            profile_saved_ = options_.save_profile(*measured);
        }
        feedback_.events.push_back({"calibrated"});
        feedback_.haptics.fill({0.6F, 0.1});
    }
    if (jobs::is_ready(profile_saved_) && !profile_saved_.get()) {
        announce("Calibrated, but it could not be saved", 3);
    }
    if (std::optional<std::string> news = recorder_.step(user_.figure(), dt_)) {
        announce(std::move(*news), 3);
    }
    notice_seconds_left_ -= dt_;
}

void Sandbox::draw(DrawList& list, const Rect& banner) const {
    user_.figure().draw(list);
    scene_->draw(shapes_, list);
    const SceneStatus status = scene_->status();
    const Surroundings around = status.surroundings.value_or(Surroundings{anchor_ * Vec3{0, -0.4, -0.5}});
    if (around.mirror && (options_.avatar || scene_->traits.shows_mirror)) {
        room_.draw_mirror(anchor_, list);
    }
    room_.draw(around.room, around.own_sky, list);
    list.seconds = static_cast<float>(user_.input().time);
    if (!prompt().empty() && banner.size.x > 0) {
        const Rigid neck = user_.figure().body().steady_neck();
        list.items.push_back(banner_in_room(shapes_, banner, neck, status.tool.has_value()));
        if (options_.by_mouse) { // The window lays it over their view, where no blade covers it.
            list.items.back().cameras &= ~seen_by::eyes;
        }
    }

    // Shadows cover the user and the scene, and coarsen in steps as the two move apart.
    const Vec3& head = user_.input().head.position;
    list.shadow_centre = glm::mix(around.shadow_centre, head - Vec3{0, 0.4, 0}, 0.5);
    list.shadow_radius =
        static_cast<float>(around.shadow_margin + std::ceil(glm::distance(around.shadow_centre, head)) / 2);
}

std::unique_ptr<Scene> Sandbox::swap_scene(std::unique_ptr<Scene> scene) {
    user_.forget_targets();
    return std::exchange(scene_, std::move(scene));
}

void Sandbox::wear(Outfit& outfit) {
    outfit.avatar = user_.wear(std::move(outfit.avatar));
    options_.avatar.swap(outfit.humanoid);
    recorder_.set_avatar(options_.avatar);
    announce_guessed_bones();
}

void Sandbox::announce_guessed_bones() {
    constexpr std::string_view notice = "Some of this avatar's bones are a guess";
    constexpr double shown_s = 6;
    if (options_.avatar && !options_.avatar->figure.guessed.empty()) {
        announce(std::string(notice), shown_s);
    } else if (notice_ == notice) { // It was about the one before.
        notice_seconds_left_ = 0;
    }
}

void Sandbox::remember_avatar(AvatarFile file) {
    file.path = file.path.empty() ? "" : platform::absolute_path(file.path).string();
    options_.recent.avatar = file;
    remember_folder_of(file.path);
}

void Sandbox::remember_folder_of(const std::string& file) {
    if (!file.empty()) {
        options_.recent.folder = platform::absolute_path(file).parent_path().string();
    }
    if (options_.save_recent) {
        options_.save_recent(options_.recent);
    }
}

void Sandbox::move_target(const Vec3& offset) {
    if (scene_->selected < targets().size()) {
        Target& target = scene_->targets()[scene_->selected];
        target.pose.position += ik::levelled(user_.input().head).orientation * offset;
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

void Sandbox::place_if_wanted(const Input& input) {
    for (const std::size_t side : both_sides) {
        const bool down = input.hands[side].buttons.primary;
        place_wanted_ |= !std::exchange(primary_was_down_[side], down) && down;
    }
    place_wanted_ |= input.recentred || input.space_moved || user_.measured_again();
    if (!place_wanted_ || !input.head_tracked) {
        return;
    }
    for (std::size_t target = 0; target < targets().size(); ++target) {
        for (const std::optional<std::size_t>& hand : {targets()[target].held_by, targets()[target].also_held_by}) {
            if (hand) {
                feedback_.events.push_back({"release", hand, target});
            }
        }
    }
    drop_all(scene_->targets());
    place_wanted_ = false;
    const Rigid old_anchor = std::exchange(anchor_, ik::levelled(input.head));
    scene_->move(anchor_ * inverse(old_anchor));
    feedback_.events.push_back({"placed"});
}

void Sandbox::announce(std::string text, double seconds) {
    notice_ = std::move(text);
    notice_seconds_left_ = seconds;
}

std::string_view Sandbox::prompt() const {
    if (const std::string_view calibrating = user_.prompt(options_.by_mouse); !calibrating.empty()) {
        return calibrating;
    }
    if (!activity_.empty()) {
        return activity_;
    }
    return notice_seconds_left_ > 0 ? notice_ : scene_->status().prompt;
}

} // namespace marionette::sandbox
