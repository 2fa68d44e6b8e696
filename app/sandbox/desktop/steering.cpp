#include "app/sandbox/desktop/steering.hpp"

#include "app/sandbox/user/tracked_device.hpp"

#include <algorithm>

namespace marionette::sandbox {

void Steering::act(const WindowEvent& event, const MirrorLayout& layout, std::span<const Target> targets) {
    if (event.type == WindowEvent::Type::press) {
        on_press(event, layout, targets);
    } else if (event.type == WindowEvent::Type::release && event.key == Key::mouse_left) {
        user_.end_drag();
        drag_start_.reset();
    } else if (event.type == WindowEvent::Type::move) {
        on_move(event, layout);
    } else if (event.type == WindowEvent::Type::scroll && keys_.down(Key::shift)) {
        user_.roll_hand(event.change.y);
    } else if (event.type == WindowEvent::Type::scroll) {
        user_.push(layout.pane_at(event.cursor), event.change.y);
    }
    cursor_ = event.cursor;
}

void Steering::use_tool(const ToolSteering& steer, std::size_t hand, const MirrorLayout& layout, double dt) {
    constexpr double full_deflection = 0.36; // Of the view's height, from its middle.
    const glm::dvec2 size{layout.window.width, layout.window.height};
    const bool seen = cursor_.x >= 0 && size.y > 0 && !keys_.down(Key::mouse_right);
    const glm::dvec2 cursor =
        seen ? (cursor_ - size / 2.0) / (glm::dvec2(1, -1) * full_deflection * size.y) : glm::dvec2(0);
    user_.use_tool(steer, hand, cursor, dragging(), std::min(dt, longest_step_s));
}

protocol::ControlMessage Steering::step(double dt) {
    const RigState rig = user_.step(keys_, std::min(dt, longest_step_s));
    keys_.end_frame();
    return faults_.apply(rig, user_.active_hand());
}

void Steering::on_press(const WindowEvent& event, const MirrorLayout& layout, std::span<const Target> targets) {
    if (event.key == Key::mouse_left) {
        drag_start_ = event.cursor;
        const bool may_pick_up = !keys_.down(Key::shift) && !keys_.down(Key::control);
        user_.begin_drag(layout.pane_at(event.cursor), event.cursor, may_pick_up ? targets : std::span<const Target>());
    } else if (event.key == Key::tab) {
        user_.swap_hands();
    } else if (event.key >= Key::f1 && event.key <= Key::f11) {
        faults_.trigger(static_cast<Fault>(static_cast<int>(event.key) - static_cast<int>(Key::f1)));
    }
}

void Steering::on_move(const WindowEvent& event, const MirrorLayout& layout) {
    if (keys_.down(Key::mouse_right)) {
        user_.look(event.change);
    } else if (drag_start_ && keys_.down(Key::shift)) {
        user_.turn_hand(layout.pane_at(*drag_start_), event.change);
    } else if (drag_start_ || keys_.down(Key::mouse_middle)) {
        user_.drag(layout.pane_at(drag_start_.value_or(cursor_)), cursor_, event.cursor);
    }
}

} // namespace marionette::sandbox
