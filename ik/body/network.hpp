#pragma once

#include <array>

namespace marionette::ik {

using NetworkInputs = std::array<float, 43>;
using NetworkOutputs = std::array<float, 9>;

/// A perceptron with 64 hidden units, trained by scripts/fit_body.py. estimate.cpp defines the inputs and outputs.
[[nodiscard]] NetworkOutputs run_network(const NetworkInputs& inputs);

} // namespace marionette::ik
