#include "app/editor/panels/curve_view.hpp"

#include "app/editor/document/key_edits.hpp"
#include "app/editor/panels/controls.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr double sample_points = 3;
constexpr double min_gap_for_handles = 14;

/// The selected joint, or its nearest ancestor that moves by itself.
int joint_to_plot(const Document& document) {
    int joint = document.selected;
    while (joint != no_joint &&
           (document.skeleton()[joint].kind == JointKind::fixed || document.skeleton()[joint].mimic)) {
        joint = document.skeleton()[joint].parent;
    }
    return joint;
}

} // namespace

double CurveView::y_of(double value) const {
    return area_.corner.y + area_.size.y * (shown_.max - value) / shown_.width();
}

ImU32 CurveView::colour_of(int slot) const {
    return has_one_curve_ ? ink::chosen : ink::axes[slot % 3];
}

void CurveView::choose_slots(const Document& document, bool flat) {
    const Joint& joint = document.skeleton()[joint_];
    const bool is_free = joint.kind == JointKind::free;
    has_one_curve_ = value_count(joint.kind) == 1;
    is_angle_ = joint.kind != JointKind::slider && !(is_free && showing_travel_);
    slots_.clear();
    for (int axis = 0; axis < (has_one_curve_ ? 1 : 3); ++axis) {
        const bool leaves_plane = is_free && flat && (axis == 2) == showing_travel_;
        if (!leaves_plane && (is_free || joint.cone || joint.limits[axis].width() > 0)) {
            slots_.push_back(is_free && !showing_travel_ ? 3 + axis : axis);
        }
    }
}

void CurveView::draw_curves(const Document& document, const Pen& pen, const TimeAxis& time) {
    std::vector<JointValues> samples;
    Range seen{Range{}.max, Range{}.min};
    for (int step = 0; step * sample_points <= area_.size.x; ++step) {
        samples.push_back(values_at(document.keyed(), document.skeleton(), joint_,
                                    time.frame_at(area_.corner.x + step * sample_points)));
        for (const int slot : slots_) {
            seen = {std::min(seen.min, samples.back()[slot]), std::max(seen.max, samples.back()[slot])};
        }
    }
    if (!held_ && !slots_.empty()) {
        const double margin = std::max(0.3 * seen.width(), is_angle_ ? 0.2 : 0.05);
        shown_ = {seen.min - margin, seen.max + margin};
    }
    const double per_unit = is_angle_ ? glm::degrees(1.0) : 1;
    double step = std::pow(10, std::floor(std::log10(shown_.width() * per_unit / 2)));
    step *= shown_.width() * per_unit / step > 12 ? 5 : shown_.width() * per_unit / step > 6 ? 2 : 1;
    for (int count = 0; count < 12; ++count) {
        const double value = (std::ceil(shown_.min * per_unit / step) + count) * step + 0.0;
        const double y = std::floor(y_of(value / per_unit));
        pen.box({{area_.corner.x, y}, {area_.size.x, 1}}, faded(ink::faint, value == 0 ? 0.3 : 0.1));
        pen.text({area_.corner.x + area_.size.x - 4, y}, fmt::format("{:.4g}{}", value, is_angle_ ? "°" : ""),
                 faded(ink::faint, 0.7), {1, 1});
    }
    const Joint& joint = document.skeleton()[joint_];
    for (const double end : {joint.limits[0].min, joint.limits[0].max}) {
        if (has_one_curve_ && shown_.contains(end)) {
            pen.box({{area_.corner.x, y_of(end)}, {area_.size.x, 1}}, faded(ink::limit, 0.7));
        }
    }
    for (const int slot : slots_) {
        std::vector<Point> points;
        points.reserve(samples.size());
        for (const JointValues& values : samples) {
            points.emplace_back(area_.corner.x + sample_points * static_cast<double>(points.size()),
                                y_of(values[slot]));
        }
        pen.stroke(points, colour_of(slot), 2);
    }
    if (!has_one_curve_) {
        label_curves(pen, samples);
    }
}

void CurveView::label_curves(const Pen& pen, std::span<const JointValues> samples) const {
    constexpr double beside = 15; // An offset that clears the keys, which are at the peaks.
    const Rect room{area_.corner + Point{40, 10}, area_.size - Point{90, 20}};
    for (const int slot : slots_) {
        // Label a curve where it is farthest from the others. Overlapping curves get labels side by side at the end.
        Point best{room.corner.x + room.size.x - 20 * (2 - slot % 3), y_of(samples.back()[slot])};
        double max_gap = 4;
        for (std::size_t at = 0; at < samples.size(); ++at) {
            const double y = y_of(samples[at][slot]);
            double gap = area_.size.y;
            for (const int other : slots_) {
                const double from_other = y - y_of(samples[at][other]);
                gap = other != slot && std::abs(from_other) < std::abs(gap) ? from_other : gap;
            }
            const Point point{area_.corner.x + sample_points * static_cast<double>(at), y + std::copysign(beside, gap)};
            if (std::abs(gap) > max_gap && room.contains(point)) {
                best = point;
                max_gap = std::abs(gap);
            }
        }
        draw_axis_letter(pen, best, slot % 3);
    }
}

