#pragma once

#include "app/sandbox/desktop/fault_switches.hpp"
#include "app/sandbox/panel/timings.hpp"
#include "app/sandbox/sandbox.hpp"
#include "engine/draw/mirror_layout.hpp"

#include <memory>

struct ImDrawData;
struct ImFontAtlas;
struct ImGuiContext;

namespace marionette::sandbox {

class Ghost;

struct PanelPointer {
    std::optional<glm::dvec2> position; ///< On the canvas.
    bool pressed = false;
};

/// What the user has chosen to see.
struct ViewSettings {
    std::optional<MirrorMode> mirror; ///< Nothing when there is no window.
    bool help = true;
    bool timings = false;       ///< Their plot takes the place of the scene's charts.
    bool mouse_is_user = false; ///< Mouse and keyboard move the simulated user, so the help is about them.
    FaultSwitches faults;
    const Ghost* ghost = nullptr; ///< If the take has a performer.
    bool show_ghost = true;
};

/// The sandbox's controls and readings, and its help, in Dear ImGui. Only one may live at a time.
class Panel {
public:
    /// `pixels_per_point` is how finely it will be drawn.
    explicit Panel(double pixels_per_point);

    /// Lays the canvas out for this frame, and carries out what the pointer does.
    void update(const PanelPointer& pointer, const Timings& timings, double dt, Sandbox& sandbox, ViewSettings& view);

    /// Where each part is on the canvas. One that is hidden has no size.
    [[nodiscard]] const Rect& controls_area() const { return controls_area_; }
    [[nodiscard]] const Rect& help_area() const { return help_area_; }
    [[nodiscard]] const Rect& charts_area() const { return charts_area_; }

    [[nodiscard]] ImFontAtlas& fonts() const;
    /// Null before the first update.
    [[nodiscard]] const ImDrawData* drawing() const;

private:
    void lay_out_charts(const Sandbox& sandbox, const ViewSettings& view, const Timings& timings);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;

    Rect controls_area_;
    Rect help_area_;
    Rect charts_area_;
    double shown_error_ = 0;
    double since_error_shown_ = 0;
};

} // namespace marionette::sandbox
