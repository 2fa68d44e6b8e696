#pragma once

#include "app/sandbox/desktop/fault_switches.hpp"
#include "app/sandbox/sandbox.hpp"
#include "app/sandbox/shell/scene_loader.hpp"
#include "app/sandbox/shell/timings.hpp"
#include "engine/draw/mirror_layout.hpp"

struct ImDrawData;
struct ImFontAtlas;
struct ImGuiContext;

namespace marionette::sandbox {

class Performer;

struct PanelPointer {
    std::optional<glm::dvec2> position; ///< On the canvas.
    bool pressed = false;
};

/// What the user has chosen to see.
struct ViewSettings {
    bool window = false;
    bool mouse_is_user = false; ///< Mouse and keyboard move the simulated user, so the help is about them.
    MirrorMode mirror = MirrorMode::left_eye;
    bool timings = false; ///< Their plot takes the place of the scene's charts.
    bool panel = true;    ///< Over the window's picture.
    bool help = true;
    bool show_performer = true;
    const Performer* performer = nullptr; ///< If the take has one.
    FaultSwitches faults;
};

/// The sandbox's controls and readings, and its help, in Dear ImGui. Only one may live at a time.
class Panel {
public:
    /// `pixels_per_point` is how finely it will be drawn.
    explicit Panel(double pixels_per_point);

    /// Lays the canvas out for this frame, and gives the commands of the controls that the pointer worked.
    [[nodiscard]] std::vector<Command> update(const PanelPointer& pointer, const Timings& timings, double dt,
                                              const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view);

    /// Where each part is on the canvas. One that is hidden has no size.
    [[nodiscard]] const Rect& controls_area() const { return controls_area_; }
    [[nodiscard]] const Rect& help_area() const { return help_area_; }
    [[nodiscard]] const Rect& charts_area() const { return charts_area_; }

    [[nodiscard]] ImFontAtlas& fonts() const;
    /// Null before the first update.
    [[nodiscard]] const ImDrawData* drawing() const;

private:
    struct Readings {
        double error_m = 0;
        double solve_s = 0;
    };

    void take_readings(const Sandbox& sandbox, double dt);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Rect controls_area_;
    Rect help_area_;
    Rect charts_area_;
    Readings shown_;
    double longest_solve_s_ = 0; ///< Since the readings were shown.
    double since_shown_s_ = 0;
};

// Parts of the panel. Each is laid out in the current ImGui window.

/// Lists the controls that work in this run.
void lay_out_help(const ViewSettings& view, const SceneTraits& scene);

/// A button, and the menu of the simulator's faults that it opens over the window.
void lay_out_fault_menu(FaultSwitches& faults);

/// What recent frames cost, stage by stage, on the CPU and on the GPU.
void lay_out_timing_plot(const Timings& timings);

/// How far the solved joints have been from the performer's.
void lay_out_performer_plot(const Performer& performer);

} // namespace marionette::sandbox
