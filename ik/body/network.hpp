// Small neural networks. Each runs on two sets of inputs at once, one the mirror image of the other.
#pragma once

#include "ik/solvers/vector/kernels.hpp"

#include <marionette/solver.hpp>

namespace marionette::ik {

template <std::size_t Count>
using Twins = std::array<std::array<float, Count>, 2>;

[[nodiscard]] inline const Kernels& network_kernels() {
    static const Kernels& fastest = kernels_for(InstructionSet::fastest);
    return fastest;
}

enum class Activation { none, smooth_relu };

/// A dense layer, as scripts/body_model/weights_file.py writes it. Its weights have 8 bits so that they stay in the
/// cache.
template <std::size_t Inputs, std::size_t Outputs>
struct Layer {
    static_assert(Outputs % 16 == 0);

    float scales[Outputs];
    float biases[Outputs];
    signed char weights[Inputs * Outputs];

    [[nodiscard]] Twins<Outputs> operator()(const Twins<Inputs>& inputs,
                                            Activation activation = Activation::none) const {
        Twins<Outputs> outputs;
        network_kernels().apply_layer({weights,
                                       scales,
                                       biases,
                                       Inputs,
                                       Outputs,
                                       {inputs[0].data(), inputs[1].data()},
                                       {outputs[0].data(), outputs[1].data()},
                                       activation == Activation::smooth_relu});
        return outputs;
    }
};

} // namespace marionette::ik
