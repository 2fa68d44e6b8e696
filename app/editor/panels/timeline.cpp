#include "app/editor/panels/timeline.hpp"

#include "app/editor/document/key_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr double toolbar_height = 44;
constexpr double ruler_height = 26;
constexpr double keys_height = 36;
constexpr double side_margin = 34;
constexpr double min_seconds = 5;

void lay_out_transport(Workspace& work) {
    if (icon_button(Icon::start, "To the start (Home)")) {
        work.seek(0);
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::earlier_key, "To the key before (Down)")) {
        work.seek_key(false);
    }
    ImGui::SameLine(0, 2);
    if (icon_button(work.playing || (work.wave.is_open && !work.wave.is_paused) ? Icon::pause : Icon::play,
                    "Play or pause (Space or C)")) {
        work.toggle_playing();
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::later_key, "To the next key (Up)")) {
        work.seek_key(true);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(84);
    if (int frame = work.document().frame;
        ImGui::DragInt("##frame", &frame, 0.3F, 0, Keyframes::last_frame, "Frame %d")) {
        work.playing = false;
        work.seek(frame);
    }
    tooltip("Drag, or click and type");
    ImGui::SameLine();
    ImGui::Checkbox("Loop", &work.looping);
}

void lay_out_keying(Workspace& work) {
    if (work.wave.is_open) {
        if (ImGui::Button("Bake the wave to keys")) {
            work.bake_wave();
        }
        tooltip("Make a clip of keys that loops (K)");
        return;
    }
    if (!is_keyed(work.document().clip())) {
        if (ImGui::Button("Convert to keys")) {
            work.convert_clip();
        }
        tooltip("This clip plays as its file has it. To edit it, give it a key on every frame.");
        return;
    }
    if (ui::choice_button("Set key", work.document().unkeyed, 68)) {
        work.set_key();
    }
    tooltip("Keep this pose at this frame (K)");
    ImGui::SameLine(0, 2);
    ImGui::BeginDisabled(work.selected_or_current_keys().empty());
    if (ImGui::Button("Delete key")) {
        work.delete_keys();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::Checkbox("Auto key", &work.auto_key);
    tooltip("Key every pose as you make it");
    ImGui::SameLine(0, 14);
    toggle_button("Curves", work.showing_curves, "Show the selected joint's Bezier curve (U)");
}

void lay_out_rate(Workspace& work, std::string& typed) {
    ImGui::SetNextItemWidth(58);
    ImGui::BeginDisabled(!is_keyed(work.document().clip()));
    const bool open = ImGui::BeginCombo("##rate", fmt::format("{:.4g} fps", work.document().keyed().rate).c_str(),
                                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    if (open) {
        double rate = work.document().keyed().rate;
        for (const int usual : {12, 24, 25, 30, 50, 60}) {
            rate = ImGui::Selectable(fmt::format("{} frames a second", usual).c_str(), rate == usual) ? usual : rate;
        }
        ImGui::SetNextItemWidth(130);
        if (text_field("##other", fmt::format("{:g}", rate), typed)) {
            const Result<double> number = formats::parse_number(typed);
            rate = number ? Keyframes::rates.clamp(*number) : rate;
            work.say(number ? "" : number.error().message, true);
            ImGui::CloseCurrentPopup();
        }
        if (rate != work.document().keyed().rate) {
            work.change_rate(rate);
        }
        ImGui::EndCombo();
    }
    ImGui::EndDisabled();
}

void lay_out_clips(Workspace& work, std::string& typed) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##clip", work.document().clip().name.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (std::size_t index = 0; index < work.document().clips.size(); ++index) {
        const std::string text = fmt::format("{}###{}", work.document().clips[index]->name, index);
        if (ImGui::Selectable(text.c_str(), index == work.document().clip_index)) {
            work.history.switch_clip(index);
        }
    }
    ImGui::Separator();
    ImGui::SetNextItemWidth(130);
    if (text_field("Name", work.document().clip().name, typed) && !typed.empty()) {
        Clip renamed = work.document().clip();
        renamed.name = typed;
        Document& edited = work.history.edit("Rename a clip");
        edited.clips[edited.clip_index] = std::make_shared<const Clip>(std::move(renamed));
    }
    for (const bool copy : {false, true}) {
        if (ImGui::Selectable(copy ? "Duplicate this clip" : "New clip")) {
            add_clip(work.history.edit("Add a clip"), copy);
        }
    }
    if (ImGui::Selectable("Delete this clip")) {
        delete_clip(work.history.edit("Delete a clip"));
    }
    ImGui::EndCombo();
}

/// The toolbar for playback, keying and choosing clips. `typed` holds a name or rate while it is being edited.
void lay_out_clip_toolbar(Workspace& work, std::string& typed) {
    lay_out_transport(work);
    ImGui::SameLine(0, 22);
    lay_out_keying(work);
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() - 220, 626.0F));
    lay_out_rate(work, typed);
    ImGui::SameLine();
    lay_out_clips(work, typed);
}

} // namespace

