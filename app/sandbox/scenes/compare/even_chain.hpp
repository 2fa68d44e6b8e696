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

} // namespace marionette::sandbox::compare