std::vector<CurveView::Knob> CurveView::knobs(const Document& document, const TimeAxis& time) const {
    const std::vector<Keyframe>& keys = document.keyed().keys;
    std::vector<Knob> found;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const int frame = keys[key].frame;
        const int before = key > 0 ? frame - keys[key - 1].frame : 0;
        const int after = key + 1 < keys.size() ? keys[key + 1].frame - frame : 0;
        const double gap = keys.size() == 1 ? time.width : std::max(before, after) * time.width / time.frames;
        if (frame + after < time.first || frame - before > time.first + time.frames || gap < min_gap_for_handles) {
            continue;
        }
        const Handles handles = handles_at(document.keyed(), document.skeleton(), joint_, key);
        const bool is_automatic = !keys[key].pose->handles.contains(joint_);
        for (const int slot : slots_) {
            const auto point = [&](double frames) {
                return Point{time.x_of(frame + frames),
                             y_of(keys[key].pose->values[joint_][slot] + handles.slope[slot] * frames)};
            };
            for (const double frames : {-handles.before * before, handles.after * after}) {
                if (frames != 0) {
                    found.push_back({key, slot, frames < 0 ? -1 : 1, point(frames), point(0), is_automatic});
                }
            }
            found.push_back({key, slot, 0, point(0), point(0), is_automatic});
        }
    }
    return found;
}

void CurveView::drag(Workspace& work, const TimeAxis& time) const {
    const Keyframes keyed = work.document().keyed();
    const std::size_t key = held_->key;
    if (key + std::max(held_->side, 0) >= keyed.keys.size()) { // An undo deleted the key during the drag.
        return;
    }
    const Point cursor = point_of(ImGui::GetIO().MousePos);
    const double value = shown_.max - shown_.width() * (cursor.y - area_.corner.y) / area_.size.y;
    JointValues values = keyed.keys[key].pose->values[joint_];
    Handles handles = handles_at(keyed, work.document().skeleton(), joint_, key);
    if (held_->side == 0) {
        values[held_->slot] = value;
    } else {
        const double gap = keyed.keys[held_->side < 0 ? key - 1 : key + 1].frame - keyed.keys[key].frame;
        const double reach = Handles::reaches.clamp((time.frame_at(cursor.x) - keyed.keys[key].frame) / gap);
        (held_->side < 0 ? handles.before : handles.after) = reach;
        handles.slope[held_->slot] = (value - values[held_->slot]) / (reach * gap);
    }
    reshape_key(work.history.edit("Shape a curve"), key, joint_, values,
                held_->side == 0 && held_->is_automatic ? std::nullopt : std::optional(handles));
}

void CurveView::lay_out(Workspace& work, const Rect& area, const TimeAxis& time) {
    const Pen pen(*ImGui::GetWindowDrawList());
    area_ = area;
    joint_ = joint_to_plot(work.document());
    if (joint_ == no_joint || work.document().keyed().keys.empty()) {
        pen.text(area.corner + area.size / 2.0,
                 joint_ == no_joint ? "Click a joint to see its curve." : "Set some keys to see their curve.",
                 ink::faint, {0.5, 0.5});
        return;
    }
    const Joint joint = work.document().skeleton()[joint_];
    ImGui::SetCursorScreenPos(im(area.corner + Point{46, 4}));
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(joint.name.c_str());
    if (joint.kind == JointKind::free) {
        ImGui::SameLine();
        showing_travel_ = showing_travel_ != ImGui::Button(showing_travel_ ? "Show its turn" : "Show its travel");
    }
    choose_slots(work.document(), work.viewpoint.is_front());
    ImGui::SetCursorScreenPos(im(area.corner));
    ImGui::InvisibleButton("curves", im(area.size));
    held_ = ImGui::IsItemActive() ? held_ : std::nullopt;
    if (held_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) && point_of(ImGui::GetIO().MouseDelta) != Point{0}) {
        drag(work, time);
    }
    ImGui::PushClipRect(im(area.corner), im(area.corner + area.size), true);
    draw_curves(work.document(), pen, time);
    std::optional<Knob> nearest;
    double min_distance = ImGui::IsItemHovered() && !held_ ? 9 : 0;
    for (const Knob& knob : knobs(work.document(), time)) {
        if (knob.side == 0) {
            pen.diamond(knob.point, 6, ui::accent_colour);
        } else {
            pen.line(knob.key_point, knob.point, faded(colour_of(knob.slot), 0.5));
            pen.disc(knob.point, 4, colour_of(knob.slot));
            pen.disc(knob.point, knob.is_automatic ? 2.5 : 0, ink::outline);
        }
        if (const double distance = glm::distance(knob.point, point_of(ImGui::GetIO().MousePos));
            distance < min_distance) {
            nearest = knob;
            min_distance = distance;
        }
    }
    if (ImGui::IsItemHovered()) {
        work.hint =
            "Drag a round handle to shape the curve, or a key up and down. Right-click makes handles automatic again.";
    }
    if (nearest) {
        pen.circle(nearest->point, 8, ink::text, 1.5);
        work.cursor = window::Cursor::hand;
        held_ = ImGui::IsItemActivated() ? nearest : std::nullopt;
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !nearest->is_automatic) {
            const JointValues values = work.document().keyed().keys[nearest->key].pose->values[joint_];
            reshape_key(work.history.edit("Make handles automatic"), nearest->key, joint_, values, std::nullopt);
        }
    }
    ImGui::PopClipRect();
}

} // namespace marionette::editor
