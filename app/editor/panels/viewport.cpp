#include "app/editor/panels/viewport.hpp"

#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "app/editor/view/guides.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr double click_points = 3;
constexpr double posing_margin = 1.45; // The initial view's margin around the model.

Pose shown_pose(const Workspace& work) {
    const Document& document = work.document();
    return work.mode == Mode::build ? rest_pose(document.skeleton())
           : work.wave.is_open      ? work.wave.preview(document)
                                    : document.pose;
}

Point cursor() {
    return point_of(ImGui::GetIO().MousePos);
}

/// The midpoint between where a ray first enters and leaves the meshes, or the entry point if it never leaves.
std::optional<Vec3> place_inside(std::span<const Part> parts, const Ray& ray) {
    std::vector<std::pair<double, bool>> crossings; // The distance along the ray, and whether it hits a front face.
    for (const Part& part : parts) {
        const Mesh& mesh = part.mesh;
        for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
            const Vec3 corner = mesh.positions[mesh.indices[at]];
            const Vec3 first = Vec3(mesh.positions[mesh.indices[at + 1]]) - corner;
            const Vec3 second = Vec3(mesh.positions[mesh.indices[at + 2]]) - corner;
            const Vec3 normal = glm::cross(first, second);
            const double facing = -glm::dot(ray.direction, normal);
            const Vec3 side = glm::cross(ray.origin - corner, ray.direction);
            const double u = glm::dot(second, side) / facing;
            const double v = -glm::dot(first, side) / facing;
            if (const double along = glm::dot(ray.origin - corner, normal) / facing;
                u >= 0 && v >= 0 && u + v <= 1 && along > 0) {
                crossings.emplace_back(along, facing > 0);
            }
        }
    }
    if (crossings.empty()) {
        return std::nullopt;
    }
    std::sort(crossings.begin(), crossings.end());
    const auto entry = crossings.begin();
    const auto exit =
        std::find_if(entry, crossings.end(), [&](const auto& each) { return each.second != entry->second; });
    return ray.origin + ray.direction * (entry->first + (exit == crossings.end() ? entry : exit)->first) / 2.0;
}

void lay_out_tools(Workspace& work, const Rect& area) {
    constexpr std::array names{"Front", "Side", "Top"};
    constexpr std::array helps{"A flat view from the front (5 or 2)", "A flat view from the side (6)",
                               "A flat view from above (7)"};
    ImGui::SetCursorScreenPos(im(area.corner + Point{area.size.x - 244, 12}));
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (const auto view = static_cast<FlatView>(index);
            ui::choice_button(names[index], work.viewpoint.is_from(view), 46)) {
            work.viewpoint.look_from(view);
        }
        tooltip(helps[index]);
        ImGui::SameLine(0, 2);
    }
    if (ui::choice_button("3D", !work.viewpoint.flat, 38)) {
        work.viewpoint.flat = false;
    }
    tooltip("An orbit view (3)");
    ImGui::SameLine(0, 10);
    work.wants_framing |= ImGui::Button("Fit", {40, 0});
    tooltip("Bring everything into view (F)");
}

