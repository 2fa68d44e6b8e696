#pragma once

#include "app/editor/document/history.hpp"
#include "app/editor/document/poser.hpp"
#include "app/editor/view/sketch.hpp"
#include "engine/platform/status.hpp"
#include "engine/window/window_link.hpp"

namespace marionette::editor {

enum class Mode { pose, build };

/// One open document, how it is being looked at, and what the menus, keys and buttons do to it.
struct Workspace {
    explicit Workspace(Document opened);

    History history;
    Poser poser;
    Viewpoint viewpoint;
    Layers layers;
    Mode mode = Mode::pose;
    bool wants_framing = true;
    bool wants_binding = false;
    bool adding_joints = false;
    bool playing = false;
    bool looping = true;
    bool auto_key = false;
    bool showing_curves = false;
    std::set<int> chosen_keys; ///< By frame.

    std::string notice; ///< What just happened. It goes at the next click or key.
    bool notice_is_trouble = false;
    // The panels fill these anew in each frame.
    std::string_view hint;
    window::Cursor cursor = window::Cursor::arrow;
    bool has_more_to_do = false;

    [[nodiscard]] const Document& document() const { return history.document(); }
    void say(std::string text, bool trouble = false);
    void set_mode(Mode wanted);

    /// As History::edit, for a change of pose, which may be keyed by itself when the gesture ends.
    Document& edit_pose(std::string_view name);
    void end_gesture();

    void turn_selected(double radians);
    void choose_axis(int axis);
    void select_next(int by);
    void toggle_pin(int joint);
    void return_to_rest();
    void delete_selected_joint();
    void reparent_selected_joint(int parent);

    void seek(int frame);
    void step_clip(bool forward);
    void seek_key(bool forward);
    void toggle_playing();
    void play_on(double dt);
    void set_key();
    /// The chosen keys, or with none the one at the frame.
    [[nodiscard]] std::set<int> keys_meant() const;
    void delete_keys();
    void copy_keys();
    void paste_keys();
    [[nodiscard]] bool can_paste() const { return copied_for_ == document().rig; }
    void undo();
    void redo();

private:
    /// Takes a copy of the document as one edit, unless its `outcome` is an error.
    void adopt(std::string_view name, const Document& edited, const Status& outcome);
    bool key_into(Document& edited);

    std::string_view posing_; ///< The name of the pose edit under way.
    int axis_ = 2;            ///< That the keys turn a ball about.
    double clock_frames_ = 0;
    std::vector<Keyframe> copied_;
    std::shared_ptr<const Rig> copied_for_;
};

} // namespace marionette::editor
