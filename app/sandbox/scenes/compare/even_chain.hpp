#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::sandbox::compare {

/// In metres, whatever the number of joints. Straight up, it still fits in the window.
inline constexpr double chain_length = 0.4;

/// Each joint's frame and then the tip's, in the stand's space. A bone runs from its frame along +Y.
using Frames = std::vector<Transform>;

/// Ball joints with equal bones that stand up along +Y, and a fixed tip.
[[nodiscard]] Skeleton make_even_chain(int joints);

[[nodiscard]] Frames frames_of(const Skeleton& chain, const Pose& pose);

/// The analytic solver bends only the root and this joint, which makes two bones of any chain.
[[nodiscard]] inline int elbow_of(const Skeleton& chain) {
    return chain.size() / 2;
}

/// Whether every joint is on the line from the root to the target, so that no small turn brings the tip nearer.
[[nodiscard]] bool is_in_line(const Frames& frames, const Vec3& target);

/// If the target is in the plane that faces the user and the chain has left it, swivels the chain back about the line
/// to the target. A straight chain may bend any way about that line, and a bend toward the user cannot be seen.
void swivel_into_view(const Skeleton& chain, const Vec3& target, Pose& pose);

} // namespace marionette::sandbox::compare
