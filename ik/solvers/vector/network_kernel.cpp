// The layers of the neural networks in ik/body.
#include "ik/solvers/vector/builds.hpp"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

#ifdef __AVX2__

template <std::size_t Vectors>
void apply_to_columns(const LayerTask& task, std::size_t first) {
    __m256 sums[2][Vectors]{};
    const signed char* weights = task.weights + first;
    for (std::size_t row = 0; row < task.rows; ++row, weights += task.columns) {
        const __m256 inputs[2]{_mm256_set1_ps(task.inputs[0][row]), _mm256_set1_ps(task.inputs[1][row])};
        for (std::size_t i = 0; i < Vectors; ++i) {
            const __m256 eight = _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_loadu_si64(weights + 8 * i)));
            sums[0][i] += inputs[0] * eight;
            sums[1][i] += inputs[1] * eight;
        }
    }
    for (std::size_t twin = 0; twin < 2; ++twin) {
        for (std::size_t i = 0; i < Vectors; ++i) {
            const std::size_t at = first + 8 * i;
            _mm256_storeu_ps(task.outputs[twin] + at,
                             sums[twin][i] * _mm256_loadu_ps(task.scales + at) + _mm256_loadu_ps(task.biases + at));
        }
    }
}

#else

template <std::size_t Vectors>
void apply_to_columns(const LayerTask& task, std::size_t first) {
    float sums[2][8 * Vectors]{};
    const signed char* weights = task.weights + first;
    for (std::size_t row = 0; row < task.rows; ++row, weights += task.columns) {
        for (std::size_t i = 0; i < 8 * Vectors; ++i) {
            sums[0][i] += task.inputs[0][row] * static_cast<float>(weights[i]);
            sums[1][i] += task.inputs[1][row] * static_cast<float>(weights[i]);
        }
    }
    for (std::size_t twin = 0; twin < 2; ++twin) {
        for (std::size_t i = 0; i < 8 * Vectors; ++i) {
            task.outputs[twin][first + i] = sums[twin][i] * task.scales[first + i] + task.biases[first + i];
        }
    }
}

#endif

/// Lambert's continued fraction, to within 1e-4.
float fast_tanh(float value) {
    const float x = 0.5F * (__builtin_fabsf(value + 4.97F) - __builtin_fabsf(value - 4.97F)); // A clamp with no branch.
    const float xx = x * x;
    return x * (135135 + xx * (17325 + xx * (378 + xx))) / (135135 + xx * (62370 + xx * (3150 + xx * 28)));
}

float sigmoid(float value) {
    return 0.5F + 0.5F * fast_tanh(0.5F * value);
}

} // namespace

void apply_layer(const LayerTask& task) {
    // Drawing a frame empties the cache, and the processor cannot foresee reads that go down the columns.
    constexpr std::size_t cache_line = 64;
    for (std::size_t byte = 0; byte < task.rows * task.columns; byte += cache_line) {
        __builtin_prefetch(task.weights + byte, 0, 2);
    }
    std::size_t first = 0;
    for (; first + 32 <= task.columns; first += 32) {
        apply_to_columns<4>(task, first);
    }
    if (first < task.columns) {
        apply_to_columns<2>(task, first);
    }
    if (task.is_rectified) {
        for (float* const sums : task.outputs) {
            for (std::size_t i = 0; i < task.columns; ++i) {
                sums[i] *= 0.5F + 0.5F * sums[i] / (1 + __builtin_fabsf(sums[i]));
            }
        }
    }
}

void update_memory(const float* from_input, const float* from_memory, float* memory, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float reset = sigmoid(from_input[i] + from_memory[i]);
        const float kept = sigmoid(from_input[count + i] + from_memory[count + i]);
        const float candidate = fast_tanh(from_input[2 * count + i] + reset * from_memory[2 * count + i]);
        memory[i] = candidate + kept * (memory[i] - candidate);
    }
}

} // namespace marionette::ik::MARIONETTE_BUILD
