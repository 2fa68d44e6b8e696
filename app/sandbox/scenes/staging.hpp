#pragma once

#include "app/sandbox/puppet.hpp"

namespace marionette {

enum class ChainPlace : std::uint8_t { aside, ahead };

/// Our chain, within reach of upright eyes at `eyes`, with its target well inside its reach.
/// With no count, it has 4 joints aside and 8 ahead.
[[nodiscard]] Puppet stage_chain(ChainPlace place, std::optional<int> joints, const Rigid& eyes);

/// A file's skeleton at a handy size, in front of `eyes`. A lone limb bends to put its target well inside its reach.
[[nodiscard]] Puppet stage_skeleton(const Skeleton& skeleton, const Rigid& eyes);

} // namespace marionette
