#pragma once

#include "app/editor/document/history.hpp"
#include "app/editor/document/poser.hpp"
#include "app/editor/document/wave_tool.hpp"
#include "app/editor/view/sketch.hpp"
#include "engine/window/window_link.hpp"

namespace marionette::editor {

enum class Mode { pose, build };

/// The open document, its view state, and the commands that menus, keys and buttons apply to it.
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
    std::set<int> selected_keys;      ///< By frame.
    std::optional<bool> chose_hinges; ///< For new joints, in place of balls. Until then, the view decides.
    WaveTool wave;

    std::string notice; ///< A status message, cleared by the next click or key.
    bool notice_is_error = false;
    // The panels set these every frame.
    std::string_view hint;
    window::Cursor cursor = window::Cursor::arrow;
    bool needs_another_frame = false;

    [[nodiscard]] const Document& document() const { return history.document(); }
    void say(std::string text, bool is_error = false);
    void set_mode(Mode wanted);

    /// History::edit for a change of pose. With `auto_key`, the pose is keyed when the gesture ends.
    Document& edit_pose(std::string_view name);
    void end_gesture();

    void turn_selected(double radians);
    void choose_axis(int axis);
    void select_next(int by);
    void toggle_pin(int joint);
    void return_to_rest();
    void delete_selected_joint();

    [[nodiscard]] bool adds_hinges() const;
    void add_link(int parent, const Vec3& place, bool welded);
    void reparent_selected_joint(int parent, bool welded);
    void separate_selected_links();
    /// Mirrors its joints in build mode, and its pose in pose mode.
    void mirror_selected_limb();
    void flip_pose();
    void toggle_wave();
    void bake_wave();

    void seek(int frame);
    void step_clip(bool forward);
    void seek_key(bool forward);
    void toggle_playing();
    void advance_playback(double dt);
    /// While the wave is open, it bakes that.
    void set_key();
    /// The selected keys, or if there are none, the key at the current frame.
    [[nodiscard]] std::set<int> selected_or_current_keys() const;
    void delete_keys();
    void copy_keys();
    void paste_keys();
    void convert_clip();
    void change_rate(double rate);
    [[nodiscard]] bool can_paste() const { return copied_for_ == document().rig; }
    void undo();
    void redo();

private:
    /// Commits an edited copy of the document as one undo step, unless `outcome` is an error. Says what was lost.
    void commit_edit(std::string_view name, const Document& edited, const Result<Losses>& outcome,
                     std::string_view report = {});
    /// Keys the pose as part of the undo step `name`.
    void commit_key(std::string_view name, bool announce);

    std::string_view posing_; ///< The name of the pose edit under way.
    int axis_ = 2;            ///< The axis about which A and D rotate a ball.
    double clock_frames_ = 0;
    std::vector<Keyframe> copied_;
    std::shared_ptr<const Rig> copied_for_;
};

} // namespace marionette::editor
