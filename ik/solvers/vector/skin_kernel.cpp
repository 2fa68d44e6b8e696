// The linear blend of ik/skin/skinning.cpp, on a group of vertices at a time: eight with AVX, and otherwise four.

// By default GCC works out all of an unrolled blend's terms before it adds them, and spills them: a third slower.
#if defined(__AVX__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/lanes.hpp"

#include <cstring>

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

#ifdef __AVX__
constexpr std::size_t group = 8;
#else
constexpr std::size_t group = 4;
#endif

using Four = float __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(group * sizeof(float))));
using Integers = std::int32_t __attribute__((vector_size(group * sizeof(float))));
using Points = Vectors<Floats>;

constexpr std::size_t point_bytes = 3 * sizeof(float);
constexpr std::size_t matrix_bytes = 16 * sizeof(float);
constexpr std::size_t matrix_parts = matrix_bytes / sizeof(Floats);

/// The columns of a matrix for each vertex of a group.
struct Matrices {
    Points x;
    Points y;
    Points z;
    Points origin;
};

template <typename Value>
Value read(const void* array, std::size_t bytes_in) {
    Value value;
    std::memcpy(&value, static_cast<const std::byte*>(array) + bytes_in, sizeof value);
    return value;
}

// Shuffles across the halves of an AVX vector are slow, so each half holds four vertices, and is treated alike.
#ifdef __AVX__

/// Four floats at `at`, and for the upper half four more, `apart` bytes later.
Floats read_halves(const void* array, std::size_t at, std::size_t apart) {
    const auto low = read<Four>(array, at);
    return __builtin_ia32_vinsertf128_ps256(__builtin_shufflevector(low, low, 0, 1, 2, 3, -1, -1, -1, -1),
                                            read<Four>(array, at + apart), 1);
}

void write_halves(Floats floats, std::byte* to, std::size_t apart) {
    const Four low = __builtin_shufflevector(floats, floats, 0, 1, 2, 3);
    const Four high = __builtin_shufflevector(floats, floats, 4, 5, 6, 7);
    std::memcpy(to, &low, sizeof low);
    std::memcpy(to + apart, &high, sizeof high);
}

/// In each half, two floats of `a` and then two of `b`.
template <int A0, int A1, int B0, int B1>
Floats pick(Floats a, Floats b) {
    return __builtin_shufflevector(a, b, A0, A1, B0 + 8, B1 + 8, A0 + 4, A1 + 4, B0 + 12, B1 + 12);
}

bool is_zero(Integers bits) {
    using Words = long long __attribute__((vector_size(32)));
    return __builtin_ia32_ptestz256(Words(bits), Words(bits)) != 0;
}

constexpr Integers joint_bits{-1, 0, -1, 0, -1, 0, -1, 0};

#else

Floats read_halves(const void* array, std::size_t at, std::size_t /*apart*/) {
    return read<Four>(array, at);
}

void write_halves(Floats floats, std::byte* to, std::size_t /*apart*/) {
    std::memcpy(to, &floats, sizeof floats);
}

template <int A0, int A1, int B0, int B1>
Floats pick(Floats a, Floats b) {
    return __builtin_shufflevector(a, b, A0, A1, B0 + 4, B1 + 4);
}

bool is_zero(Integers bits) {
    using Words = long long __attribute__((vector_size(16)));
    return (Words(bits)[0] | Words(bits)[1]) == 0;
}

constexpr Integers joint_bits{-1, 0, -1, 0};

#endif

Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Points read_points(const void* array, std::size_t first) {
    const auto third = [&](std::size_t k) {
        return read_halves(array, first * point_bytes + k * sizeof(Four), 4 * point_bytes);
    };
    const Floats xy = pick<2, 3, 1, 2>(third(1), third(2)); // Of the last two points.
    const Floats yz = pick<1, 2, 0, 1>(third(0), third(1)); // Of the first two.
    return {pick<0, 3, 0, 2>(third(0), xy), pick<0, 2, 1, 3>(yz, xy), pick<1, 3, 0, 3>(yz, third(2))};
}

void write_points(const Points& points, void* array, std::size_t first) {
    const Floats xy = pick<0, 2, 0, 2>(points.x, points.y);
    const Floats yz = pick<1, 3, 1, 3>(points.y, points.z);
    const Floats zx = pick<0, 2, 1, 3>(points.z, points.x);
    std::byte* const to = static_cast<std::byte*>(array) + first * point_bytes;
    write_halves(pick<0, 2, 0, 2>(xy, zx), to, 4 * point_bytes);
    write_halves(pick<0, 2, 1, 3>(yz, xy), to + sizeof(Four), 4 * point_bytes);
    write_halves(pick<1, 3, 1, 3>(zx, yz), to + 2 * sizeof(Four), 4 * point_bytes);
}