void draw_state(const Workspace& work, const Pen& pen, const Rect& area) {
    const Document& document = work.document();
    const Point corner = area.corner + Point{16, 15};
    if (work.mode == Mode::build) {
        pen.text(corner, "Building the skeleton, at rest", ink::faint);
    } else if (work.wave.is_open) {
        const std::size_t count = work.wave.wave(document).joints.size();
        pen.text(corner,
                 count == 0 ? "No joint is waving. Click a link."
                            : fmt::format("A wave on {} joint{}{}   ·   Press K to bake it to keys.", count,
                                          count == 1 ? "" : "s", work.wave.is_paused ? ", paused" : ""),
                 ui::accent_colour);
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

Hover hover_at(const Workspace& work, const SkeletonOverlay& overlay, const Projection& projection) {
    Hover hover{overlay.mark_at(cursor())};
    if (hover.mark == no_joint && work.mode == Mode::pose && !work.wave.is_open) {
        hover.ring = Gizmo(work.document(), overlay, projection, work.document().selected).ring_at(cursor());
    }
    if (hover.mark == no_joint && !hover.ring && !work.adding_joints) {
        hover.link = overlay.link_at(cursor());
    }
    return hover;
}

Vec3 place_for(const Workspace& work, const Projection& projection, const Point& at, const Vec3& depth_reference) {
    const Model& shapes = *work.document().shapes;
    // A skinned mesh from another program may not be stored in its rest pose, so bake that.
    const std::optional<Vec3> inside =
        is_unbound(shapes) ? place_inside(shapes.parts, projection.ray(at))
                           : place_inside(bake(shapes, rest_pose(shapes.skeleton)).parts, projection.ray(at));
    return inside.value_or(projection.unproject(at, depth_reference));
}

std::string_view building_hint(const Workspace& work, const Hover& hover) {
    if (hover.mark != no_joint) {
        return "Drag to move this joint. Shift takes its children along; Ctrl keeps it from snapping into the mesh.";
    }
    return work.adding_joints
               ? "Click to add a bone to the selected joint, with Shift to weld it. Click a joint to branch "
                 "from it. Ctrl+M mirrors the limb. Esc stops adding."
               : "Click a joint to change it, or drag it. J adds joints, and Ctrl+M mirrors the selected "
                 "limb. 5, 6 and 7 look from the front, side and top.";
}

std::string_view posing_hint(const Workspace& work, const SkeletonOverlay& overlay, const Hover& hover) {
    if (work.wave.is_open) {
        return "Click a link to start the wave there; Shift-click adds or drops one joint. Space pauses, K bakes, and "
               "Esc closes.";
    }
    if (hover.mark != no_joint) {
        return overlay.is_effector(hover.mark) ? "Drag, and the skeleton follows (IK). Right-click pins it in place."
               : overlay.is_at_fork(hover.mark)
                   ? "Several joints meet here. Click a link to turn its own (FK), or drag them all (IK). Right-click "
                     "pins them."
                   : "Click to turn this joint (FK), or drag it (IK). Right-click pins it in place.";
    }
    if (hover.ring) {
        return "Drag the ring to turn the joint, or press A and D.";
    }
    if (hover.link != no_joint) {
        return "Click to turn this link (FK). Then Ctrl+M mirrors its limb's pose to the other side, and 8 waves it.";
    }
    return work.viewpoint.flat ? "Drag an orange end effector to pose, or click a link to turn it. Drag the "
                                 "background to pan; the wheel zooms."
                               : "Drag an orange end effector to pose, or click a link to turn it. Drag the "
                                 "background to orbit, with Shift to pan; the wheel zooms.";
}

void give_hint(Workspace& work, const SkeletonOverlay& overlay, const Hover& hover) {
    const bool on_something = hover.mark != no_joint || hover.ring || hover.link != no_joint;
    work.cursor = on_something         ? window::Cursor::hand
                  : work.adding_joints ? window::Cursor::cross
                                       : window::Cursor::arrow;
    work.hint = work.mode == Mode::build ? building_hint(work, hover) : posing_hint(work, overlay, hover);
}

void choose_for_wave(Workspace& work, int joint) {
    if (ImGui::GetIO().KeyShift || work.wave.scope == WaveScope::ticked) {
        work.wave.toggle(work.document(), joint);
    }
    work.history.select(joint);
}

} // namespace

void Viewport::press(Workspace& work, const SkeletonOverlay& overlay, const Projection& projection,
                     const Hover& hover) {
    drag_start_ = last_ = cursor();
    moved_ = false;
    drag_ = projection.flat() || ImGui::GetIO().KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? Drag::pan
                                                                                                        : Drag::orbit;
    to_pin_ = ImGui::IsMouseDown(ImGuiMouseButton_Right) && work.mode == Mode::pose ? hover.mark : no_joint;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        moved_ = to_pin_ == no_joint;
    } else if (work.wave.is_open && (hover.mark != no_joint || hover.link != no_joint)) {
        choose_for_wave(work, hover.mark != no_joint ? hover.mark : hover.link);
        drag_ = Drag::none;
    } else if (hover.mark != no_joint) {
        work.history.select(hover.mark);
        drag_ = work.mode == Mode::build ? Drag::move : Drag::reach;
        target_ = overlay.frame(hover.mark).position;
        grab_offset_ = work.mode == Mode::build ? overlay.point(hover.mark) - cursor() : Point{0};
    } else if (hover.ring) {
        drag_ = Drag::ring;
        ring_ = *hover.ring;
    } else if (hover.link != no_joint) {
        work.history.select(hover.link);
        drag_ = Drag::none;
    }
}

