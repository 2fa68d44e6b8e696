// The workspace's commands for building branches, mirroring and the wave.
#include "app/editor/workspace.hpp"

#include "app/editor/document/forks.hpp"
#include "app/editor/document/mirror.hpp"
#include "app/editor/document/skeleton_edits.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

/// `report`, and a reminder if the edit has added joints that the mesh is not bound to.
std::string with_binding_note(const std::string& report, const Document& before, const Document& after) {
    const bool is_stale = !is_unbound(*after.shapes) && after.skeleton().size() > before.skeleton().size();
    return is_stale ? report + " Ctrl+B binds the mesh to the new joints." : report;
}

Result<Losses> losses_of(const Result<Mirrored>& mirrored) {
    return mirrored ? Result<Losses>(mirrored->losses) : mirrored.error();
}

} // namespace

bool Workspace::adds_hinges() const {
    return chose_hinges.value_or(viewpoint.is_front() && document().shapes->parts.empty());
}

void Workspace::add_link(int parent, const Vec3& place, bool welded) {
    // A hinge turns in the plane of a flat view.
    const Vec3 axis = viewpoint.flat ? viewpoint.toward_viewer() : Vec3{0, 0, 1};
    add_joint(history.edit("Add a joint"), parent, place, {adds_hinges() ? std::optional(axis) : std::nullopt, welded});
}

void Workspace::reparent_selected_joint(int parent, bool welded) {
    Document edited = document();
    const Result<Losses> outcome = set_parent(edited, edited.selected, parent, welded);
    std::string report;
    if (const int owner = edited.skeleton()[edited.selected].parent;
        outcome && owner != no_joint && edited.skeleton()[owner].name != document().skeleton()[parent].name) {
        report = fmt::format("Its link has a joint of its own, {}, at {}. Hold Shift as you choose to weld it instead.",
                             edited.skeleton()[owner].name, document().skeleton()[parent].name);
    }
    commit_edit("Change a joint's parent", edited, outcome, is_all_keyed(document()) ? report : "");
}

void Workspace::separate_selected_links() {
    Document edited = document();
    const Result<Losses> outcome = separate_links(edited, edited.selected);
    commit_edit("Separate links", edited, outcome,
                with_binding_note("Each link now has a joint of its own.", document(), edited));
}

void Workspace::mirror_selected_limb() {
    if (document().selected == no_joint) {
        say("Click a limb first, then mirror it.", true);
        return;
    }
    Document edited = document();
    const Result<Mirrored> mirrored =
        mode == Mode::build ? mirror_limb(edited, edited.selected) : mirror_limb_pose(edited, edited.selected);
    const std::string report = mirrored ? with_binding_note(mirrored->report, document(), edited) : "";
    const std::string_view name = mode == Mode::build ? "Mirror a limb" : "Mirror a limb's pose";
    if (mirrored && mode == Mode::pose) {
        edit_pose(name);
    }
    commit_edit(name, edited, losses_of(mirrored), report);
}

void Workspace::flip_pose() {
    constexpr std::string_view name = "Flip the pose";
    Document edited = document();
    const Result<Mirrored> flipped = editor::flip_pose(edited);
    if (flipped) {
        edit_pose(name);
    }
    commit_edit(name, edited, losses_of(flipped), flipped ? flipped->report : "");
}

void Workspace::toggle_wave() {
    if (wave.is_open) {
        wave.is_open = false;
    } else if (std::ranges::none_of(document().skeleton().joints(), can_wave)) {
        say("No joint can move yet. Add some in Build, then wave them.", true);
    } else {
        set_mode(Mode::pose);
        wave.is_open = true;
        wave.is_paused = false;
        wave.settings.slider_amplitude =
            std::min(wave.settings.slider_amplitude, 1 / viewpoint.stage_from_model.scale.x);
    }
}

void Workspace::bake_wave() {
    Document edited = document();
    if (const Status baked = wave.bake(edited); !baked) {
        say(baked.error().message, true);
        return;
    }
    say(fmt::format("Baked {} keys into the clip \"{}\". Space plays it, and U shows its curves.",
                    edited.keyed().keys.size(), edited.clip().name));
    history.edit("Bake a wave") = std::move(edited);
    wave.is_open = false;
    selected_keys.clear();
}

} // namespace marionette::editor