const std::byte* matrix_of(const std::byte* influence, const void* matrices) {
    return static_cast<const std::byte*>(matrices) + read<std::uint32_t>(influence, 0) * matrix_bytes;
}

/// In each half, turns a column of four vertices' matrices into a vector for each of its first three entries.
Points transposed(const Floats* columns) {
    const Floats xy_01 = pick<0, 1, 0, 1>(columns[0], columns[1]);
    const Floats xy_23 = pick<0, 1, 0, 1>(columns[2], columns[3]);
    return {pick<0, 2, 0, 2>(xy_01, xy_23), pick<1, 3, 1, 3>(xy_01, xy_23),
            pick<0, 2, 0, 2>(pick<2, 3, 2, 3>(columns[0], columns[1]), pick<2, 3, 2, 3>(columns[2], columns[3]))};
}

Matrices transposed(const Floats (&parts)[matrix_parts][group]) {
#ifdef __AVX__ // A part holds two columns.
    const auto lower = [](const Points& a, const Points& b) {
        const auto join = [](Floats p, Floats q) { return __builtin_shufflevector(p, q, 0, 1, 2, 3, 8, 9, 10, 11); };
        return Points{join(a.x, b.x), join(a.y, b.y), join(a.z, b.z)};
    };
    const auto upper = [](const Points& a, const Points& b) {
        const auto join = [](Floats p, Floats q) { return __builtin_shufflevector(p, q, 4, 5, 6, 7, 12, 13, 14, 15); };
        return Points{join(a.x, b.x), join(a.y, b.y), join(a.z, b.z)};
    };
    const Points left[2]{transposed(parts[0]), transposed(parts[0] + 4)};
    const Points right[2]{transposed(parts[1]), transposed(parts[1] + 4)};
    return {lower(left[0], left[1]), upper(left[0], left[1]), lower(right[0], right[1]), upper(right[0], right[1])};
#else
    return {transposed(parts[0]), transposed(parts[1]), transposed(parts[2]), transposed(parts[3])};
#endif
}

/// Blends each vertex's matrix on its own.
Matrices blend_each(const SkinTask& task, const std::uint32_t* starts) {
    constexpr std::size_t unrolled = 4; // Few files have more influences.
    Floats parts[matrix_parts][group];
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < group; ++lane) {
        const std::byte* const influences =
            static_cast<const std::byte*>(task.influences) + starts[lane] * influence_bytes;
        const std::size_t count = starts[lane + 1] - starts[lane];
        Floats sum[matrix_parts]{};
        const auto add = [&](std::size_t index) {
            const std::byte* const influence = influences + index * influence_bytes;
            const auto weight = read<float>(influence, sizeof(std::uint32_t));
#pragma GCC unroll 4
            for (std::size_t part = 0; part < matrix_parts; ++part) {
                const Floats term = read<Floats>(matrix_of(influence, task.matrices), part * sizeof(Floats)) * weight;
                sum[part] = index == 0 ? term : sum[part] + term;
            }
        };
#pragma GCC unroll 4
        for (std::size_t index = 0; index < unrolled; ++index) {
            if (index == count) {
                break;
            }
            add(index);
        }
        for (std::size_t index = unrolled; index < count; ++index) {
            add(index);
        }
#pragma GCC unroll 4
        for (std::size_t part = 0; part < matrix_parts; ++part) {
            parts[part][lane] = sum[part];
        }
    }
    return transposed(parts);
}

/// Whether a group's vertices, with `Count` influences each, all list the same joints in the same order.
template <std::size_t Count>
bool share_joints(const std::byte* influences) {
    constexpr std::size_t stride = Count * influence_bytes;
    constexpr std::size_t last = (group - 1) * stride - sizeof(Integers);
    Integers changes = read<Integers>(influences, last) ^ read<Integers>(influences, last + stride);
#pragma GCC unroll 16
    for (std::size_t at = 0; at < last; at += sizeof(Integers)) {
        changes |= read<Integers>(influences, at) ^ read<Integers>(influences, at + stride);
    }
    return is_zero(changes & joint_bits);
}

/// Each vertex's weight at `index` of its `Count` influences.
template <std::size_t Count>
Floats read_weights(const std::byte* influences, std::size_t index) {
    constexpr std::size_t stride = Count * influence_bytes;
    if constexpr (Count == 1) {
        return pick<1, 3, 1, 3>(read_halves(influences, 0, 4 * stride),
                                read_halves(influences, 2 * stride, 4 * stride));
    } else {
        // Influences are read in pairs, which the compiler shares between two calls. An odd last one pairs backward.
        const std::size_t pair = index == Count - 1 ? index - 1 : index / 2 * 2;
        const auto of = [&](std::size_t lane) {
            return read_halves(influences, lane * stride + pair * influence_bytes, 4 * stride);
        };
        const Floats front = pick<1, 3, 1, 3>(of(0), of(1));
        const Floats back = pick<1, 3, 1, 3>(of(2), of(3));
        return index == pair ? pick<0, 2, 0, 2>(front, back) : pick<1, 3, 1, 3>(front, back);
    }
}

