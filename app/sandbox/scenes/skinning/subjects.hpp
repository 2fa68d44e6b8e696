// The built-in subjects, and the gestures that they perform.
#pragma once

#include <marionette/model.hpp>

#include <cstdint>

namespace marionette::sandbox::skinning {

/// Two bones inside a striped cylinder, which shows every twist. It is not bound yet.
[[nodiscard]] Model make_cylinder();

/// Our right arm with its nails, not bound yet. Throws a Failure if an asset cannot be read.
[[nodiscard]] Model load_arm(const std::filesystem::path& assets);

/// Twist and bend are for the cylinder, and the next three for the arm. `clip` is a file's own first motion.
enum class Gesture : std::uint8_t { none, twist, bend, wave, fist, count, clip };

/// Puts the skeleton of the cylinder or of the arm `seconds` into a gesture, which repeats for ever.
void perform(Gesture gesture, double seconds, const Skeleton& skeleton, Pose& pose);

} // namespace marionette::sandbox::skinning
