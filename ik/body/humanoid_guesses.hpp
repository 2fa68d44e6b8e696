#pragma once

#include "ik/body/humanoid.hpp"

namespace marionette {

// Each gives what it can find, right or wrong; find_humanoid checks it.

[[nodiscard]] BoneMap bones_by_name(const Skeleton& skeleton);
[[nodiscard]] BoneMap bones_by_shape(const Skeleton& skeleton, std::span<const Vec3> places);

} // namespace marionette
