#pragma once

// The SIMD kernels are compiled once for each instruction set. If two builds shared an inline function, the linker
// might keep the AVX2 copy for both. So they take only plain data, and call nothing outside their own namespace.

#include <cstddef>
#include <cstdint>

namespace marionette {
enum class InstructionSet;
}

namespace marionette::ik {

inline constexpr int max_chain_joints = 16;

/// A chain of hinges and sliders, in frames whose Z is the joint's axis. Each frame follows from the previous one by a
/// shift, a tilt about X and a turn about Z. Entries past `count` are padding that repeats the last joint.
struct ChainTable {
    using Numbers = double[max_chain_joints];

    int count = 0;
    double length = 1;
    double base[3][4]{}; ///< The axes of the frame before the first joint.
    Numbers shift[3]{};
    Numbers tilt_cosine{};
    Numbers tilt_sine{};
    Numbers turn{};       ///< With the joint's value at zero.
    Numbers turn_rate{};  ///< 1 for a hinge, 0 for a slider.
    Numbers slide_rate{}; ///< 0 for a hinge.
    double tip[3]{};

    Numbers min{};
    Numbers max{};
    Numbers middle{};
    Numbers ambiguous_beyond{}; ///< Past this distance from `middle`, both ends of a range share a quaternion.
    Numbers spread{};           ///< The width around `middle` that restarts sample.
    Numbers step_scale{};       ///< The change of value that weighs as much as one radian; zero in the padding.

    /// A joint's four doubles at this byte offset in a pose are `zero + a * first + b * second`. For a hinge they are
    /// its quaternion, and a, b the cosine and sine of half its angle. For a slider they are its position and the
    /// double after it, a is its value, and b is that fourth double, which is written back unchanged.
    std::size_t byte[max_chain_joints]{};
    Numbers zero[4]{};
    Numbers first[4]{};
    Numbers second[4]{};
};

struct ChainTask {
    double position[4];
    double axes[3][4];      ///< The target orientation of the last frame.
    double position_weight; ///< 1, or 0 with no position goal.
    double angle_weight;    ///< The distance that weighs as much as one radian, or 0 with no orientation goal.
    double position_tolerance;
    double sine_tolerance;
    int budget;
    bool is_search;
};

enum class ChainOutcome {
    reached,
    missed,      ///< A search leaves the closest pose found; following leaves the pose unchanged.
    invalid_pose ///< A joint is off its axis, beyond its limits or NaN. The pose is unchanged.
};

struct ChainResult {
    ChainOutcome outcome;
    int iterations;
    double position_error;
    double angle_sine;
};

/// One search of a batch.
struct ChainJob {
    std::size_t id; ///< For the caller.
    ChainTask task;
    double values[max_chain_joints]; ///< The start, and then the closest pose found.
    int iterations;
    bool reached;
};

/// The kernel calls back for each job, so a batch of any size needs no memory. Jobs finish in any order.
struct ChainQueue {
    void* context;
    bool (*next)(void* context, ChainJob& job); ///< Sets `id`, `task` and `values`. False if no job is left.
    void (*finish)(void* context, const ChainJob& job);
    bool is_oriented; ///< Whether every job has an orientation, or none. All have a position.
};

/// The sizes of Limb, LimbGoal and LimbSolution.
inline constexpr std::size_t limb_bytes = 9 * sizeof(double);
inline constexpr std::size_t limb_goal_bytes = 6 * sizeof(double);
inline constexpr std::size_t limb_solution_bytes = 10 * sizeof(double);

inline constexpr std::size_t influence_bytes = 8;

/// The arrays of a Mesh, its SkinWeights, the joints' matrices and the posed Mesh.
struct SkinTask {
    const void* positions;
    const void* normals;
    const std::uint32_t* starts;
    const void* influences;
    const void* matrices;
    void* posed_positions;
    void* posed_normals;
    std::size_t count;
};

/// A dense layer of a neural network, and two sets of its inputs and outputs.
struct LayerTask {
    const signed char* weights; ///< A row for each input.
    const float* scales;        ///< Of each column of weights.
    const float* biases;
    std::size_t rows;
    std::size_t columns; ///< A multiple of 16.
    const float* inputs[2];
    float* outputs[2];
    bool is_rectified; ///< By a smooth ReLU.
};

struct Kernels {
    ChainResult (*solve_chain)(const ChainTable& table, const ChainTask& task, std::byte* pose);
    void (*search_batch)(const ChainTable& table, const ChainQueue& queue);
    /// Each array has `count` entries. Returns how many were solved: it stops at a group of four that holds a
    /// degenerate case, or when fewer than four remain.
    std::size_t (*solve_limbs)(const std::byte* limbs, const std::byte* goals, std::byte* solutions, std::size_t count);
    /// Returns how many were skinned: `count` rounded down to a multiple of eight, or of four without AVX.
    std::size_t (*skin_vertices)(const SkinTask& task);
    void (*apply_layer)(const LayerTask& task);
    /// One step of a gated recurrent unit. The first two arrays hold its reset gates, update gates and candidates.
    void (*update_memory)(const float* from_input, const float* from_memory, float* memory, std::size_t count);
};

[[nodiscard]] const Kernels& kernels_for(InstructionSet set);

} // namespace marionette::ik
