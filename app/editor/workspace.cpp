#include "app/editor/workspace.hpp"

#include "app/editor/document/convert_to_keys.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/skeleton_edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::editor {

Workspace::Workspace(Document opened) : history(std::move(opened)) {
    viewpoint.flat = is_planar(document().skeleton());
    adding_joints = document().skeleton().size() == 0;
    mode = adding_joints ? Mode::build : Mode::pose;
    for (const std::shared_ptr<const Clip>& clip : document().clips) {
        if (length_in_frames(*clip) > Keyframes::last_frame) {
            say(fmt::format("The timeline shows only the first 1,000,000 frames of {}. All of it is saved.",
                            clip->name),
                true);
        }
    }
}

void Workspace::say(std::string text, bool is_error) {
    notice = std::move(text);
    notice_is_error = is_error;
}

void Workspace::set_mode(Mode wanted) {
    layers.weights = layers.weights && wanted == mode; // Only build mode has the checkbox to turn it off.
    mode = wanted;
    wave.is_open = wave.is_open && mode == Mode::pose;
    playing = false;
    adding_joints = mode == Mode::build && document().skeleton().size() == 0;
    if (mode == Mode::pose && !document().shapes->parts.empty() && is_unbound(*document().shapes)) {
        say("The mesh will not move until it is bound to the skeleton. Ctrl+B binds it.", true);
    }
}

Document& Workspace::edit_pose(std::string_view name) {
    if (posing_ != name) {
        poser.record_pins(document());
    }
    playing = false;
    posing_ = name;
    return history.edit(name);
}

void Workspace::end_gesture() {
    if (auto_key && !posing_.empty() && history.is_editing()) {
        commit_key(posing_, /*announce=*/false);
    }
    posing_ = {};
    history.finish_edit();
}

void Workspace::turn_selected(double radians) {
    const int index = document().selected;
    if (index == no_joint || mode != Mode::pose) {
        return;
    }
    const Joint& joint = document().skeleton()[index];
    if (joint.kind == JointKind::fixed || joint.mimic) {
        say(fmt::format("{} does not turn by itself. Click a link to select its joint.", joint.name));
        return;
    }
    JointValues values = document().values[index];
    const int slot = joint.kind == JointKind::free ? 3 + axis_ : joint.kind == JointKind::ball ? axis_ : 0;
    values[slot] += joint.kind == JointKind::slider ? radians / 8 / viewpoint.stage_from_model.scale.x : radians;
    poser.turn(edit_pose("Turn a joint"), index, values);
}

void Workspace::choose_axis(int axis) {
    if (wave.is_open) {
        wave.settings.axis = axis;
        return;
    }
    axis_ = axis;
    say(fmt::format("A and D now turn a ball joint about {}.", "XYZ"[axis]));
}

void Workspace::select_next(int by) {
    if (const int count = document().skeleton().size(); count > 0) {
        const int from = document().selected == no_joint && by < 0 ? 0 : document().selected;
        history.select((from + by + count) % count);
    }
}

void Workspace::toggle_pin(int joint) {
    if (joint == no_joint) {
        say("Click an end effector first, then pin it.");
    } else if (document().pins.contains(joint)) {
        history.edit("Unpin a joint").pins.erase(joint);
    } else {
        history.edit("Pin a joint").pins.insert(joint);
    }
}

void Workspace::return_to_rest() {
    Document& edited = edit_pose("Return to the rest pose");
    edited.pose = rest_pose(edited.skeleton());
    edited.values = rest_values(edited.skeleton());
    edited.unkeyed = true;
}

void Workspace::delete_selected_joint() {
    if (const int joint = document().selected; joint != no_joint) {
        Document edited = document();
        commit_edit("Delete a joint", edited, delete_joint(edited, joint));
    }
}

void Workspace::commit_edit(std::string_view name, const Document& edited, const Result<Losses>& outcome,
                            std::string_view report) {
    if (!outcome) {
        say(outcome.error().message, true);
        return;
    }
    if (!outcome->empty()) {
        say(fmt::format("{} Ctrl+Z undoes this.", fmt::join(*outcome, " ")), true);
    } else if (report.empty() && is_all_keyed(edited) && !is_all_keyed(document())) {
        say("Its imported clips now have a key on every frame. Ctrl+Z undoes this.");
    } else {
        say(std::string(report));
    }
    history.edit(name) = edited;
}

void Workspace::step_clip(bool forward) {
    if (const std::size_t count = document().clips.size(); count > 1) {
        history.switch_clip((document().clip_index + (forward ? 1 : count - 1)) % count);
        selected_keys.clear();
    }
}

void Workspace::seek(int frame) {
    const bool loses_pose = document().unkeyed && has_motion(document().clip()) && frame != document().frame;
    history.seek(frame);
    clock_frames_ = 0;
    selected_keys.clear();
    if (loses_pose && !document().unkeyed) {
        say(history.redo_name().empty() ? "That pose was not keyed. Ctrl+Z brings it back."
                                        : "That pose was not keyed.");
    }
}

