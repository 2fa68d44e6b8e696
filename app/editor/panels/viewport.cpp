#include "app/editor/panels/viewport.hpp"

#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "app/editor/view/guides.hpp"
#include "app/editor/view/placing.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr double click_points = 3;
constexpr double room_to_pose = 1.45; // Round the model, as the view opens.

Pose shown_pose(const Workspace& work) {
    return work.mode == Mode::build ? rest_pose(work.document().skeleton()) : work.document().pose;
}

Point cursor() {
    return point_of(ImGui::GetIO().MousePos);
}

void lay_out_tools(Workspace& work, const Rect& area) {
    ImGui::SetCursorScreenPos(im(area.corner + Point{area.size.x - 140, 12}));
    for (const bool flat : {true, false}) {
        if (ui::choice_button(flat ? "2D" : "3D", work.viewpoint.flat == flat, 38)) {
            work.viewpoint.flat = flat;
        }
        tooltip(flat ? "A flat view from the front (2)" : "An orbit view (3)");
        ImGui::SameLine(0, flat ? 2 : 10);
    }
    work.wants_framing |= ImGui::Button("Fit", {40, 0});
    tooltip("Bring everything into view (F)");
}

void draw_state(const Workspace& work, const Pen& pen, const Rect& area) {
    const Document& document = work.document();
    const Point corner = area.corner + Point{16, 15};
    if (work.mode == Mode::build) {
        pen.text(corner, "Building the skeleton, at rest", ink::faint);
    } else if (document.unkeyed) {
        pen.text(corner, fmt::format("Frame {}   ·   This pose is not keyed. Press K to key it.", document.frame),
                 ui::accent_colour);
    } else {
        pen.text(corner,
                 fmt::format("Frame {}{}", document.frame, document.keyed().find(document.frame) ? "   ·   Key" : ""),
                 ink::faint);
    }
    if (document.skeleton().size() == 0) {
        ImGui::PushFont(&ui::font_of(ui::TextSize::normal));
        pen.text(area.corner + area.size * Point{0.5, 0.1}, "Click to place the first joint, then again for each bone.",
                 ink::text, {0.5, 0.5});
        ImGui::PopFont();
    }
}

} // namespace

Viewport::Hover Viewport::hover_at(const Workspace& work, const Sketch& sketch, const Lens& lens) {
    Hover hover{sketch.mark_at(cursor())};
    if (hover.mark == no_joint && work.mode == Mode::pose) {
        hover.ring = Gizmo(work.document(), sketch, lens, work.document().selected).ring_at(cursor());
    }
    if (hover.mark == no_joint && !hover.ring && !work.adding_joints) {
        hover.link = sketch.link_at(cursor());
    }
    return hover;
}

Vec3 Viewport::place_for(const Workspace& work, const Lens& lens, const Point& at, const Vec3& like) {
    const Model& shapes = *work.document().shapes;
    // A skin that we bound lies as it is stored, but another file's may not.
    const std::optional<Vec3> inside = is_unbound(shapes)
                                           ? place_inside(shapes.parts, lens.ray(at))
                                           : place_inside(bake(shapes, rest_pose(shapes.skeleton)).parts, lens.ray(at));
    return inside.value_or(lens.unproject(at, like));
}

void Viewport::press(Workspace& work, const Sketch& sketch, const Lens& lens, const Hover& hover) {
    grasp_ = last_ = cursor();
    moved_ = false;
    drag_ =
        lens.flat() || ImGui::GetIO().KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? Drag::pan : Drag::orbit;
    to_pin_ = ImGui::IsMouseDown(ImGuiMouseButton_Right) && work.mode == Mode::pose ? hover.mark : no_joint;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        moved_ = to_pin_ == no_joint;
    } else if (hover.mark != no_joint) {
        work.history.select(hover.mark);
        drag_ = work.mode == Mode::build ? Drag::move : Drag::reach;
        target_ = sketch.frame(hover.mark).position;
        grip_ = work.mode == Mode::build ? sketch.point(hover.mark) - cursor() : Point{0};
    } else if (hover.ring) {
        drag_ = Drag::ring;
        ring_ = *hover.ring;
    } else if (hover.link != no_joint) {
        work.history.select(hover.link);
        drag_ = Drag::none;
    }
}

