#include "app/editor/editor.hpp"

#include "app/editor/panels/controls.hpp"
#include "engine/platform/signals.hpp"
#include "engine/render/flat_target.hpp"

#include <thread>

namespace marionette::editor {
namespace {

constexpr double side_width = 350;
constexpr double status_height = 28;
constexpr Point min_window_points{1160, 620}; // In a smaller window, everything shrinks.
constexpr int frames_to_settle = 3;
constexpr std::chrono::milliseconds tick{8};
constexpr std::chrono::milliseconds rescale_delay{250}; // Rebuild the fonts only once a resize has paused.

double scale_for(const window::WindowState& window) {
    const Point room = Point(window.size.width, window.size.height) / min_window_points;
    return window.size.empty() ? window.content_scale : std::min({window.content_scale, room.x, room.y});
}

void lay_out_status(const Workspace& work, const Rect& area) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::outline);
    begin_pane("status", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoInputs);
    const std::string_view hint = work.hint.empty() ? "H lists what the mouse and the keys do." : work.hint;
    Pen(*ImGui::GetWindowDrawList())
        .text(area.corner + Point{12, area.size.y / 2}, work.notice.empty() ? hint : work.notice,
              work.notice.empty()    ? ink::faint
              : work.notice_is_error ? ui::accent_colour
                                     : ink::text,
              {0, 0.5});
    ImGui::End();
    ImGui::PopStyleColor();
}

} // namespace

Editor::Editor(Files& files, const std::filesystem::path& assets, const gpu::Gpu& gpu, window::WindowLink& link)
    : files_(files), exporter_(files, assets), gpu_(gpu), link_(link), scale_(scale_for(link.state())), gui_(scale_),
      stage_(assets), target_(std::make_unique<render::FlatTarget>(gpu, stage_.meshes(), gui_.fonts())) {}

Editor::~Editor() {
    link_.withdraw();
}

void Editor::lay_out() {
    const auto now = std::chrono::steady_clock::now();
    const double dt = std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    const Point size = Point(window_.size.width, window_.size.height) / scale_;
    files_.work().advance_playback(dt);
    files_.work().hint = {};
    files_.work().cursor = window::Cursor::arrow;
    files_.work().needs_another_frame = false;

    gui_.begin(size, dt);
    const bool had_dialog = !files_.dialogs().empty();
    const bool keys_are_free = !had_dialog && !ImGui::IsAnyItemActive();
    lay_out_menus(files_, exporter_, keys_are_free ? gui_.stroke() : KeyStroke{});
    files_.dialogs().lay_out(had_dialog ? gui_.stroke() : KeyStroke{});
    files_.update_autosave(dt);

    Workspace& work = files_.work(); // A dialog may have opened another document.
    work.playing = work.playing && !had_dialog;
    const double top = ImGui::GetFrameHeight();
    const double foot = size.y - status_height;
    const double timeline = work.mode == Mode::pose ? Timeline::height(work) : 0;
    view_area_ = {{0, top}, {size.x - side_width, foot - top - timeline}};
    // Before the viewport, so that a typed name is committed before a click selects another joint.
    if (side_.lay_out(work, {{view_area_.size.x, top}, {side_width, foot - top}})) {
        files_.ask_for_mesh();
    }
    if (timeline > 0) {
        timeline_.lay_out(work, {{0, foot - timeline}, {view_area_.size.x, timeline}});
    }
    viewport_.lay_out(work, view_area_, stage_);
    lay_out_status(work, {{0, foot}, {size.x, status_height}});
    if (!ImGui::IsAnyItemActive() && !gui_.is_repeating()) {
        work.end_gesture();
    }
    const bool over_text = ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput;
    link_.set_settings({files_.title(), over_text ? window::Cursor::text : work.cursor, false});
    drawing_ = &gui_.end();
}