/// Where a group shares its joints, each matrix is read once, and nothing needs transposing.
template <std::size_t Count>
Matrices blend_together(const std::byte* influences, const void* matrices) {
    const auto weighted = [&](std::size_t index) {
        const std::byte* const matrix = matrix_of(influences + index * influence_bytes, matrices);
        const Floats weights = read_weights<Count>(influences, index);
        const auto column = [&](std::size_t k) {
            const auto entry = [&](std::size_t row) {
                return weights * read<float>(matrix, (4 * k + row) * sizeof(float));
            };
            return Points{entry(0), entry(1), entry(2)};
        };
        return Matrices{column(0), column(1), column(2), column(3)};
    };
    Matrices sum = weighted(0);
#pragma GCC unroll 8
    for (std::size_t index = 1; index < Count; ++index) {
        const Matrices term = weighted(index);
        sum = {sum.x + term.x, sum.y + term.y, sum.z + term.z, sum.origin + term.origin};
    }
    return sum;
}

/// Writes the group's positions. Returns its normals by the cofactor matrix, not yet of unit length.
Points move(const SkinTask& task, std::size_t first, const Matrices& matrices) {
    const auto& [x, y, z, origin] = matrices;
    const Points position = read_points(task.positions, first);
    write_points(origin + x * position.x + y * position.y + z * position.z, task.posed_positions, first);
    const Points normal = read_points(task.normals, first);
    return cross(y, z * normal.x - x * normal.z) + cross(z, x) * normal.y;
}

/// Blends and moves a group whose vertices have `count` influences each, if they share their joints.
template <std::size_t Count = 1>
bool try_moving_together(const SkinTask& task, std::size_t first, std::size_t count, Points& normals) {
    constexpr std::size_t max_count = 8;
    if (count != Count) {
        if constexpr (Count < max_count) {
            return try_moving_together<Count + 1>(task, first, count, normals);
        }
        return false;
    }
    const std::byte* const influences =
        static_cast<const std::byte*>(task.influences) + task.starts[first] * influence_bytes;
    if (!share_joints<Count>(influences)) {
        return false;
    }
    normals = move(task, first, blend_together<Count>(influences, task.matrices));
    return true;
}

Points move_group(const SkinTask& task, std::size_t first) {
    const std::uint32_t* const starts = task.starts + first;
    const Integers counts = read<Integers>(starts + 1, 0) - read<Integers>(starts, 0);
    const std::uint32_t count = starts[1] - starts[0];
    if (Points normals;
        is_zero(counts ^ static_cast<std::int32_t>(count)) && try_moving_together(task, first, count, normals)) {
        return normals;
    }
    return move(task, first, blend_each(task, starts));
}

void write_unit_normals(const SkinTask& task, std::size_t first, const Points& normals) {
    constexpr float collapsed_length_squared = 1e-30F;
    const Floats squared = normals.x * normals.x + normals.y * normals.y + normals.z * normals.z;
    Floats length;
    for (std::size_t lane = 0; lane < group; ++lane) {
        length[lane] = __builtin_sqrtf(squared[lane]);
    }
    Points unit = normals * (1 / length);
    if (const Integers valid = squared > collapsed_length_squared; !is_zero(~valid)) [[unlikely]] {
        const Points bind = read_points(task.normals, first);
        unit = {valid ? unit.x : bind.x, valid ? unit.y : bind.y, valid ? unit.z : bind.z};
    }
    write_points(unit, task.posed_normals, first);
}

} // namespace

[[gnu::flatten]] std::size_t skin_vertices(const SkinTask& task) {
    // Normalising has its own pass over a block, where the slow roots and divisions of several groups overlap.
    constexpr std::size_t block = 16 * group;
    const SkinTask own = task; // Or every write could change the pointers, for all that the compiler knows.
    const std::size_t total = own.count / group * group;
    for (std::size_t begin = 0; begin < total; begin += block) {
        const std::size_t groups = (total - begin < block ? total - begin : block) / group;
        Points normals[block / group];
        for (std::size_t index = 0; index < groups; ++index) {
            normals[index] = move_group(own, begin + index * group);
        }
        for (std::size_t index = 0; index < groups; ++index) {
            write_unit_normals(own, begin + index * group, normals[index]);
        }
    }
    return total;
}

} // namespace marionette::ik::MARIONETTE_BUILD
