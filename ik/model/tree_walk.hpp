#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// Each joint's children, in the skeleton's order.
[[nodiscard]] std::vector<std::vector<int>> children_of(const Skeleton& skeleton);

struct WalkStep {
    int joint;
    int depth;
    bool leaves; ///< False on entering the joint, before its children; true on leaving it, after them.

    /// Two spaces a level, up to a limit: a long chain would otherwise print mostly spaces.
    [[nodiscard]] std::string indent() const { return std::string(2 * std::min(depth, deepest_indent), ' '); }
    static constexpr int deepest_indent = 32;
};

/// Depth first, without recursion.
[[nodiscard]] std::vector<WalkStep> walk_tree(const Skeleton& skeleton);

/// Adds a fixed joint `NAME_end` for each of `tips`, of which only the parent and the origin are read.
void add_tips(Skeleton& skeleton, std::span<const Joint> tips);

/// For each joint, whether it is a tip as `add_tips` makes them, and is its parent's only child.
[[nodiscard]] std::vector<bool> find_tips(const Skeleton& skeleton);

} // namespace marionette::ik
