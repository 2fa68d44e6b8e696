#pragma once

#include <array>

namespace marionette::ik {

using NetworkInputs = std::array<float, 43>;
using NetworkOutputs = std::array<float, 9>;

/// One hidden layer of 64 units, which scripts/fit_body.py fits. estimate.cpp says what the numbers mean.
[[nodiscard]] NetworkOutputs run_network(const NetworkInputs& inputs);

} // namespace marionette::ik