void Viewport::reach(Workspace& work, const Lens& lens, bool released) {
    if (cursor() == last_ && settled_ && !released) {
        return;
    }
    target_ = lens.unproject(cursor(), target_);
    const int joint = work.document().selected;
    const Solution solution = work.poser.reach(work.edit_pose("Drag an effector"), joint, target_, released);
    settled_ = solution.status != SolveStatus::out_of_iterations;
    if (!solution.refusal.empty()) {
        work.say(fmt::format("Nothing moves: {}.", solution.refusal), true);
    } else {
        work.say(solution.status == SolveStatus::out_of_reach ? "Out of reach."
                 : solution.status == SolveStatus::blocked    ? "Limits, pins or the fixed root are in the way."
                                                              : "");
    }
}

void Viewport::drag(Workspace& work, const Sketch& sketch, const Lens& lens, bool released) {
    const int joint = work.document().selected;
    const bool on_nothing = drag_ == Drag::orbit || drag_ == Drag::pan;
    moved_ = moved_ || glm::distance(cursor(), grasp_) > click_points;
    if (!moved_) {
        if (released && to_pin_ != no_joint && to_pin_ < work.document().skeleton().size()) {
            work.toggle_pin(to_pin_);
        } else if (released && on_nothing && work.adding_joints) {
            const int parent = joint == no_joint ? work.document().skeleton().size() - 1 : joint;
            const Vec3 like = parent == no_joint ? lens.centre() : sketch.frame(parent).position;
            const Vec3 place = place_for(work, lens, cursor(), like);
            add_joint(work.history.edit("Add a joint"), parent, place,
                      lens.flat() && work.document().shapes->parts.empty());
        } else if (released && on_nothing) {
            work.history.select(no_joint);
        }
        return;
    }
    if (on_nothing) {
        drag_ == Drag::pan ? work.viewpoint.pan(cursor() - last_, lens.area()) : work.viewpoint.turn(cursor() - last_);
    } else if (joint == no_joint) { // An undo took it away in mid-drag.
        drag_ = Drag::none;
    } else if (drag_ == Drag::reach && work.mode == Mode::pose) {
        reach(work, lens, released);
    } else if (drag_ == Drag::ring && cursor() != last_) {
        const JointValues values = Gizmo(work.document(), sketch, lens, joint).dragged(ring_, grasp_, last_, cursor());
        work.poser.turn(work.edit_pose("Turn a joint"), joint, values);
    } else if (drag_ == Drag::move && cursor() != last_) {
        const Point at = cursor() + grip_;
        target_ = ImGui::GetIO().KeyCtrl ? lens.unproject(at, target_) : place_for(work, lens, at, target_);
        move_joint(work.history.edit("Move a joint"), joint, target_, ImGui::GetIO().KeyShift);
    }
    last_ = cursor();
}

void Viewport::give_hint(Workspace& work, const Sketch& sketch, const Hover& hover) {
    const bool on_something = hover.mark != no_joint || hover.ring || hover.link != no_joint;
    work.cursor = on_something         ? window::Cursor::hand
                  : work.adding_joints ? window::Cursor::cross
                                       : window::Cursor::arrow;
    if (work.mode == Mode::build) {
        work.hint =
            hover.mark != no_joint
                ? "Drag to move this joint. Shift takes its children along; Ctrl keeps it from snapping into the mesh."
            : work.adding_joints
                ? "Click to add a bone to the selected joint. Click a joint to branch from it. Esc stops adding."
                : "Click a joint to change it, or drag it. Press J to add joints.";
    } else if (hover.mark != no_joint) {
        work.hint = sketch.is_effector(hover.mark)
                        ? "Drag, and the skeleton follows (IK). Right-click pins it in place."
                        : "Click to turn this joint (FK), or drag it (IK). Right-click pins it in place.";
    } else if (on_something) {
        work.hint = hover.ring ? "Drag the ring to turn the joint, or press A and D." : "Click to turn this link (FK).";
    } else {
        work.hint = work.viewpoint.flat ? "Drag an orange end effector to pose, or click a link to turn it. Drag the "
                                          "background to pan; the wheel zooms."
                                        : "Drag an orange end effector to pose, or click a link to turn it. Drag the "
                                          "background to orbit, with Shift to pan; the wheel zooms.";
    }
}

