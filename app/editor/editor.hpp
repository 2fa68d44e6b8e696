#pragma once

#include "app/editor/exporter.hpp"
#include "app/editor/panels/side_panel.hpp"
#include "app/editor/panels/timeline.hpp"
#include "app/editor/panels/viewport.hpp"

#include <stop_token>

namespace marionette::editor {

/// The editor's window: it lays the panels out, and draws a picture only when one would differ.
class Editor {
public:
    /// All must outlive it.
    Editor(Files& files, const std::filesystem::path& assets, const gpu::Gpu& gpu, window::WindowLink& link);
    ~Editor();

    /// Until the user closes it, or the program is told to end.
    void run(const std::stop_token& stop);

private:
    void follow_window();
    void take_events();
    void sharpen_text();
    void lay_out();
    void show();

    Files& files_;
    Exporter exporter_;
    const gpu::Gpu& gpu_;
    window::WindowLink& link_;
    window::WindowState window_;
    double scale_; ///< Pixels for each point.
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
    int frames_owed_ = 0; ///< ImGui takes a few to settle after any change.
    bool undelivered_ = false;
};

} // namespace marionette::editor
