#pragma once

#include <marionette/control.hpp>

namespace marionette::ik {

/// These throw std::invalid_argument, with the cause.
void validate(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits);
/// One finite number for each of `joint_count` joints.
void validate_values(std::span<const double> values, std::size_t joint_count);

} // namespace marionette::ik
