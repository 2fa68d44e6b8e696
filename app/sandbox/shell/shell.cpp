#include "app/sandbox/shell/shell.hpp"

#include "engine/formats/lookup.hpp"
#include "ik/names.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {

constexpr double target_step_m = 0.01; // For a tap of an arrow key. One that is held then glides the target.
constexpr double glide_delay_s = 0.2;
constexpr double glide_speed = 0.4; // Metres a second.
constexpr double farthest_move_m = 1e6;

/// The keys for less and for more along X, Y and Z.
constexpr std::array<std::array<Key, 2>, 3> arrow_keys{
    {{Key::arrow_left, Key::arrow_right}, {Key::arrow_down, Key::arrow_up}, {Key::page_up, Key::page_down}}};

Shell::Shell(Sandbox& sandbox, SceneLoader& scenes, ViewSettings& view, const formats::RecordingSetup& setup,
             std::vector<Command>* log)
    : sandbox_(sandbox), scenes_(scenes), view_(view), log_(log), changer_(sandbox, scenes), panel_(setup.panel_scale),
      version_1_panel_(setup) {
    sandbox.scene().commands.parent = &commands_;
    offer_scenes();
    commands_.add("open", [this](const CommandValue& path) {
        changer_.request_file(as_text(path));
        wait_unless_live();
    });
    add_sandbox_commands();
    add_avatar_commands();
    add_view_commands();
}

void Shell::add_sandbox_commands() {
    commands_.add_enum("solver", ik::solver_names, sandbox_.options().solver);
    commands_.bind(Key::s, "solver", [this] {
        const SolverKind solver = sandbox_.options().solver;
        const bool two_bones = sandbox_.scene().joint_count() == 2;
        return solver == SolverKind::analytic || (solver == SolverKind::automatic && two_bones) ? "ccd" : "analytic";
    });
    commands_.add_flag("easing", sandbox_.options().easing, Key::e);
    commands_.add("move_target", [this](const CommandValue& value) {
        const auto along = [&](int axis) {
            return as_number(as_numbers(value, 3)[axis], -farthest_move_m, farthest_move_m);
        };
        sandbox_.move_target({along(0), along(1), along(2)});
    });
    for (std::size_t axis = 0; axis < arrow_keys.size(); ++axis) {
        for (const Key key : arrow_keys[axis]) {
            std::vector<double> offset(3);
            offset[axis] = key == arrow_keys[axis][0] ? -target_step_m : target_step_m;
            commands_.bind(key, "move_target", offset);
        }
    }
    commands_.add_action("place_scene", [this] { sandbox_.place_scene(); });
    commands_.add_action("calibrate", [this] { sandbox_.user().calibrate(); });
    commands_.add_flag("record_motion", sandbox_.recorder().wants_recording, Key::f12);
    commands_.add_flag("by_mouse", sandbox_.options().by_mouse);
}

void Shell::add_avatar_commands() {
    commands_.add("bone", [this](const CommandValue& setting) {
        formats::parse_bone_setting(as_text(setting)).or_throw();
        bones_.push_back(as_text(setting));
    });
    commands_.add("wear", [this](const CommandValue& path) {
        if (as_text(path).empty()) {
            throw Failure("its value must be the path of a file");
        }
        changer_.request_avatar({as_text(path), std::exchange(bones_, {})});
        wait_unless_live();
    });
    commands_.add_action("take_off", [this] {
        changer_.request_avatar({});
        wait_unless_live();
    });
}

void Shell::add_view_commands() {
    commands_.add_enum("view", mirror_mode_names, view_.mirror);
    commands_.bind(Key::v, "view", [this] {
        return std::string(mirror_mode_names[(static_cast<std::size_t>(view_.mirror) + 1) % mirror_mode_names.size()]);
    });
    commands_.add_flag("help", view_.help, Key::h);
    commands_.add_flag("panel", view_.panel, Key::p);
    commands_.add_flag("performer", view_.show_performer, Key::g);
    commands_.add_flag("timings", view_.timings);
}

void Shell::offer_scenes() {
    commands_.add_choice(
        "scene", scene_names(scenes_.file() != nullptr),
        [this](int index) {
            changer_.request_scene(scene_types()[index].name);
            wait_unless_live();
        },
        [this] { return scenes_.index(); });
}

void Shell::wait_unless_live() {
    if (!scenes_.setup().live) {
        note_change(changer_.finish());
    }
}

void Shell::note_change(const std::optional<Command>& command) {
    if (!command) {
        return;
    }
    if (command->name == "open") {
        offer_scenes();
    }
    sandbox_.scene().commands.parent = &commands_;
    note_effect(*command);
}

void Shell::handle(const formats::UiEvent& event) {
    using Type = formats::UiEvent::Type;
    switch (event.type) {
    case Type::press:
        keys_.note({WindowEvent::Type::press, event.key});
        press(event.key);
        break;
    case Type::release:
        keys_.note({WindowEvent::Type::release, event.key});
        glide_target(0);
        break;
    case Type::hold:
        glide_target(event.seconds);
        break;
    case Type::pointer:
        for (const Command& command :
             version_1_panel_.update(event.pointer, event.pressed, sandbox_.scene(), scenes_.file())) {
            apply(command);
        }
        break;
    case Type::command:
        try {
            apply(event.command);
        } catch (const Failure& failure) {
            throw Failure(event.origin + failure.what());
        }
        break;
    }
}

void Shell::update_panel(const PanelPointer& pointer, const Timings& timings, double dt) {
    for (const Command& command : panel_.update(pointer, timings, dt, sandbox_, scenes_, view_)) {
        apply(command);
    }
}

void Shell::press(Key key) {
    constexpr std::array walking_keys{Key::w, Key::a, Key::s, Key::d, Key::q, Key::e};
    if (keys_.down(Key::mouse_right) && std::ranges::count(walking_keys, key) > 0) {
        return;
    }
    if (const std::optional<Command> command = sandbox_.scene().commands.command_for(key)) {
        apply(*command);
    }
}

void Shell::glide_target(double dt) {
    const auto axis = [&](int index) { return keys_.axis(arrow_keys[index][0], arrow_keys[index][1]); };
    const Vec3 direction{axis(0), axis(1), axis(2)};
    arrows_held_s_ = direction == Vec3(0) ? 0 : arrows_held_s_ + dt;
    if (arrows_held_s_ > glide_delay_s && dt > 0) {
        const Vec3 offset = direction * (glide_speed * dt);
        apply({"move_target", std::vector{offset.x, offset.y, offset.z}});
    }
}

void Shell::apply(const Command& command) {
    sandbox_.scene().commands.apply(command);
    constexpr std::array<std::string_view, 4> once_loaded{"scene", "open", "wear", "take_off"};
    if (std::ranges::count(once_loaded, command.name) == 0) {
        note_effect(command);
    }
}

void Shell::note_effect(const Command& command) {
    panel_.invalidate();
    if (log_ != nullptr) {
        log_->push_back(command);
    }
}

} // namespace marionette::sandbox
