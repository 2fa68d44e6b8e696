#pragma once

#include "app/sandbox/puppet.hpp"

#include <string_view>

namespace marionette {

enum class SceneKind : std::uint8_t { arms, chain, file };

/// As the command line spells the scenes that need no file, in the order of SceneKind.
inline constexpr std::array<std::string_view, 2> scene_names{"arms", "chain"};

/// The chain of the arms or chain scene, within reach of upright eyes at `eyes`, with its target well inside its reach.
/// With no count, it has the scene's own.
[[nodiscard]] Puppet stage_chain(SceneKind scene, std::optional<int> joints, const Rigid& eyes);

/// A file's skeleton at a handy size, in front of `eyes`. A lone limb bends to put its target well inside its reach.
[[nodiscard]] Puppet stage_skeleton(const Skeleton& skeleton, const Rigid& eyes);

} // namespace marionette