void Workspace::seek_key(bool forward) {
    int best = document().frame;
    for (const Keyframe& key : document().keyed().keys) {
        if (forward ? key.frame > document().frame && best == document().frame : key.frame < document().frame) {
            best = key.frame;
        }
    }
    playing = false;
    seek(best);
}

void Workspace::toggle_playing() {
    if (wave.is_open) {
        wave.is_paused = !wave.is_paused;
        return;
    }
    const int last = last_frame_of(document().clip());
    playing = !playing && mode == Mode::pose && last > 0;
    if (last == 0) {
        say("There is nothing to play yet. Key a pose with K, go to a later frame, and key another.");
    } else if (playing && document().frame >= last) {
        seek(0);
    }
}

void Workspace::advance_playback(double dt) {
    wave.advance(dt);
    if (!playing) {
        return;
    }
    const int last = last_frame_of(document().clip());
    const double frames = clock_frames_ + dt * document().keyed().rate;
    const int next = document().frame + static_cast<int>(frames);
    // A clip that ends as it starts would show that pose twice in each loop.
    const std::vector<Keyframe>& keys = document().keyed().keys;
    const bool is_cycle = keys.size() > 2 && keys.front().frame == 0 && keys.back().frame == last &&
                          keys.front().pose->values == keys.back().pose->values;
    seek(looping ? next % (is_cycle ? last : last + 1) : std::min(next, last));
    clock_frames_ = frames - std::floor(frames);
    playing = last > 0 && (looping || next < last);
}

void Workspace::commit_key(std::string_view name, bool announce) {
    Document edited = document();
    const Result<Losses> converted = is_keyed(edited.clip()) ? Losses() : convert_to_keys(edited);
    if (converted) {
        key_current_pose(edited);
    }
    const std::string report =
        fmt::format("Keyed frame {}.{}", edited.frame,
                    edited.keyed().keys.size() == 1 ? " Now click a later frame, pose, and key again." : "");
    if (announce || !converted || !converted->empty()) {
        commit_edit(name, edited, converted, report);
    } else {
        history.edit(name) = edited;
    }
}

void Workspace::set_key() {
    if (wave.is_open) {
        bake_wave();
    } else if (mode == Mode::pose && document().skeleton().size() > 0) {
        commit_key("Set a key", /*announce=*/true);
        selected_keys.clear();
    }
}

void Workspace::convert_clip() {
    Document edited = document();
    commit_edit("Convert to keys", edited, convert_to_keys(edited), "This clip now has a key on every frame.");
}

void Workspace::change_rate(double rate) {
    Document edited = document();
    commit_edit("Set the frame rate", edited, set_rate(edited, rate));
}

std::set<int> Workspace::selected_or_current_keys() const {
    std::set<int> frames = selected_keys.empty() ? std::set{document().frame} : selected_keys;
    std::erase_if(frames, [&](int frame) { return !document().keyed().find(frame); });
    return frames;
}

void Workspace::delete_keys() {
    if (const std::set<int> frames = selected_or_current_keys(); !frames.empty()) {
        set_keys(history.edit("Delete keys"), without(document().keyed(), frames));
        selected_keys.clear();
    }
}

void Workspace::copy_keys() {
    const std::set<int> frames = selected_or_current_keys();
    copied_.clear();
    for (const int frame : frames) {
        copied_.push_back({frame - *frames.begin(), document().keyed().keys[*document().keyed().find(frame)].pose});
    }
    if (copied_.empty()) {
        copied_.push_back({0, std::make_shared<const KeyPose>(KeyPose{document().values})});
    }
    copied_for_ = document().rig;
    say(fmt::format("Copied {}. Go to a frame and press Ctrl+V.",
                    frames.size() > 1 ? fmt::format("{} keys", frames.size()) : "the pose"));
}

void Workspace::paste_keys() {
    if (!can_paste() || mode != Mode::pose) {
        return;
    }
    Document edited = document();
    const Status pasted =
        is_keyed(edited.clip()) ? editor::paste_keys(edited, copied_) : Error{"Convert this clip to keys first."};
    if (pasted) {
        history.edit("Paste keys") = edited;
    } else {
        say(pasted.error().message, true);
    }
}

void Workspace::undo() {
    say(!history.undo_name().empty()  ? fmt::format("Undone: {}.", history.undo_name())
        : history.has_dropped_steps() ? "Undo goes no further back: older steps were dropped to save memory."
                                      : "There is nothing to undo.");
    history.undo();
    playing = false;
    selected_keys.clear();
}

void Workspace::redo() {
    say(history.redo_name().empty() ? "There is nothing to redo." : fmt::format("Redone: {}.", history.redo_name()));
    history.redo();
    playing = false;
    selected_keys.clear();
}

} // namespace marionette::editor
