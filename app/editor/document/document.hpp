#pragma once

#include <marionette/model.hpp>

#include <set>

namespace marionette::editor {

struct Rig {
    Skeleton skeleton;
    std::vector<int> carriers; ///< For each joint that the meshes were made for, the one that moves its share now.
};

/// All that is being edited. Its large parts are shared and never changed, so a copy is a cheap step of undo.
struct Document {
    /// Meshes, weights and conventions, with the skeleton as it was when they were made. They stay put as it is edited.
    std::shared_ptr<const Model> shapes;
    std::shared_ptr<const Rig> rig;
    std::vector<std::shared_ptr<const Clip>> clips; ///< At least one.
    std::size_t clip_index = 0;
    int frame = 0;

    Pose pose;                       ///< As shown.
    std::vector<JointValues> values; ///< Of `pose`.
    bool unkeyed = false;            ///< Posed since the clip last decided the pose.

    int selected = no_joint;
    std::set<int> pins;

    [[nodiscard]] const Skeleton& skeleton() const { return rig->skeleton; }
    [[nodiscard]] const Clip& clip() const { return *clips[clip_index]; }
    [[nodiscard]] const Keyframes& keyed() const { return clip().keyed; }
};

[[nodiscard]] Document document_of(Model model);

/// What a file gets. Clips with no motion are left out, unless `keep_empty_clips`.
[[nodiscard]] Model model_of(const Document& document, bool keep_empty_clips = true);

/// Takes these meshes, which were made for the skeleton as it is now.
void set_shapes(Document& document, Model shapes);

/// For each joint that the meshes were made for, its frame in its carrier's.
[[nodiscard]] std::vector<glm::dmat4> carried_frames(const Document& document);

/// Whether no joint moves any of the meshes.
[[nodiscard]] bool is_unbound(const Model& shapes);

/// Whether every clip is in keyframes.
[[nodiscard]] bool is_all_keyed(const Document& document);

/// Whether every joint lies in one plane across Z, and moves within it.
[[nodiscard]] bool is_planar(const Skeleton& skeleton);

[[nodiscard]] inline bool has_motion(const Clip& clip) {
    return !is_keyed(clip) || !clip.keyed.keys.empty();
}

[[nodiscard]] int last_frame_of(const Clip& clip);

[[nodiscard]] Pose pose_at(const Clip& clip, const Skeleton& skeleton, double frame);

/// Takes the pose that the clip has at the document's frame.
void follow_clip(Document& document);

/// Poses one joint, within its limits.
void set_values(Document& document, int joint, const JointValues& values);

/// Poses every joint, and counts angles on from where they were.
void set_pose(Document& document, const Pose& pose);

} // namespace marionette::editor
