#pragma once

#include <marionette/skeleton.hpp>

#include <cstdint>

namespace marionette::sandbox::skinning {

/// Twist and bend are for the cylinder, and the next three for the arm. `clip` is a file's own first motion.
enum class Gesture : std::uint8_t { none, twist, bend, wave, fist, count, clip };

/// Puts the skeleton of the cylinder or of the arm `seconds` into a gesture, which repeats for ever.
void perform(Gesture gesture, double seconds, const Skeleton& skeleton, Pose& pose);

} // namespace marionette::sandbox::skinning
