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

class FileBrowser;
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
///
/// It is laid out only when something that it shows has changed, or the pointer works it. Numbers and plots that change
/// all the time are drawn on layers over that layout.
class Panel {
public:
    /// `pixels_per_point` is how finely it will be drawn.
    explicit Panel(double pixels_per_point);
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    /// Brings the canvas up to date, and gives the commands of the controls that the pointer worked.
    [[nodiscard]] std::vector<Command> update(const PanelPointer& pointer, const Timings& timings, double dt,
                                              const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view);

    /// Makes the next update lay everything out. Call it after a command or a change of scene.
    void invalidate();
    /// How many updates have laid it out.
    [[nodiscard]] std::size_t layouts() const { return layouts_; }

    /// Whether the file browser has taken the place of the controls.
    [[nodiscard]] bool browsing() const;

    /// Where each part is on the canvas. One that is hidden has no size.
    [[nodiscard]] const Rect& controls_area() const { return controls_area_; }
    [[nodiscard]] const Rect& help_area() const { return help_area_; }
    [[nodiscard]] const Rect& charts_area() const { return charts_area_; }
    [[nodiscard]] const Rect& prompt_area() const { return prompt_area_; }

    [[nodiscard]] ImFontAtlas& fonts() const;
    /// Null before the first update, and from when it has been painted until it changes.
    [[nodiscard]] const ImDrawData* drawing() const { return painted_ ? nullptr : drawing_; }
    void set_painted(bool painted) { painted_ = painted; }

private:
    struct Readings {
        double error_m = 0;
        double solve_s = 0;
    };

    struct Layers;

    void take_readings(const Sandbox& sandbox, double dt);
    void note_changes(const Sandbox& sandbox, const ViewSettings& view);
    [[nodiscard]] bool follow(const PanelPointer& pointer, const ViewSettings& view);
    [[nodiscard]] std::vector<Command> lay_out(const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view);
    void lay_out_controls(const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view, Controls& controls);
    void lay_out_readings();
    void draw_layers(const Sandbox& sandbox, const Timings& timings, const ViewSettings& view);
    void gather_drawing(bool laid_out);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    std::unique_ptr<Layers> layers_;
    std::unique_ptr<FileBrowser> browser_;
    ui::Fingerprint view_shown_;
    std::optional<ui::Fingerprint> scene_shown_;
    int layouts_due_ = 0;
    int help_layouts_due_ = 0;
    std::size_t layouts_ = 0;
    std::optional<glm::dvec2> imgui_pointer_; ///< Where ImGui is told that the pointer is.
    bool was_pressed_ = false;
    const ImDrawData* drawing_ = nullptr;
    bool painted_ = false;
    bool menu_open_ = false;
    bool shows_scene_ = true; ///< In the last layout, and not the file browser.
    std::array<glm::vec2, 3> reading_places_{};
    Rect controls_area_;
    Rect help_area_;
    Rect charts_area_;
    Rect prompt_area_;
    Readings shown_;
    double longest_solve_s_ = 0; ///< Since the readings were shown.
    double since_shown_s_ = 0;
};

// Parts of the panel. Each is laid out in the current ImGui window.

/// Lists the controls that work in this run.
void lay_out_help(const ViewSettings& view, const SceneTraits& scene);

/// A button, and the menu of the simulator's faults that it opens over the window. True while that is open.
bool lay_out_fault_menu(FaultSwitches& faults);

/// What recent frames cost, stage by stage, on the CPU and on the GPU: the legends, and then what changes.
void lay_out_timing_plot();
void draw_timing_plot(const Timings& timings, Charts& charts);

/// How far the solved joints have been from the performer's.
void lay_out_performer_plot(const Performer& performer);

} // namespace marionette::sandbox