void Timeline::keep_in_view(const Workspace& work, const Rect& area) {
    const Document& document = work.document();
    const ImGuiIO& io = ImGui::GetIO();
    time_.left = area.corner.x + side_margin;
    time_.width = std::max(area.size.x - 2 * side_margin, 1.0);
    zoomed_ = zoomed_ && !work.wants_framing;
    if (ImGui::IsWindowHovered() && area.contains(point_of(io.MousePos))) {
        if (io.MouseWheel != 0 && !io.KeyShift) {
            const double pivot = time_.frame_at(io.MousePos.x);
            const double frames =
                std::clamp(time_.frames * std::pow(0.85, io.MouseWheel), 10.0, 1.0 * Keyframes::last_frame);
            time_.first = pivot - (pivot - time_.first) * frames / time_.frames;
            time_.frames = frames;
            zoomed_ = true;
        }
        const double notches = io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0);
        if (const double slide = 60 * notches + (ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? io.MouseDelta.x : 0);
            slide != 0) {
            time_.first -= slide * time_.frames / time_.width;
            zoomed_ = true;
        }
    }
    if (!zoomed_ && drag_ == Drag::none) {
        const double rate = document.keyed().rate;
        const double needed = std::max<double>(last_frame_of(document.clip()) + rate, document.frame);
        time_.first = 0;
        time_.frames = rate * std::max(min_seconds, std::ceil(needed / rate));
    } else if (std::exchange(last_frame_seen_, document.frame) != document.frame && zoomed_) {
        time_.first = std::clamp<double>(time_.first, document.frame - time_.frames, document.frame);
    }
    time_.first = std::max(time_.first, 0.0);
}

void Timeline::press(Workspace& work, bool on_ruler, std::optional<int> key) {
    const bool extends = ImGui::GetIO().KeyShift;
    work.playing = false;
    drag_ = key ? Drag::keys : extends && !on_ruler ? Drag::range : Drag::scrub;
    if (key) {
        std::set<int> chosen =
            extends || work.selected_keys.contains(*key) ? work.selected_or_current_keys() : std::set<int>();
        chosen.insert(*key);
        work.seek(*key);
        work.selected_keys = dragged_ = chosen;
        before_drag_ = work.document().keyed();
        drag_start_frame_ = *key;
        moved_by_ = 0;
    }
}

void Timeline::drag_keys(Workspace& work, int frame) {
    const int by =
        std::clamp(frame - drag_start_frame_, -*dragged_.begin(), Keyframes::last_frame - *dragged_.rbegin());
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4) || std::exchange(moved_by_, by) == by) {
        return;
    }
    Document& edited = work.history.edit("Move keys");
    edited.frame = drag_start_frame_ + by;
    set_keys(edited, with_moved(before_drag_, dragged_, by, ImGui::GetIO().KeyCtrl));
    work.selected_keys.clear();
    for (const int from : dragged_) {
        work.selected_keys.insert(from + by);
    }
}

void Timeline::handle_mouse(Workspace& work, const Rect& strip) {
    ImGui::SetCursorScreenPos(im(strip.corner));
    ImGui::InvisibleButton("strip", im(strip.size));
    const Point cursor = point_of(ImGui::GetIO().MousePos);
    const int frame =
        static_cast<int>(std::clamp(std::round(time_.frame_at(cursor.x)), 0.0, 1.0 * Keyframes::last_frame));
    const bool on_ruler = cursor.y < strip.corner.y + ruler_height;
    std::optional<int> key;
    double min_distance = on_ruler ? 0 : 8;
    for (const Keyframe& each : work.document().keyed().keys) {
        if (const double distance = std::abs(time_.x_of(each.frame) - cursor.x); distance < min_distance) {
            key = each.frame;
            min_distance = distance;
        }
    }
    if (ImGui::IsItemHovered()) {
        work.cursor = key ? window::Cursor::sideways : window::Cursor::arrow;
        work.hint =
            key ? "Drag to move this key; with Ctrl, to copy it. Shift-click chooses several, and Delete removes them."
                : "Click or drag to choose a frame, then pose and press K. The wheel zooms; Shift-drag chooses keys.";
    }
    if (ImGui::IsItemActivated()) {
        drag_start_frame_ = frame;
        press(work, on_ruler, key);
    }
    // An undo during the drag may change the skeleton, which the dragged keys would no longer fit.
    const bool still_fits =
        drag_ != Drag::keys || std::ssize(before_drag_.keys[0].pose->values) == work.document().skeleton().size();
    drag_ = ImGui::IsItemActive() && still_fits ? drag_ : Drag::none;
    if (drag_ == Drag::scrub) {
        work.seek(frame);
    } else if (drag_ == Drag::keys) {
        drag_keys(work, frame);
    } else if (drag_ == Drag::range) {
        work.selected_keys.clear();
        for (const Keyframe& each : work.document().keyed().keys) {
            if (each.frame >= std::min(frame, drag_start_frame_) && each.frame <= std::max(frame, drag_start_frame_)) {
                work.selected_keys.insert(each.frame);
            }
        }
    }
}