void Viewport::draw_motion(Workspace& work, const Pen& pen, const Sketch& sketch, const Lens& lens) {
    const Document& document = work.document();
    const std::vector<Keyframe>& keys = document.keyed().keys;
    const auto ghost = [&](const Keyframe& key, Ghost kind) {
        Sketch(document, pose_at(document.clip(), document.skeleton(), key.frame), lens).draw_ghost(pen, kind);
    };
    if (work.layers.ghosts && !work.playing) {
        const auto from_here = std::partition_point(keys.begin(), keys.end(),
                                                    [&](const Keyframe& key) { return key.frame < document.frame; });
        const auto later = from_here + (from_here != keys.end() && from_here->frame == document.frame ? 1 : 0);
        if (from_here != keys.begin()) {
            ghost(*(from_here - 1), Ghost::earlier);
        }
        if (later != keys.end()) {
            ghost(*later, Ghost::later);
        }
    }
    if (work.layers.path && document.skeleton().size() > 0) {
        int tip = std::max(document.selected, 0);
        while (!sketch.is_effector(tip) && link_end(document.skeleton(), tip) != tip) {
            tip = link_end(document.skeleton(), tip);
        }
        work.has_more_to_do |= trail_.update(document, tip);
        draw_trail(pen, lens, trail_, document.keyed());
    }
}

void Viewport::draw(Workspace& work, const Pose& pose, const Lens& lens, const Hover& hover) {
    const Pen pen(*ImGui::GetWindowDrawList());
    const Document& document = work.document();
    const Sketch sketch(document, pose, lens);
    if (work.mode == Mode::pose) {
        draw_motion(work, pen, sketch, lens);
    }
    if (work.layers.skeleton || work.mode == Mode::build) {
        sketch.draw(pen, work.layers, document.selected, hover.mark != no_joint ? hover.mark : hover.link);
    }
    if (drag_ == Drag::reach && moved_ && document.selected != no_joint) {
        pen.line(sketch.point(document.selected), lens.project(target_), faded(ink::text, 0.5));
        pen.circle(lens.project(target_), 13, ink::text, 1.5);
    } else if (work.mode == Mode::pose && !work.playing) {
        Gizmo(document, sketch, lens, document.selected).draw(pen, drag_ == Drag::ring ? ring_ : hover.ring);
    } else if (work.adding_joints && document.selected != no_joint && work.cursor == window::Cursor::cross) {
        pen.line(sketch.point(document.selected), cursor(), faded(ink::chosen, 0.5), 2);
    }
    draw_state(work, pen, lens.area());
    draw_legend(pen, lens, work.mode == Mode::pose && work.layers.ghosts && !document.keyed().keys.empty());
}

void Viewport::lay_out(Workspace& work, const Rect& area, Stage& stage) {
    if (std::exchange(work.wants_framing, false)) {
        work.viewpoint.frame(work.document(), area.size.x / area.size.y,
                             has_motion(work.document().clip()) ? 1.25 : room_to_pose);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    begin_pane("viewport", area,
               ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2); // The buttons take the mouse first, but are drawn last.
    list.ChannelsSetCurrent(1);
    lay_out_tools(work, area);
    list.ChannelsSetCurrent(0);
    ImGui::SetCursorScreenPos(im(area.corner));
    ImGui::InvisibleButton("view", im(area.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    Hover hover;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        if (const float notches = ImGui::GetIO().MouseWheel; notches != 0) {
            work.viewpoint.zoom(notches, cursor(), area);
        }
        const Lens lens(work.viewpoint, area);
        const Sketch sketch(work.document(), shown_pose(work), lens);
        hover = drag_ == Drag::none ? hover_at(work, sketch, lens) : Hover{};
        give_hint(work, sketch, hover);
        if (ImGui::IsItemActivated()) {
            press(work, sketch, lens, hover);
        } else if (drag_ != Drag::none) {
            drag(work, sketch, lens, !ImGui::IsItemActive());
        }
    }
    drag_ = ImGui::IsItemActive() ? drag_ : Drag::none;

    const Lens lens(work.viewpoint, area);
    const Pose pose = shown_pose(work);
    const int selected = work.document().selected;
    stage.arrange(work.document(), pose, work.viewpoint, lens,
                  work.layers.weights && selected != no_joint ? std::optional(selected) : std::nullopt);
    if (stage.list().items.empty()) {
        draw_grid(Pen(list), lens);
    }
    draw(work, pose, lens, hover);
    list.ChannelsMerge();
    ImGui::End();
}

} // namespace marionette::editor
