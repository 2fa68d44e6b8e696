// The linear blend of ik/skin/skinning.cpp, on eight vertices at a time.
#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/lanes.hpp"

#include <cstring>

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

using Eight = float __attribute__((vector_size(32)));
constexpr std::size_t group = 8;

using Points = Vectors<Eight>;

Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <typename Value>
Value read(const void* array, std::size_t bytes_in) {
    Value value;
    std::memcpy(&value, static_cast<const std::byte*>(array) + bytes_in, sizeof value);
    return value;
}

Points read_points(const void* array, std::size_t first) {
    const std::size_t at = first * 3 * sizeof(float);
    const auto a = read<Eight>(array, at);
    const auto b = read<Eight>(array, at + sizeof(Eight));
    const auto c = read<Eight>(array, at + 2 * sizeof(Eight));
    // A coordinate's lanes in a, b and c never overlap, so two blends gather it and one shuffle orders it.
    const Eight x = __builtin_shufflevector(__builtin_shufflevector(a, b, 0, 9, 2, 3, 12, 5, 6, 15), c, //
                                            0, 1, 10, 3, 4, 13, 6, 7);
    const Eight y = __builtin_shufflevector(__builtin_shufflevector(a, b, 0, 1, 10, 3, 4, 13, 6, 7), c, //
                                            8, 1, 2, 11, 4, 5, 14, 7);
    const Eight z = __builtin_shufflevector(__builtin_shufflevector(a, b, 8, 1, 2, 11, 4, 5, 14, 7), c, //
                                            0, 9, 2, 3, 12, 5, 6, 15);
    return {__builtin_shufflevector(x, x, 0, 3, 6, 1, 4, 7, 2, 5),
            __builtin_shufflevector(y, y, 1, 4, 7, 2, 5, 0, 3, 6),
            __builtin_shufflevector(z, z, 2, 5, 0, 3, 6, 1, 4, 7)};
}

void write_points(const Points& points, void* array, std::size_t first) {
    const Eight x = __builtin_shufflevector(points.x, points.x, 0, 3, 6, 1, 4, 7, 2, 5);
    const Eight y = __builtin_shufflevector(points.y, points.y, 5, 0, 3, 6, 1, 4, 7, 2);
    const Eight z = __builtin_shufflevector(points.z, points.z, 2, 5, 0, 3, 6, 1, 4, 7);
    const auto write = [&](std::size_t third, Eight p, Eight q, Eight r) {
        const Eight mixed = __builtin_shufflevector(__builtin_shufflevector(p, q, 0, 9, 2, 3, 12, 5, 6, 15), r, //
                                                    0, 1, 10, 3, 4, 13, 6, 7);
        std::memcpy(static_cast<float*>(array) + 3 * first + group * third, &mixed, sizeof mixed);
    };
    write(0, x, y, z);
    write(1, z, x, y);
    write(2, y, z, x);
}

struct Columns {
    Points first;
    Points second;
};

/// Transposes two matrix columns for each of eight vertices into one vector for each matrix entry.
[[gnu::always_inline]] inline Columns transposed(const Eight* pairs) {
    const auto low = [](Eight a, Eight b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13); };
    const auto high = [](Eight a, Eight b) { return __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15); };
    const auto four = [&](const Eight* of) {
        const Eight even = low(of[0], of[2]);
        const Eight odd = low(of[1], of[3]);
        return Points{low(even, odd), high(even, odd), low(high(of[0], of[2]), high(of[1], of[3]))};
    };
    const auto front = [](Eight a, Eight b) { return __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11); };
    const auto back = [](Eight a, Eight b) { return __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15); };
    const Points a = four(pairs);
    const Points b = four(pairs + 4);
    return {{front(a.x, b.x), front(a.y, b.y), front(a.z, b.z)}, {back(a.x, b.x), back(a.y, b.y), back(a.z, b.z)}};
}

} // namespace

std::size_t skin_vertices(const SkinTask& task) {
    constexpr float collapsed_length_squared = 1e-30F;
    std::size_t first = 0;
    for (; first + group <= task.count; first += group) {
        Eight left[group];
        Eight right[group];
        std::size_t at = task.starts[first] * influence_bytes;
        for (std::size_t lane = 0; lane < group; ++lane) {
            Eight columns_01{};
            Eight columns_23{};
            for (const std::size_t end = task.starts[first + lane + 1] * influence_bytes; at != end;
                 at += influence_bytes) {
                const std::size_t matrix = read<std::uint32_t>(task.influences, at) * 2 * sizeof(Eight);
                const auto weight = read<float>(task.influences, at + sizeof(std::uint32_t));
                columns_01 += read<Eight>(task.matrices, matrix) * weight;
                columns_23 += read<Eight>(task.matrices, matrix + sizeof(Eight)) * weight;
            }
            left[lane] = columns_01;
            right[lane] = columns_23;
        }
        const auto [x, y] = transposed(left);
        const auto [z, origin] = transposed(right);
        const Points position = read_points(task.positions, first);
        write_points(origin + x * position.x + y * position.y + z * position.z, task.posed_positions, first);

        const Points bind_normal = read_points(task.normals, first);
        const Points normal = cross(y, z) * bind_normal.x + cross(z, x) * bind_normal.y + cross(x, y) * bind_normal.z;
        const Eight squared = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
        Eight length;
        for (std::size_t lane = 0; lane < group; ++lane) {
            length[lane] = __builtin_sqrtf(squared[lane]);
        }
        const Points unit = normal * (1 / length);
        const auto valid = squared > collapsed_length_squared;
        write_points({valid ? unit.x : bind_normal.x, valid ? unit.y : bind_normal.y, valid ? unit.z : bind_normal.z},
                     task.posed_normals, first);
    }
    return first;
}

} // namespace marionette::ik::MARIONETTE_BUILD
