#include "app/sandbox/desktop/shortcuts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr double target_step_m = 0.01; // For a tap; a key that is held then glides.
constexpr double glide_delay_s = 0.2;
constexpr double glide_speed = 0.4; // Metres a second.
constexpr std::array walking_keys{Key::w, Key::a, Key::s, Key::d, Key::q, Key::e};

Vec3 arrow_direction(const HeldKeys& keys) {
    return {keys.axis(Key::arrow_left, Key::arrow_right), keys.axis(Key::arrow_down, Key::arrow_up),
            keys.axis(Key::page_up, Key::page_down)};
}

} // namespace

void Shortcuts::apply(const formats::DeskInput& input) {
    switch (input.type) {
    case formats::DeskInput::Type::press:
        keys_.note({WindowEvent::Type::press, input.key});
        on_key(input.key);
        break;
    case formats::DeskInput::Type::release:
        keys_.note({WindowEvent::Type::release, input.key});
        glide_target(0);
        break;
    case formats::DeskInput::Type::hold:
        glide_target(input.seconds);
        break;
    case formats::DeskInput::Type::drop:
        sandbox_.open(input.text);
        break;
    case formats::DeskInput::Type::scene:
        open_scene(input.text);
        break;
    case formats::DeskInput::Type::pointer:
        break;
    }
}

void Shortcuts::on_key(Key key) {
    HeldKeys just_this;
    just_this.note({WindowEvent::Type::press, key});
    if (const Vec3 direction = arrow_direction(just_this); direction != Vec3(0)) {
        sandbox_.nudge_target(direction * target_step_m);
    }
    if (keys_.down(Key::mouse_right) &&
        std::find(walking_keys.begin(), walking_keys.end(), key) != walking_keys.end()) {
        return;
    }
    sandbox_.press(key);
    if (key == Key::a || key == Key::d) {
        sandbox_.set_joint_count(sandbox_.joint_count() + (key == Key::d ? 1 : -1));
    } else if (key == Key::s) {
        sandbox_.switch_solver();
    } else if (key == Key::e) {
        sandbox_.set_easing(!sandbox_.options().easing);
    }
}

void Shortcuts::glide_target(double dt) {
    const Vec3 direction = arrow_direction(keys_);
    arrows_held_s_ = direction == Vec3(0) ? 0 : arrows_held_s_ + dt;
    if (arrows_held_s_ > glide_delay_s && dt > 0) {
        sandbox_.nudge_target(direction * (glide_speed * dt));
    }
}

void Shortcuts::open_scene(std::string_view name) {
    const auto* const found = std::find(scene_names.begin(), scene_names.end(), name);
    if (found == scene_names.end()) {
        throw Failure(
            fmt::format(R"(the take asks for the scene "{}"; the scenes are {})", name, fmt::join(scene_names, ", ")));
    }
    sandbox_.set_scene(static_cast<SceneKind>(found - scene_names.begin()));
}

} // namespace marionette::sandbox
