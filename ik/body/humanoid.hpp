#pragma once

#include "ik/skeleton/skeleton.hpp"

namespace marionette {

/// Joints by the bone names of VRM 1.0, such as "hips" and "leftUpperArm".
using BoneMap = std::map<std::string, int, std::less<>>;

/// "left" or "right" by side, and then `part`.
[[nodiscard]] std::string bone_name(std::size_t side, std::string_view part);

/// Of a digit's three bones from the hand outward, with digits in the order of `digit_names`.
[[nodiscard]] std::string finger_bone_name(std::size_t side, std::size_t digit, std::size_t bone);

/// Every name that means something here.
[[nodiscard]] std::vector<std::string> bone_names();

/// `known`, filled in from the joints' names (Mixamo, Blender, Unreal and their like), and then from the tree's shape.
/// `places` are the joints' at rest, with +Y up.
[[nodiscard]] BoneMap find_humanoid(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known = {});

/// The bones that a figure cannot do without and that are missing, or are not below the bone they should hang from.
/// One with all else may have no legs.
[[nodiscard]] std::vector<std::string> missing_bones(const Skeleton& skeleton, const BoneMap& bones);

[[nodiscard]] bool is_below(const Skeleton& skeleton, int joint, int ancestor);

} // namespace marionette
