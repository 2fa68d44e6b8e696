#pragma once

// The kernels are compiled once for each instruction set. Of an inline function that two builds share, the linker may
// keep the copy that needs AVX2. So they see only plain data, and call nothing outside their own namespace.

#include <cstddef>
#include <cstdint>

namespace marionette {
enum class InstructionSet;
}

namespace marionette::ik {

inline constexpr int most_chain_joints = 16;

/// A chain of hinges and sliders, in frames whose Z is the joint's axis. From one frame to the next is a shift, a tilt
/// about X and a turn about Z. The last joint's numbers fill the spare places.
struct ChainTable {
    using Numbers = double[most_chain_joints];

    int count = 0;
    double length = 1;
    double base[3][4]{}; ///< The axes that the first shift is along.
    Numbers shift[3]{};
    Numbers tilt_cosine{};
    Numbers tilt_sine{};
    Numbers turn{};       ///< At a value of zero.
    Numbers turn_rate{};  ///< 1 for a hinge, 0 for a slider.
    Numbers slide_rate{}; ///< 0 for a hinge.
    double tip[3]{};

    Numbers min{};
    Numbers max{};
    Numbers middle{};
    Numbers seam{};   ///< This far from the middle, a pose could mean either end of the range.
    Numbers spread{}; ///< The width around the middle that restarts draw from.
    Numbers stride{}; ///< The change of value that costs as much as a radian; zero in the spare places.

    /// In a pose, the four numbers at this byte are `zero + a * first + b * second`: for a hinge its quaternion, with
    /// the cosine and sine of half its angle; for a slider its position, with its value, and a number that stays.
    std::size_t byte[most_chain_joints]{};
    Numbers zero[4]{};
    Numbers first[4]{};
    Numbers second[4]{};
};

struct ChainTask {
    double position[4];
    double axes[3][4];      ///< Where the last frame's axes should point.
    double position_weight; ///< 1, or 0 for no goal.
    double angle_weight;    ///< The length that a radian counts as, or 0.
    double position_tolerance;
    double sine_tolerance;
    int budget;
    bool searches;
};

enum class ChainOutcome {
    reached,
    missed,    ///< A search leaves the closest pose that it saw, and a follower the pose that it was given.
    unreadable ///< A joint is off its axis, beyond its limits or not a number. The pose is unchanged.
};

struct ChainResult {
    ChainOutcome outcome;
    int iterations;
    double position_error;
    double angle_sine;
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

struct Kernels {
    ChainResult (*solve_chain)(const ChainTable& table, const ChainTask& task, std::byte* pose);
    /// Each array has `count` limbs, goals or solutions. Returns how many it did
    /// before a group of four with a degenerate one in it, or too few were left.
    std::size_t (*solve_limbs)(const std::byte* limbs, const std::byte* goals, std::byte* solutions, std::size_t count);
    /// Returns how many it did: all but the last few.
    std::size_t (*skin_vertices)(const SkinTask& task);
};

[[nodiscard]] const Kernels& kernels_for(InstructionSet set);

} // namespace marionette::ik
