#include "app/editor/editor.hpp"

#include "app/editor/menus.hpp"
#include "app/editor/panels/controls.hpp"
#include "engine/core/platform.hpp"
#include "engine/render/flat_target.hpp"

#include <thread>

namespace marionette {
namespace {

constexpr double side_width = 350;
constexpr double status_height = 28;
constexpr Point least_points{1160, 620}; // In a smaller window, everything shrinks.
constexpr int frames_to_settle = 3;
constexpr std::chrono::milliseconds tick{8};

void lay_out_status(const Workspace& work, const Rect& area) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::outline);
    begin_pane("status", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoInputs);
    const std::string_view hint = work.hint.empty() ? "F1 lists what the mouse and the keys do." : work.hint;
    Pen(*ImGui::GetWindowDrawList())
        .text(area.corner + Point{12, area.size.y / 2}, work.notice.empty() ? hint : work.notice,
              work.notice.empty()      ? ink::faint
              : work.notice_is_trouble ? accent_colour
                                       : ink::text,
              {0, 0.5});
    ImGui::End();
    ImGui::PopStyleColor();
}

} // namespace

Editor::Editor(Files& files, const std::filesystem::path& assets, const Gpu& gpu, WindowLink& link)
    : files_(files), gpu_(gpu), link_(link), scale_(link.state().content_scale), gui_(scale_), stage_(assets),
      target_(std::make_unique<FlatTarget>(gpu, stage_.meshes(), gui_.fonts())) {}

Editor::~Editor() {
    link_.withdraw();
}

void Editor::lay_out() {
    const auto now = std::chrono::steady_clock::now();
    const double dt = std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    const Point size = Point(window_.size.width, window_.size.height) / scale_;
    files_.work().play_on(dt);
    files_.work().hint = {};
    files_.work().cursor = Cursor::arrow;
    files_.work().has_more_to_do = false;

    gui_.begin(size, dt);
    const bool had_dialog = files_.has_dialog();
    const bool keys_are_free = !had_dialog && !ImGui::GetIO().WantTextInput && !ImGui::IsAnyItemActive();
    lay_out_menus(files_, keys_are_free ? gui_.stroke() : Stroke{});
    files_.lay_out(had_dialog ? gui_.stroke() : Stroke{}, dt);

    Workspace& work = files_.work(); // A dialog may have opened another.
    const double top = ImGui::GetFrameHeight();
    const double foot = size.y - status_height;
    const double timeline = work.mode == Mode::pose ? Timeline::height(work) : 0;
    view_area_ = {{0, top}, {size.x - side_width, foot - top - timeline}};
    // Before the viewport, so that a name that is being typed is taken before a click selects another joint.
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
    link_.set_wishes({files_.title(), over_text ? Cursor::text : work.cursor, false});
    drawing_ = &gui_.end();
}

void Editor::take_events() {
    const WindowState before = window_;
    window_ = link_.state();
    if (window_.size.empty()) { // Minimised: the last size will do for the work that goes on.
        window_.size = before.size.empty() ? Extent{1280, 800} : before.size;
    }
    scale_ =
        std::min({window_.content_scale, window_.size.width / least_points.x, window_.size.height / least_points.y});
    if (window_.close_requests != before.close_requests) {
        files_.close();
    }
    undelivered_ = undelivered_ || (window_.exposures != before.exposures && drawing_ != nullptr);
    link_.take_events(events_);
    if (!events_.empty() || window_.size != before.size || window_.close_requests != before.close_requests) {
        frames_owed_ = frames_to_settle;
    }
    bool moved = false;
    for (const WindowEvent& event : events_) {
        const bool is_edge = event.type == WindowEvent::Type::press || event.type == WindowEvent::Type::release;
        if (is_edge && std::exchange(moved, false)) {
            lay_out(); // What is pressed was hovered over first, and what is let go was dragged first.
        }
        moved = moved || !is_edge;
        gui_.feed(event, scale_);
        if (event.type == WindowEvent::Type::drop) {
            files_.drop(event.file);
        } else if (event.type == WindowEvent::Type::press) {
            files_.work().notice.clear();
        }
        const bool had_dialog = files_.has_dialog();
        for (int frame = 0; is_edge && frame < (had_dialog == files_.has_dialog() ? 1 : 1 + frames_to_settle);
             ++frame) {
            lay_out(); // A dialog is given time to take the keyboard, so that fast typing is not lost.
        }
    }
}

void Editor::show() {
    const Lens lens(files_.work().viewpoint, view_area_);
    const Point low = glm::floor(view_area_.corner * scale_);
    const Rect pixels{low, glm::ceil((view_area_.corner + view_area_.size) * scale_) - low};
    const Point whole = Point(window_.size.width, window_.size.height) / scale_;
    undelivered_ = target_->draw(window_.size, {&stage_.list(), lens.camera(whole), pixels}, *drawing_);
}

void Editor::run(const std::stop_token& stop) {
    while (!files_.is_closed() && !stop.stop_requested() && !interrupted()) {
        const auto next_tick = std::chrono::steady_clock::now() + tick;
        take_events();
        if (const Workspace& work = files_.work(); work.playing || work.has_more_to_do || gui_.anything_held()) {
            frames_owed_ = frames_to_settle;
        }
        if (frames_owed_ > 0 && !undelivered_) {
            --frames_owed_;
            files_.film_on(gpu_);
            lay_out();
            show();
        } else if (frames_owed_ == 0) {
            last_frame_ = std::chrono::steady_clock::now(); // Idle time is not played.
        }
        undelivered_ = undelivered_ && !link_.offer(target_->picture());
        std::this_thread::sleep_until(next_tick);
    }
}

} // namespace marionette
