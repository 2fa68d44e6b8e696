#pragma once

#include "app/sandbox/desktop/orbit.hpp"
#include "app/sandbox/desktop/steering.hpp"
#include "app/sandbox/shell/panel.hpp"
#include "engine/formats/take/take.hpp"

#include <deque>

namespace marionette::sandbox {

/// What the window's mouse and keys do: to the panel, the view and the simulated user.
class Desktop {
public:
    /// All three must outlive it.
    Desktop(const Sandbox& sandbox, const Panel& panel, ViewSettings& view);

    /// `dt` is real time, which under a take is not the sandbox's. Gives the events for the Shell.
    [[nodiscard]] std::span<const formats::UiEvent> step(std::span<const WindowEvent> events, double dt);

    /// Arranges the window for this frame; the next events are read against it. With no eyes, it shows the orbit view.
    const MirrorLayout& lay_out(Extent window, double content_scale, const std::array<Camera, 2>* eyes, Extent eye_size,
                                const Vec3& head);

    /// For the simulator, if the mouse is the user.
    [[nodiscard]] const protocol::ControlMessage& control() const { return control_; }
    [[nodiscard]] const PanelPointer& pointer() const { return pointer_; }
    [[nodiscard]] bool quit_requested() const { return quit_requested_; }

private:
    enum class Drag : std::uint8_t { none, panel, orbit };

    /// True if it was for the panel or the orbit view alone.
    bool take_for_window(const WindowEvent& event);
    void update_pointer();
    /// The overlay there, if it takes clicks.
    [[nodiscard]] std::optional<std::size_t> part_at(const glm::dvec2& pixel) const;
    [[nodiscard]] glm::dvec2 on_canvas(const glm::dvec2& pixel) const;
    [[nodiscard]] bool orbiting() const { return layout_.mode == MirrorMode::orbit; }

    const Sandbox& sandbox_;
    const Panel& panel_;
    ViewSettings& view_;
    const Scene* scene_ = nullptr; ///< At the last step. It is only compared.
    Steering steering_;
    protocol::ControlMessage control_;
    std::vector<formats::UiEvent> inputs_;
    Orbit orbit_;
    MirrorLayout layout_;
    bool quit_requested_ = false;
    glm::dvec2 cursor_{-1};
    Drag drag_ = Drag::none;
    std::size_t pointed_part_ = 0;

    std::deque<PanelPointer> clicks_; ///< Queued, as ImGui sees only one press or release in a frame.
    PanelPointer pointer_;
};

} // namespace marionette::sandbox
