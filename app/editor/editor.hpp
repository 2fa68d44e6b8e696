#pragma once

#include "app/editor/exporter.hpp"
#include "app/editor/panels/side_panel.hpp"
#include "app/editor/panels/timeline.hpp"
#include "app/editor/panels/viewport.hpp"

#include <stop_token>

namespace marionette::editor {

/// Shows the menu bar, and does what is picked from it or what `stroke` stands for.
void lay_out_menus(Files& files, Exporter& exporter, const KeyStroke& stroke);

/// The editor's main loop. It lays out the panels, and draws only when the picture would change.
class Editor {
public:
    /// The arguments must outlive it.
    Editor(Files& files, const std::filesystem::path& assets, const gpu::Gpu& gpu, window::WindowLink& link);
    ~Editor();

    /// Runs until the user closes the editor, or the program is told to stop.
    void run(const std::stop_token& stop);

private:
    void poll_window();
    void take_events();
    void rescale_fonts();
    void lay_out();
    void show();

    Files& files_;
    Exporter exporter_;
    const gpu::Gpu& gpu_;
    window::WindowLink& link_;
    window::WindowState window_;
    double scale_; ///< Pixels per point.
    Gui gui_;
    Stage stage_;
    std::unique_ptr<render::FlatTarget> target_;
    Viewport viewport_;
    SidePanel side_;
    Timeline timeline_;
    Rect view_area_;
    const ImDrawData* drawing_ = nullptr;
    std::vector<WindowEvent> events_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point rescaled_at_;
    int frames_to_draw_ = 0; ///< ImGui needs a few frames to settle after any change.
    bool picture_pending_ = false;
};

} // namespace marionette::editor
