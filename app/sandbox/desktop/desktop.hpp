#pragma once

#include "app/sandbox/desktop/orbit.hpp"
#include "app/sandbox/desktop/simulated_user.hpp"
#include "app/sandbox/panel/panel.hpp"

#include <deque>

namespace marionette {

/// What the window's mouse and keys do: to the panel, the sandbox, the orbit view and the simulated user.
class Desktop {
public:
    /// All three must outlive it.
    Desktop(Sandbox& sandbox, const Panel& panel, ViewSettings& view);

    /// `dt` is real time, which under a take is not the sandbox's.
    void step(std::span<const WindowEvent> events, double dt);

    /// Arranges the window for this frame; the next events are read against it. With no eyes, it shows the orbit view.
    const MirrorLayout& lay_out(Extent window, double content_scale, const std::array<Camera, 2>* eyes, Extent eye_size,
                                const Vec3& head);

    /// For the simulator, if the mouse is the user.
    [[nodiscard]] const RigState& rig() const { return rig_; }
    [[nodiscard]] const PanelPointer& pointer() const { return pointer_; }
    [[nodiscard]] bool quit_requested() const { return quit_requested_; }

private:
    enum class Drag : std::uint8_t { none, panel, hand, orbit };

    void on_press(const WindowEvent& event);
    void on_key(Key key);
    void on_release(const WindowEvent& event);
    void on_move(const WindowEvent& event);
    void on_scroll(const WindowEvent& event);
    void glide_target(double dt);
    void update_pointer();
    [[nodiscard]] glm::dvec2 on_canvas(const glm::dvec2& pixel) const;
    [[nodiscard]] bool orbiting() const { return layout_.mode == MirrorMode::orbit; }

    Sandbox& sandbox_;
    const Panel& panel_;
    ViewSettings& view_;
    HeldKeys keys_;
    SimulatedUser user_;
    RigState rig_;
    Orbit orbit_;
    MirrorLayout layout_;
    bool show_controls_ = true;
    bool quit_requested_ = false;
    glm::dvec2 cursor_{-1};
    Drag drag_ = Drag::none;
    glm::dvec2 drag_start_{0};
    double arrows_held_s_ = 0;
    std::deque<PanelPointer> clicks_; ///< ImGui takes one change of the button a frame.
    PanelPointer pointer_;
};

} // namespace marionette
