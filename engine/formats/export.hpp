#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// What a writer makes of a model. A writer that can make nothing throws a Failure, with only the cause.
struct Export {
    std::string bytes;
    std::vector<std::pair<std::string, std::string>> companions; ///< The names and bytes of files that go beside it.
    std::vector<std::string> losses;                             ///< What the format cannot hold, for the user.

    /// Notes `what`, and the first few of the joints that it befell, if there are any.
    void lose(std::string_view what, const std::vector<std::string>& joints);

    /// Notes the model's meshes or clips, if it has any.
    void lose_meshes(const Model& model);
    void lose_clips(const Model& model);

    /// Notes a stated up axis other than Y, a stated unit other than the metre, and a humanoid table.
    void lose_conventions(const Model& model);
};

/// Whether any range or cone holds it back.
[[nodiscard]] bool is_limited(const Joint& joint);

/// The joints' names, changed where `Words` would not read one back, or would take a later word for one of `keywords`.
[[nodiscard]] std::vector<std::string> plain_names(const Skeleton& skeleton, std::span<const std::string_view> keywords,
                                                   Export& out);

/// Three numbers that read back exactly, with spaces between.
[[nodiscard]] std::string spaced(const Vec3& numbers);

/// For a clip of keyframes: a multiple of its rate at which straight lines between samples follow its curves, to well
/// within a thousandth of the skeleton's size.
[[nodiscard]] double faithful_rate(const Clip& clip, const Skeleton& skeleton);

/// `count` times, `interval` apart, from `start`. Throws if that is more than a file should hold.
[[nodiscard]] std::vector<double> frame_times(double start, double interval, double count, const Skeleton& skeleton);

} // namespace marionette::formats
