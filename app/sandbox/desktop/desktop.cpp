#include "app/sandbox/desktop/desktop.hpp"

#include "app/sandbox/canvas.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double margin_points = 12;
constexpr std::size_t controls_overlay = 0;
constexpr std::size_t help_overlay = 1;
constexpr std::size_t charts_overlay = 2;
constexpr std::size_t banner_overlay = 3;

Overlay overlay(const Rect& area, const glm::dvec2& corner, double scale) {
    return {{area.corner / panel_canvas, area.size / panel_canvas}, {glm::round(corner), area.size * scale}};
}

} // namespace

Desktop::Desktop(const Sandbox& sandbox, const Panel& panel, ViewSettings& view)
    : sandbox_(sandbox), panel_(panel), view_(view), steering_(view.faults) {}

std::span<const formats::UiEvent> Desktop::step(std::span<const WindowEvent> events, double dt) {
    inputs_.clear();
    if (std::exchange(scene_, &sandbox_.scene()) != &sandbox_.scene()) {
        steering_.rest_hands();
    }
    for (const WindowEvent& event : events) {
        steering_.note(event);
        if (event.type == WindowEvent::Type::drop) {
            inputs_.push_back({.type = formats::UiEvent::Type::command, .command = {"open", event.file}});
        } else if (event.type == WindowEvent::Type::release) {
            inputs_.push_back({formats::UiEvent::Type::release, event.key});
        }
        // Until the window has been laid out, a click cannot be matched to anything.
        if (!layout_.window.empty()) {
            if (!take_for_window(event) && view_.mouse_is_user) {
                steering_.act(event, layout_, sandbox_.targets());
            }
            cursor_ = event.cursor;
        }
    }
    if (steering_.keys().any_down()) {
        inputs_.push_back({.type = formats::UiEvent::Type::hold, .seconds = std::min(dt, longest_step_s)});
    }
    update_pointer();
    if (const SceneStatus status = sandbox_.scene().status(); status.tool) {
        steering_.use_tool(sandbox_.scene().traits.steer_tool, status.tool->hand, layout_, dt);
        if (status.second_tool) {
            steering_.hold_up(status.second_tool->hand);
        }
    }
    control_ = steering_.step(dt);
    return inputs_;
}

const MirrorLayout& Desktop::lay_out(Extent window, double content_scale, const std::array<Camera, 2>* eyes,
                                     Extent eye_size, const Vec3& head) {
    const MirrorMode mode = eyes != nullptr ? view_.mirror : MirrorMode::orbit;
    layout_ = lay_out_mirror(window, mode, eyes != nullptr ? *eyes : std::array<Camera, 2>{}, eye_size,
                             orbit_.pose(sandbox_.anchor(), head));

    const glm::dvec2 room =
        glm::dvec2(window.width, window.height) / (glm::dvec2(panel_canvas.x, charts_top) + 2 * margin_points);
    const double scale = std::min({content_scale, room.x, room.y});
    const double margin = margin_points * scale;
    if (view_.panel) {
        layout_.overlays[controls_overlay] = overlay(panel_.controls_area(), {margin, margin}, scale);
        const glm::dvec2 size = panel_.charts_area().size * scale;
        layout_.overlays[charts_overlay] =
            overlay(panel_.charts_area(), glm::dvec2(window.width, window.height) - margin - size, scale);
    }
    // The help goes below the controls where it fits, which leaves the scene clear.
    const Rect& help = panel_.help_area();
    const double top = margin + (view_.panel ? (panel_.controls_area().size.y + margin_points / 2) * scale : 0);
    const bool fits = top + help.size.y * scale + margin / 2 <= window.height;
    const glm::dvec2 corner =
        fits ? glm::dvec2(margin, top) : glm::dvec2(window.width - margin - help.size.x * scale, margin);
    layout_.overlays[help_overlay] = overlay(help, corner, scale);
    if (const Rect& banner = panel_.prompt_area(); sandbox_.options().by_mouse && mode != MirrorMode::orbit) {
        layout_.overlays[banner_overlay] = overlay(banner, {(window.width - banner.size.x * scale) / 2, margin}, scale);
    }
    return layout_;
}

bool Desktop::take_for_window(const WindowEvent& event) {
    const HeldKeys& keys = steering_.keys();
    if (event.type == WindowEvent::Type::press && event.key == Key::mouse_left) {
        if (const std::optional<std::size_t> part = part_at(event.cursor)) {
            pointed_part_ = *part;
            drag_ = Drag::panel;
            clicks_.push_back({on_canvas(event.cursor), true});
        } else if (!view_.mouse_is_user) {
            drag_ = Drag::orbit;
        }
        return drag_ != Drag::none;
    }
    if (event.type == WindowEvent::Type::press) {
        inputs_.push_back({formats::UiEvent::Type::press, event.key});
        quit_requested_ |= event.key == Key::escape;
    } else if (event.type == WindowEvent::Type::release && event.key == Key::mouse_left) {
        if (std::exchange(drag_, Drag::none) == Drag::panel) {
            clicks_.push_back({on_canvas(event.cursor), false});
        }
    } else if (event.type == WindowEvent::Type::move && orbiting() &&
               (keys.down(Key::mouse_right) || drag_ == Drag::orbit)) {
        orbit_.turn(event.change);
        return true;
    } else if (event.type == WindowEvent::Type::scroll && drag_ == Drag::none && pointer_.position) {
        const Key step =
            event.change.y > 0 ? Key::comma : Key::period; // The wheel steps through a list, as these keys do.
        inputs_.insert(inputs_.end(), {{formats::UiEvent::Type::press, step}, {formats::UiEvent::Type::release, step}});
        return true;
    } else if (event.type == WindowEvent::Type::scroll && orbiting() && !keys.down(Key::shift) &&
               !steering_.dragging()) {
        orbit_.zoom(event.change.y);
        return true;
    }
    return false;
}

void Desktop::update_pointer() {
    if (!clicks_.empty()) {
        pointer_ = clicks_.front();
        clicks_.pop_front();
        return;
    }
    const std::optional<std::size_t> part =
        drag_ == Drag::none && !steering_.dragging() ? part_at(cursor_) : std::nullopt;

    pointed_part_ = part.value_or(pointed_part_);
    pointer_.position = part || drag_ == Drag::panel ? std::optional(on_canvas(cursor_)) : std::nullopt;
}

std::optional<std::size_t> Desktop::part_at(const glm::dvec2& pixel) const {
    for (const std::size_t part : {controls_overlay, charts_overlay}) {
        if (layout_.overlays[part].in_window.contains(pixel)) {
            return part;
        }
    }
    return std::nullopt;
}

glm::dvec2 Desktop::on_canvas(const glm::dvec2& pixel) const {
    const auto& [in_canvas, in_window] = layout_.overlays[pointed_part_];
    return (in_canvas.corner + (pixel - in_window.corner) / glm::max(in_window.size, 1.0) * in_canvas.size) *
           panel_canvas;
}

} // namespace marionette::sandbox
