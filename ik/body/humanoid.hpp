#pragma once

#include <marionette/retarget.hpp>

namespace marionette::ik {

/// "left" or "right" by side, and then `part`.
[[nodiscard]] std::string bone_name(std::size_t side, std::string_view part);

/// Of a digit's three bones from the hand outward, with digits in the order of `digit_names`.
[[nodiscard]] std::string finger_bone_name(std::size_t side, std::size_t digit, std::size_t bone);

// Each gives what it can find, right or wrong; find_humanoid checks it.

[[nodiscard]] BoneMap bones_by_name(const Skeleton& skeleton);
[[nodiscard]] BoneMap bones_by_shape(const Skeleton& skeleton, std::span<const Vec3> places);

} // namespace marionette::ik