void Editor::poll_window() {
    const window::WindowState before = window_;
    window_ = link_.state();
    if (window_.size.empty()) { // Minimised: background work goes on at the last size.
        window_.size = before.size.empty() ? Extent{1280, 800} : before.size;
    }
    const double scale = scale_for(window_);
    const bool rescaled = std::exchange(scale_, scale) != scale;
    if (rescaled) {
        rescaled_at_ = std::chrono::steady_clock::now();
    }
    if (window_.close_requests != before.close_requests) {
        files_.close();
    }
    picture_pending_ = picture_pending_ || (window_.exposures != before.exposures && drawing_ != nullptr);
    if (rescaled || window_.size != before.size || window_.close_requests != before.close_requests) {
        frames_to_draw_ = frames_to_settle;
    }
}

void Editor::rescale_fonts() {
    if (gui_.pixels_per_point() == scale_ || std::chrono::steady_clock::now() - rescaled_at_ < rescale_delay) {
        return;
    }
    link_.withdraw();
    target_.reset();
    gui_.make_fonts(scale_);
    target_ = std::make_unique<render::FlatTarget>(gpu_, stage_.meshes(), gui_.fonts());
    drawing_ = nullptr;
    picture_pending_ = false;
    frames_to_draw_ = frames_to_settle;
}

void Editor::take_events() {
    link_.take_events(events_);
    frames_to_draw_ = events_.empty() ? frames_to_draw_ : frames_to_settle;
    bool moved = false;
    for (const WindowEvent& event : events_) {
        const bool is_key_event = event.type == WindowEvent::Type::press || event.type == WindowEvent::Type::release;
        if (is_key_event && std::exchange(moved, false)) {
            lay_out(); // ImGui must see the hover before a press, and the drag before a release.
        }
        moved = moved || !is_key_event;
        if (files_.dialogs().empty() && gui_.end_typing_for(event)) {
            lay_out(); // Commit the typed text before the shortcut acts on it.
        }
        gui_.feed(event, scale_);
        if (event.type == WindowEvent::Type::drop) {
            files_.drop(event.file);
        } else if (event.type == WindowEvent::Type::press) {
            files_.work().notice.clear();
        }
        const bool had_dialog = !files_.dialogs().empty();
        for (int frame = 0; is_key_event && frame < (had_dialog != files_.dialogs().empty() ? 1 : 1 + frames_to_settle);
             ++frame) {
            lay_out(); // Let a new dialog take keyboard focus, so that fast typing is not lost.
        }
    }
}

void Editor::show() {
    const Projection projection(files_.work().viewpoint, view_area_);
    const Point low = glm::floor(view_area_.corner * scale_);
    const Rect pixels{low, glm::ceil((view_area_.corner + view_area_.size) * scale_) - low};
    const Point whole = Point(window_.size.width, window_.size.height) / scale_;
    picture_pending_ = target_->draw(
        window_.size, {&stage_.list(), projection.camera(whole), pixels, projection.orthographic_distance()},
        *drawing_);
}

void Editor::run(const std::stop_token& stop) {
    while (!files_.is_closed() && !stop.stop_requested() && !platform::interrupted()) {
        const auto next_tick = std::chrono::steady_clock::now() + tick;
        poll_window();
        rescale_fonts();
        take_events();
        if (const Workspace& work = files_.work(); work.playing || work.needs_another_frame || gui_.anything_held()) {
            frames_to_draw_ = frames_to_settle;
        }
        if (frames_to_draw_ > 0 && !picture_pending_) {
            --frames_to_draw_;
            exporter_.advance_film(gpu_);
            lay_out();
            show();
        } else if (frames_to_draw_ == 0) {
            last_frame_ = std::chrono::steady_clock::now(); // Idle time must not advance playback.
        }
        picture_pending_ = picture_pending_ && !link_.offer(target_->picture());
        std::this_thread::sleep_until(next_tick);
    }
}

} // namespace marionette::editor
