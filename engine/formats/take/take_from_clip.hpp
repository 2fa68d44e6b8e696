#pragma once

#include "engine/formats/take/take.hpp"

#include <marionette/model.hpp>

namespace marionette::formats {

enum class ClipUse : std::uint8_t {
    as_take,    ///< It starts above the origin facing -Z, with a level gaze, and without a T-pose before its motion.
    as_captured ///< It keeps its place, its gaze and all its frames.
};

/// What a headset, two controllers and all the trackers would have seen of the person in a clip, with that person's
/// true joints and measures. It is in metres whatever the clip's units, and on the floor. The error gives only the
/// cause, and so do the take's warnings. `model.humanoid` overrides the bones that are found.
Result<Take> take_from_clip(const Model& model, const Clip& clip, ClipUse use = ClipUse::as_take);

/// Whichever of the usual units gives an arm of a believable length, or else any that does.
[[nodiscard]] double guess_metres_per_unit(double arm_length);

} // namespace marionette::formats
