#pragma once

#include <marionette/retarget.hpp>

namespace marionette::ik {

using LimbParts = std::array<std::string_view, 3>;
inline constexpr LimbParts arm_parts{"UpperArm", "LowerArm", "Hand"};
inline constexpr LimbParts leg_parts{"UpperLeg", "LowerLeg", "Foot"};

/// `part`, prefixed by "left" for side 0 or "right" for side 1.
[[nodiscard]] std::string bone_name(std::size_t side, std::string_view part);

/// `bone` counts from the hand outward, and `digit` indexes `digit_names`.
[[nodiscard]] std::string finger_bone_name(std::size_t side, std::size_t digit, std::size_t bone);

/// `no_joint` if they are in different trees.
[[nodiscard]] int common_ancestor(const Skeleton& skeleton, int a, int b);

[[nodiscard]] inline bool has_legs(const BoneMap& bones) {
    return bones.contains("leftUpperLeg") && bones.contains("rightUpperLeg") && bones.contains("leftFoot");
}

/// How much taller a figure with legs would be if they were straight and upright, as they are not in every rest pose.
[[nodiscard]] double leg_slack(const RestingFigure& figure);

/// If the hands are skinned, an unskinned mesh that hangs from one is a prop, such as a sword.
[[nodiscard]] bool is_prop(const Model& model, const BoneMap& bones, const Part& part);

/// A warning that names each guessed bone's joint, or nothing if there is no guess.
[[nodiscard]] std::optional<std::string> describe_guesses(const Skeleton& skeleton, const RestingFigure& figure);

} // namespace marionette::ik
