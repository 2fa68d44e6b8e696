#include "ik/body/network.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

constexpr std::size_t hidden_count = 64;

/// Each layer has a row for each of its inputs, and then its biases.
constexpr float weights[] = {
#include "ik/body/fitted_weights.inc"
};
constexpr std::size_t second_layer = (NetworkInputs().size() + 1) * hidden_count;
static_assert(std::size(weights) == second_layer + (hidden_count + 1) * NetworkOutputs().size());

template <std::size_t Outputs, std::size_t Inputs>
std::array<float, Outputs> apply(const float* layer, const std::array<float, Inputs>& inputs) {
    std::array<float, Outputs> sums{};
    std::copy_n(layer + Inputs * Outputs, Outputs, sums.begin());
    for (std::size_t in = 0; in < Inputs; ++in) {
        for (std::size_t out = 0; out < Outputs; ++out) {
            sums[out] += inputs[in] * layer[in * Outputs + out];
        }
    }
    return sums;
}

} // namespace

NetworkOutputs run_network(const NetworkInputs& inputs) {
    std::array<float, hidden_count> hidden = apply<hidden_count>(weights, inputs);
    for (float& sum : hidden) {
        sum *= (1 + sum / (1 + std::abs(sum))) / 2; // A smooth ReLU.
    }
    return apply<NetworkOutputs().size()>(weights + second_layer, hidden);
}

} // namespace marionette::ik
