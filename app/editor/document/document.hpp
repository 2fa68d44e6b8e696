#pragma once

#include <marionette/model.hpp>

#include <set>

namespace marionette::editor {

struct Rig {
    Skeleton skeleton;
    std::vector<int> joint_map; ///< For each joint of the bind skeleton, the current joint that moves its vertices.
    std::set<int> deleted;      ///< Joints of the bind skeleton, whose vertices another joint has taken over.
};

/// Everything being edited. Its large parts are shared and immutable, so a copy is a cheap undo step.
struct Document {
    /// Meshes, weights and file conventions, with the bind skeleton. Editing the skeleton leaves them unchanged.
    std::shared_ptr<const Model> shapes;
    std::shared_ptr<const Rig> rig;
    std::vector<std::shared_ptr<const Clip>> clips; ///< At least one.
    std::size_t clip_index = 0;
    int frame = 0;

    Pose pose;                       ///< As shown.
    std::vector<JointValues> values; ///< The joint values of `pose`.
    bool unkeyed = false;            ///< The pose was edited after it was last sampled from the clip.

    int selected = no_joint;
    std::set<int> pins;

    [[nodiscard]] const Skeleton& skeleton() const { return rig->skeleton; }
    [[nodiscard]] const Clip& clip() const { return *clips[clip_index]; }
    [[nodiscard]] const Keyframes& keyed() const { return clip().keyed; }
};

/// What an edit could not keep, each as a sentence for the user.
using Losses = std::set<std::string>;

[[nodiscard]] Document document_of(Model model);

/// The model to save. Clips with no motion are left out, unless `keep_empty_clips`.
[[nodiscard]] Model model_of(const Document& document, bool keep_empty_clips = true);

/// `model_of` without its parts and textures, if those are just the ones in `shapes`, which then need no copy.
[[nodiscard]] std::optional<Model> model_beside_shapes(const Document& document);

/// Replaces the meshes with ones that are bound to the current skeleton. Clips go on playing morphs of the same names.
void set_shapes(Document& document, Model shapes);

/// For each joint of the bind skeleton, its rest frame relative to the current joint that moves its vertices.
[[nodiscard]] std::vector<glm::dmat4> bind_offsets(const Document& document);

/// Whether no joint moves any of the meshes.
[[nodiscard]] bool is_unbound(const Model& shapes);

/// Whether every clip is in keyframes.
[[nodiscard]] bool is_all_keyed(const Document& document);

/// Whether every joint lies in one plane perpendicular to Z, and moves within it.
[[nodiscard]] bool is_planar(const Skeleton& skeleton);

[[nodiscard]] inline bool has_motion(const Clip& clip) {
    return !is_keyed(clip) || !clip.keyed.keys.empty();
}

/// Whether it moves any joint or any morph.
[[nodiscard]] inline bool shows_change(const Clip& clip) {
    return has_motion(clip) || !clip.morphs.empty();
}

/// The clip's length, to the nearest frame. An imported clip may go on past the timeline's last frame.
[[nodiscard]] double length_in_frames(const Clip& clip);

/// The clip's last frame on the timeline.
[[nodiscard]] int last_frame_of(const Clip& clip);

[[nodiscard]] Pose pose_at(const Clip& clip, const Skeleton& skeleton, double frame);

/// Samples the clip into the pose, at the document's frame.
void sample_clip(Document& document);

/// Poses one joint, within its limits.
void set_values(Document& document, int joint, const JointValues& values);

/// Poses every joint. Angles are unwrapped to stay near their previous values.
void set_pose(Document& document, const Pose& pose);

} // namespace marionette::editor