void Viewport::reach(Workspace& work, const Projection& projection, bool released) {
    if (cursor() == last_ && converged_ && !released) {
        return;
    }
    target_ = projection.unproject(cursor(), target_);
    const int joint = work.document().selected;
    const Solution solution = work.poser.reach(work.edit_pose("Drag an effector"), joint, target_, released);
    converged_ = solution.status != SolveStatus::out_of_iterations;
    if (!solution.refusal.empty()) {
        work.say(fmt::format("Nothing moves: {}.", solution.refusal), true);
    } else {
        work.say(solution.status == SolveStatus::out_of_reach ? "Out of reach."
                 : solution.status == SolveStatus::blocked    ? "Limits, pins or the fixed root are in the way."
                                                              : "");
    }
}

void Viewport::drag(Workspace& work, const SkeletonOverlay& overlay, const Projection& projection, bool released) {
    const int joint = work.document().selected;
    const bool on_nothing = drag_ == Drag::orbit || drag_ == Drag::pan;
    moved_ = moved_ || glm::distance(cursor(), drag_start_) > click_points;
    if (!moved_) {
        if (released && to_pin_ != no_joint && to_pin_ < work.document().skeleton().size()) {
            work.toggle_pin(to_pin_);
        } else if (released && on_nothing && work.adding_joints) {
            const int parent = joint == no_joint ? work.document().skeleton().size() - 1 : joint;
            const Vec3 depth_reference = parent == no_joint ? projection.centre() : overlay.frame(parent).position;
            const Vec3 place = place_for(work, projection, cursor(), depth_reference);
            work.add_link(parent, place, /*welded=*/ImGui::GetIO().KeyShift);
        } else if (released && on_nothing && !work.wave.is_open) { // A click may easily miss a link that is waving.
            work.history.select(no_joint);
        }
        return;
    }
    if (on_nothing) {
        drag_ == Drag::pan ? work.viewpoint.pan(cursor() - last_, projection.area())
                           : work.viewpoint.turn(cursor() - last_);
    } else if (joint == no_joint) { // An undo deleted the joint during the drag.
        drag_ = Drag::none;
    } else if (drag_ == Drag::reach && work.mode == Mode::pose) {
        reach(work, projection, released);
    } else if (drag_ == Drag::ring && cursor() != last_) {
        const JointValues values =
            Gizmo(work.document(), overlay, projection, joint).dragged(ring_, drag_start_, last_, cursor());
        work.poser.turn(work.edit_pose("Turn a joint"), joint, values);
    } else if (drag_ == Drag::move && cursor() != last_) {
        const Point at = cursor() + grab_offset_;
        target_ = ImGui::GetIO().KeyCtrl ? projection.unproject(at, target_) : place_for(work, projection, at, target_);
        // From the start, or a joint that is dragged across its neighbour would stick to it as a fork.
        move_joint(work.history.edit_from_gesture_start("Move a joint"), joint, target_, ImGui::GetIO().KeyShift);
    }
    last_ = cursor();
}

