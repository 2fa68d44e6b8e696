#include "app/sandbox/desktop/desktop.hpp"

#include <algorithm>

namespace marionette {
namespace {

constexpr double target_step_m = 0.01; // For a tap; a key that is held then glides.
constexpr double glide_delay_s = 0.2;
constexpr double glide_speed = 0.4; // Metres a second.
constexpr double longest_step_s = 0.1;
constexpr double margin_points = 12;
constexpr std::size_t controls_overlay = 0;
constexpr std::size_t help_overlay = 1;
constexpr std::size_t charts_overlay = 2;

Vec3 arrow_direction(const HeldKeys& keys) {
    return {keys.axis(Key::arrow_left, Key::arrow_right), keys.axis(Key::arrow_down, Key::arrow_up),
            keys.axis(Key::page_up, Key::page_down)};
}

void on_stepping_key(Key key, CompareScene& scene) {
    if (key == Key::n) {
        scene.iterate_once();
    } else if (key == Key::c) {
        scene.set_paused(false);
    } else if (key == Key::r) {
        scene.straighten();
    }
}

Overlay overlay(const Rect& area, const glm::dvec2& corner, double scale) {
    return {{area.corner / panel_canvas, area.size / panel_canvas}, {glm::round(corner), area.size * scale}};
}

} // namespace

Desktop::Desktop(Sandbox& sandbox, const Panel& panel, ViewSettings& view)
    : sandbox_(sandbox), panel_(panel), view_(view), rig_(user_.step(keys_, 0)) {}

void Desktop::step(std::span<const WindowEvent> events, double dt) {
    dt = std::min(dt, longest_step_s);
    for (const WindowEvent& event : events) {
        keys_.note(event);
        if (layout_.window.empty()) {
            continue; // Nothing is on show to act on.
        }
        switch (event.type) {
        case WindowEvent::Type::press:
            on_press(event);
            break;
        case WindowEvent::Type::release:
            on_release(event);
            break;
        case WindowEvent::Type::move:
            on_move(event);
            break;
        case WindowEvent::Type::scroll:
            on_scroll(event);
            break;
        case WindowEvent::Type::drop:
            sandbox_.open(event.file);
            break;
        }
        cursor_ = event.cursor;
    }
    glide_target(dt);
    update_pointer();
    rig_ = user_.step(keys_, dt);
    keys_.end_frame();
}

const MirrorLayout& Desktop::lay_out(Extent window, double content_scale, const std::array<Camera, 2>* eyes,
                                     Extent eye_size, const Vec3& head) {
    const MirrorMode mode = eyes != nullptr ? view_.mirror.value_or(MirrorMode::left_eye) : MirrorMode::orbit;
    layout_ = lay_out_mirror(window, mode, eyes != nullptr ? *eyes : std::array<Camera, 2>{}, eye_size,
                             orbit_.pose(sandbox_.anchor(), head));

    const glm::dvec2 room =
        glm::dvec2(window.width, window.height) / (glm::dvec2(panel_canvas.x, charts_top) + 2 * margin_points);
    const double scale = std::min({content_scale, room.x, room.y});
    const double margin = margin_points * scale;
    if (show_controls_) {
        layout_.overlays[controls_overlay] = overlay(panel_.controls_area(), {margin, margin}, scale);
        const glm::dvec2 size = panel_.charts_area().size * scale;
        layout_.overlays[charts_overlay] =
            overlay(panel_.charts_area(), glm::dvec2(window.width, window.height) - margin - size, scale);
    }
    // The help goes below the controls where it fits, which leaves the scene clear.
    const Rect& help = panel_.help_area();
    const double top = margin + (show_controls_ ? (panel_.controls_area().size.y + margin_points / 2) * scale : 0);
    const bool fits = top + help.size.y * scale <= window.height;
    const glm::dvec2 corner =
        fits ? glm::dvec2(margin, top) : glm::dvec2(window.width - margin - help.size.x * scale, margin);
    layout_.overlays[help_overlay] = overlay(help, corner, scale);
    return layout_;
}

void Desktop::on_press(const WindowEvent& event) {
    if (event.key != Key::mouse_left) {
        on_key(event.key);
        return;
    }
    drag_start_ = event.cursor;
    if (layout_.overlays[controls_overlay].in_window.contains(event.cursor)) {
        drag_ = Drag::panel;
        clicks_.push_back({on_canvas(event.cursor), true});
    } else if (view_.mouse_is_user) {
        drag_ = Drag::hand;
        const bool may_pick_up = !keys_.down(Key::shift) && !keys_.down(Key::control);
        user_.begin_drag(layout_.pane_at(event.cursor), event.cursor,
                         may_pick_up ? sandbox_.targets() : std::span<const Target>());
    } else {
        drag_ = Drag::orbit;
    }
}

void Desktop::on_key(Key key) {
    HeldKeys just_this;
    just_this.note({WindowEvent::Type::press, key});
    if (const Vec3 direction = arrow_direction(just_this); direction != Vec3(0)) {
        sandbox_.nudge_target(direction * target_step_m);
    }
    if (CompareScene* compare = sandbox_.compare()) {
        on_stepping_key(key, *compare);
    }
    const bool walking = keys_.down(Key::mouse_right);
    if ((key == Key::a || key == Key::d) && !walking) {
        sandbox_.set_joint_count(sandbox_.joint_count() + (key == Key::d ? 1 : -1));
    } else if (key == Key::s && !walking) {
        sandbox_.switch_solver();
    } else if (key == Key::e && !walking) {
        sandbox_.set_easing(!sandbox_.options().easing);
    } else if (key == Key::v && view_.mirror) {
        view_.mirror =
            static_cast<MirrorMode>((static_cast<std::size_t>(*view_.mirror) + 1) % mirror_mode_names.size());
    } else if (key == Key::h) {
        view_.help = !view_.help;
    } else if (key == Key::p) {
        show_controls_ = !show_controls_;
    } else if (key == Key::tab) {
        user_.swap_hands();
    } else if (key == Key::escape) {
        quit_requested_ = true;
    }
}

void Desktop::on_release(const WindowEvent& event) {
    if (event.key == Key::mouse_left) {
        if (drag_ == Drag::panel) {
            clicks_.push_back({on_canvas(event.cursor), false});
        }
        user_.end_drag();
        drag_ = Drag::none;
    }
}

void Desktop::on_move(const WindowEvent& event) {
    if (keys_.down(Key::mouse_right) || drag_ == Drag::orbit) {
        if (orbiting()) {
            orbit_.turn(event.change);
        } else {
            user_.look(event.change);
        }
    } else if (drag_ == Drag::hand && keys_.down(Key::shift)) {
        user_.turn_hand(layout_.pane_at(drag_start_), event.change);
    } else if (drag_ == Drag::hand || keys_.down(Key::mouse_middle)) {
        user_.drag(layout_.pane_at(drag_ == Drag::hand ? drag_start_ : cursor_), cursor_, event.cursor);
    }
}

void Desktop::on_scroll(const WindowEvent& event) {
    if (keys_.down(Key::shift)) {
        user_.roll_hand(event.change.y);
    } else if (orbiting() && drag_ != Drag::hand) {
        orbit_.zoom(event.change.y);
    } else {
        user_.push(layout_.pane_at(event.cursor), event.change.y);
    }
}

void Desktop::glide_target(double dt) {
    const Vec3 direction = arrow_direction(keys_);
    arrows_held_s_ = direction == Vec3(0) ? 0 : arrows_held_s_ + dt;
    if (arrows_held_s_ > glide_delay_s) {
        sandbox_.nudge_target(direction * (glide_speed * dt));
    }
}

void Desktop::update_pointer() {
    if (!clicks_.empty()) {
        pointer_ = clicks_.front();
        clicks_.pop_front();
        return;
    }
    const bool hovering = drag_ == Drag::none && layout_.overlays[controls_overlay].in_window.contains(cursor_);
    pointer_.position = hovering || drag_ == Drag::panel ? std::optional(on_canvas(cursor_)) : std::nullopt;
}

glm::dvec2 Desktop::on_canvas(const glm::dvec2& pixel) const {
    const auto& [in_canvas, in_window] = layout_.overlays[controls_overlay];
    return (in_canvas.corner + (pixel - in_window.corner) / glm::max(in_window.size, 1.0) * in_canvas.size) *
           panel_canvas;
}

} // namespace marionette
