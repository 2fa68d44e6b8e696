// What the writers share, and the writer of each format, which is defined in its format's folder.
#pragma once

#include <marionette/model.hpp>

#include <functional>

namespace marionette::formats {

/// A writer's output. A writer that cannot produce any throws a Failure, with only the cause.
struct Export {
    std::string bytes;
    std::vector<std::pair<std::string, std::string>> sidecar_files; ///< The names and bytes of files that go beside it.
    std::vector<std::string> losses;                                ///< What the format cannot hold, for the user.

    /// Records the loss `what` with the first few affected joints. Does nothing if `joints` is empty.
    void note_loss(std::string_view what, const std::vector<std::string>& joints);

    /// Records that the format holds none of these kinds of thing, of those that the model has.
    void note_lost_kinds(std::initializer_list<std::pair<std::string_view, bool>> kinds_and_whether);

    /// Records the loss of the model's meshes or clips, if it has any.
    void note_lost_meshes(const Model& model);
    void note_lost_clips(const Model& model);

    /// Records the loss of an up axis other than Y and of a unit other than the metre.
    void note_lost_conventions(const Model& model);

    /// Records the loss of a humanoid table, of morphs, and of each kind of thing in Model::vrm.
    void note_lost_avatar(const Model& model);
};

/// Whether the joint has any range or cone limit.
[[nodiscard]] bool is_limited(const Joint& joint);

/// The joints' names, changed where `Words` would not read one back, or would take a later word for one of `keywords`.
[[nodiscard]] std::vector<std::string> sanitised_names(const Skeleton& skeleton,
                                                       std::span<const std::string_view> keywords, Export& out);

/// Three numbers that read back exactly, with spaces between.
[[nodiscard]] std::string space_separated(const Vec3& numbers);

/// For a clip of keyframes: a multiple of its rate at which straight lines between samples follow its curves, to well
/// within a thousandth of the skeleton's size. If that would take too many samples, it records the loss. A clip with a
/// key on nearly every frame keeps its own rate, as its keys are samples already.
[[nodiscard]] double sampling_rate(const Clip& clip, const Skeleton& skeleton, Export& out);

/// `count` times, `interval` apart, from `start`. Throws if that is more than a file should hold.
[[nodiscard]] std::vector<double> frame_times(double start, double interval, double count, const Skeleton& skeleton);

/// The skeleton and its first clip, or one frame at rest. Joint positions are kept, even if the source is scaled.
[[nodiscard]] Export write_bvh(const Model& model);

/// The editor's `.marionette` JSON, which loses nothing that is drawn or played.
[[nodiscard]] Export write_document(const Model& model);

using ByteSink = std::function<void(std::string_view)>;

/// The same bytes, a piece at a time. It may throw after some are passed on. The parts and textures are those of
/// `shapes`, which may be `model` itself, so that a caller that keeps them apart need not copy them.
void stream_document(const Model& model, const Model& shapes, const ByteSink& sink);

/// One file, with its buffer and images inside. The kinds and limits of joints go in their nodes' `extras`, and
/// Model::vrm in the extensions of VRM 1.0.
[[nodiscard]] Export write_gltf(const Model& model, bool binary);

/// The parts at rest, each as an object. Colours and textures go in files whose names start with `stem`.
[[nodiscard]] Export write_obj(const Model& model, std::string stem);

/// The skeleton at rest, with the limits that three Euler ranges can state.
[[nodiscard]] Export write_skel(const Model& model);

/// The skeleton at rest, by the positions of its links.
[[nodiscard]] Export write_xml(const Model& model);

} // namespace marionette::formats