void Viewport::draw_motion(Workspace& work, const Pen& pen, const SkeletonOverlay& overlay,
                           const Projection& projection) {
    const Document& document = work.document();
    const std::vector<Keyframe>& keys = document.keyed().keys;
    const auto ghost = [&](const Keyframe& key, Ghost kind) {
        SkeletonOverlay(document, pose_at(document.clip(), document.skeleton(), key.frame), projection)
            .draw_ghost(pen, kind);
    };
    if (work.layers.ghosts && !work.playing) {
        const auto from_here = std::ranges::lower_bound(keys, document.frame, {}, &Keyframe::frame);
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
        while (!overlay.is_effector(tip) && link_end(document.skeleton(), tip) != tip) {
            tip = link_end(document.skeleton(), tip);
        }
        work.needs_another_frame |= motion_path_.update(document, tip);
        draw_motion_path(pen, projection, motion_path_, document.keyed());
    }
}

void Viewport::draw(Workspace& work, const Pose& pose, const Projection& projection, const Hover& hover) {
    const Pen pen(*ImGui::GetWindowDrawList());
    const Document& document = work.document();
    SkeletonOverlay overlay(document, pose, projection);
    if (work.wave.is_open) {
        overlay.tint(work.wave.wave(document).joints);
        work.needs_another_frame |= !work.wave.is_paused;
    } else if (work.mode == Mode::pose) {
        draw_motion(work, pen, overlay, projection);
    }
    if (work.layers.skeleton || work.mode == Mode::build) {
        overlay.draw(pen, work.layers, document.selected, hover.mark != no_joint ? hover.mark : hover.link);
    }
    if (drag_ == Drag::reach && moved_ && document.selected != no_joint) {
        pen.line(overlay.point(document.selected), projection.project(target_), faded(ink::text, 0.5));
        pen.circle(projection.project(target_), 13, ink::text, 1.5);
    } else if (work.mode == Mode::pose && !work.playing && !work.wave.is_open) {
        Gizmo(document, overlay, projection, document.selected).draw(pen, drag_ == Drag::ring ? ring_ : hover.ring);
    } else if (work.adding_joints && document.selected != no_joint && work.cursor == window::Cursor::cross) {
        pen.line(overlay.point(document.selected), cursor(), faded(ink::chosen, 0.5), 2);
    }
    draw_state(work, pen, projection.area());
    draw_axes(pen, projection, projection.area().corner + Point{projection.area().size.x - 52, 86});
    const bool has_balls = std::ranges::count(document.skeleton().joints(), JointKind::ball, &Joint::kind) > 0;
    draw_legend(pen, projection, has_balls || !projection.flat(),
                work.mode == Mode::pose && !work.wave.is_open && work.layers.ghosts && !document.keyed().keys.empty());
}

void Viewport::lay_out(Workspace& work, const Rect& area, Stage& stage) {
    if (std::exchange(work.wants_framing, false)) {
        work.viewpoint.frame(work.document(), area.size.x / area.size.y,
                             has_motion(work.document().clip()) ? 1.25 : posing_margin);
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
        const Projection projection(work.viewpoint, area);
        const SkeletonOverlay overlay(work.document(), shown_pose(work), projection);
        hover = drag_ == Drag::none ? hover_at(work, overlay, projection) : Hover{};
        give_hint(work, overlay, hover);
        if (ImGui::IsItemActivated()) {
            press(work, overlay, projection, hover);
        } else if (drag_ != Drag::none) {
            drag(work, overlay, projection, !ImGui::IsItemActive());
        }
    }
    drag_ = ImGui::IsItemActive() ? drag_ : Drag::none;

    const Projection projection(work.viewpoint, area);
    const Pose pose = shown_pose(work);
    const int selected = work.document().selected;
    const auto frame = work.mode == Mode::build ? std::nullopt : std::optional<double>(work.document().frame);
    stage.arrange(work.document(), pose, frame, work.viewpoint, projection,
                  work.layers.weights && selected != no_joint ? std::optional(selected) : std::nullopt);
    if (stage.list().items.empty()) {
        draw_grid(Pen(list), projection);
    }
    draw(work, pose, projection, hover);
    list.ChannelsMerge();
    ImGui::End();
}

} // namespace marionette::editor