void Timeline::draw_ruler(const Workspace& work, const Pen& pen, const Rect& area) const {
    const double rate = work.document().keyed().rate;
    const int second = static_cast<int>(std::lround(rate));
    int step = 1; // Frames between labels.
    while (step * time_.width / time_.frames < 60) {
        do {
            step += step < second ? 1 : step;
        } while (step < second && second % step != 0);
    }
    const double playhead = std::floor(time_.x_of(work.document().frame));
    const std::string badge = fmt::format("{}", work.document().frame);
    const double badge_half_width = ImGui::CalcTextSize(badge.c_str()).x / 2 + 8; // Labels that overlap it are skipped.
    const int tick = step % 5 == 0 ? step / 5 : step % 2 == 0 ? step / 2 : step;
    for (int frame = static_cast<int>(time_.first) / tick * tick; frame <= time_.first + time_.frames; frame += tick) {
        const double x = std::floor(time_.x_of(frame));
        const bool numbered = frame % step == 0;
        const double rise = numbered ? 7 : 4;
        pen.box({{x, area.corner.y + ruler_height - rise}, {1, rise}}, faded(ink::faint, 0.6));
        if (numbered) {
            pen.box({{x, area.corner.y + ruler_height}, {1, area.size.y - ruler_height}}, faded(ink::faint, 0.1));
            const bool whole = frame > 0 && frame % second == 0 && second == rate;
            const std::string text = whole ? fmt::format("{} ({} s)", frame, frame / second) : fmt::format("{}", frame);
            if (std::abs(x - playhead) > badge_half_width + ImGui::CalcTextSize(text.c_str()).x / 2 + 3) {
                pen.text({x, area.corner.y + 2}, text, whole ? ink::text : ink::faint, {0.5, 0});
            }
        }
    }
    pen.box({{playhead - 0.5, area.corner.y + 10}, {2, area.size.y}}, ink::link);
    pen.box({{playhead - badge_half_width, area.corner.y}, {2 * badge_half_width + 1, 20}}, ink::link, 4);
    pen.text({playhead, area.corner.y + 2}, badge, IM_COL32_BLACK, {0.5, 0});
}

void Timeline::draw_keys(const Workspace& work, const Pen& pen, const Rect& strip) const {
    const Document& document = work.document();
    const double y = strip.corner.y + ruler_height + keys_height / 2;
    const std::vector<Keyframe>& keys = document.keyed().keys;
    if (!has_motion(document.clip())) {
        pen.text({strip.corner.x + strip.size.x / 2, y},
                 work.wave.is_open ? "No keys yet. Shape the wave, then press K to bake it."
                                   : "No keys yet. Pose the skeleton, then press K or Set key.",
                 ink::faint, {0.5, 0.5});
        return;
    }
    const double from = std::max(time_.x_of(keys.empty() ? 0 : keys.front().frame), strip.corner.x);
    const double to = std::min(time_.x_of(last_frame_of(document.clip())), strip.corner.x + strip.size.x);
    pen.box({{from, y - 4}, {std::max(to - from, 0.0), 8}}, faded(ink::link, 0.45), 3);
    double last_x = strip.corner.x - 10;
    for (const Keyframe& key : keys) {
        const double x = time_.x_of(key.frame);
        const bool chosen = work.selected_keys.contains(key.frame) || key.frame == document.frame;
        if ((x > last_x + 3 || chosen) && x < strip.corner.x + strip.size.x + 10) {
            pen.diamond({x, y}, 10.5, ink::outline);
            pen.diamond({x, y}, 8.5, chosen ? ink::joint : ui::accent_colour);
            last_x = x;
        }
    }
}

void Timeline::lay_out(Workspace& work, const Rect& area) {
    begin_pane("timeline", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    lay_out_clip_toolbar(work, typed_);

    const Rect body{area.corner + Point{0, toolbar_height}, area.size - Point{0, toolbar_height}};
    const Rect strip{body.corner, {body.size.x, ruler_height + keys_height}};
    ImGui::PushClipRect(im(area.corner), im(area.corner + area.size), false);
    keep_in_view(work, body);
    handle_mouse(work, strip);
    const Pen pen(*ImGui::GetWindowDrawList());
    pen.box({body.corner + Point{0, ruler_height}, body.size - Point{0, ruler_height}}, ink::outline);
    draw_ruler(work, pen, body);
    draw_keys(work, pen, strip);
    if (work.showing_curves) {
        curves_.lay_out(work, {body.corner + Point{0, strip.size.y}, body.size - Point{0, strip.size.y}}, time_);
    }
    ImGui::PopClipRect();
    ImGui::End();
}

} // namespace marionette::editor
