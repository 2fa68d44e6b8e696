// The two-bone solve of two_bone.cpp, on four limbs at a time.
#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/lanes.hpp"

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

using Points = Vectors<Lanes>;

Lanes dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

using Pair = double __attribute__((vector_size(16)));

/// Loads doubles `index` and `index + 1` from each of four records of `size` bytes.
void gather(const std::byte* records, std::size_t size, int index, Lanes& first, Lanes& second) {
    Pair pairs[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) {
        __builtin_memcpy(&pairs[lane], records + lane * size + index * sizeof(double), sizeof(Pair));
    }
    const Lanes even = __builtin_shufflevector(pairs[0], pairs[2], 0, 1, 2, 3);
    const Lanes odd = __builtin_shufflevector(pairs[1], pairs[3], 0, 1, 2, 3);
    first = __builtin_shufflevector(even, odd, 0, 4, 2, 6);
    second = __builtin_shufflevector(even, odd, 1, 5, 3, 7);
}

void scatter(std::byte* records, std::size_t size, int index, Lanes first, Lanes second) {
    const Lanes even = __builtin_shufflevector(first, second, 0, 4, 2, 6);
    const Lanes odd = __builtin_shufflevector(first, second, 1, 5, 3, 7);
    const Pair pairs[lane_count]{__builtin_shufflevector(even, even, 0, 1), __builtin_shufflevector(odd, odd, 0, 1),
                                 __builtin_shufflevector(even, even, 2, 3), __builtin_shufflevector(odd, odd, 2, 3)};
    for (int lane = 0; lane < lane_count; ++lane) {
        __builtin_memcpy(records + lane * size + index * sizeof(double), &pairs[lane], sizeof(Pair));
    }
}

/// Returns false, and writes nothing, if any of the four limbs is degenerate.
bool solve_four(const std::byte* limbs, const std::byte* goals, std::byte* solutions) {
    Points root;
    Points middle;
    Points tip;
    Points target;
    Points pole;
    gather(limbs, limb_bytes, 0, root.x, root.y);
    gather(limbs, limb_bytes, 2, root.z, middle.x);
    gather(limbs, limb_bytes, 4, middle.y, middle.z);
    gather(limbs, limb_bytes, 6, tip.x, tip.y);
    gather(limbs, limb_bytes, 7, tip.y, tip.z);
    gather(goals, limb_goal_bytes, 0, target.x, target.y);
    gather(goals, limb_goal_bytes, 2, target.z, pole.x);
    gather(goals, limb_goal_bytes, 4, pole.y, pole.z);

    // A suffix of 2 means squared. Working in squares saves the square roots of the bone lengths and the distance.
    const Points line = target - root;
    const Lanes distance2 = dot(line, line);
    const Lanes upper2 = dot(middle - root, middle - root);
    const Lanes lower2 = dot(tip - middle, tip - middle);
    const Lanes twice_product = sqrt(4 * upper2 * lower2);
    const Lanes longest2 = upper2 + lower2 + twice_product;
    const Lanes shortest2 = upper2 + lower2 - twice_product;
    const Lanes span2 = min(max(distance2, shortest2), longest2);
    const Points side = pole * distance2 - line * dot(pole, line);
    const Lanes side2 = dot(side, side);

    constexpr double margin = 1e-6;
    constexpr double smallest = 1e-250;
    const Lanes divisor = span2 * distance2 * side2;
    const Mask valid = (distance2 > margin * longest2) & (side2 > margin * dot(pole, pole) * distance2 * distance2) &
                       (divisor > smallest) & (divisor < 1 / smallest);
    if (any(~valid)) {
        return false;
    }
    const Lanes inverse = 1 / divisor;
    const Lanes per_span_and_distance = sqrt(inverse * side2);
    // Divided by |side|.
    const Lanes height = sqrt((longest2 - span2) * (span2 - shortest2) * (distance2 * inverse)) / 2;
    middle = root + line * ((span2 + upper2 - lower2) / 2 * per_span_and_distance) + side * height;
    tip = root + line * (span2 * per_span_and_distance);

    constexpr double rounding = 2e-12;
    const Mask too_far = distance2 > span2 + rounding * longest2;
    const Mask too_close = distance2 < span2 * (1 - rounding);
    scatter(solutions, limb_solution_bytes, 0, root.x, root.y);
    scatter(solutions, limb_solution_bytes, 2, root.z, middle.x);
    scatter(solutions, limb_solution_bytes, 4, middle.y, middle.z);
    scatter(solutions, limb_solution_bytes, 6, tip.x, tip.y);
    scatter(solutions, limb_solution_bytes, 8, tip.z, Lanes((too_far & 1) | (too_close & 2)));
    return true;
}

} // namespace

std::size_t solve_limbs(const std::byte* limbs, const std::byte* goals, std::byte* solutions, std::size_t count) {
    std::size_t done = 0;
    while (done + lane_count <= count && solve_four(limbs + done * limb_bytes, goals + done * limb_goal_bytes,
                                                    solutions + done * limb_solution_bytes)) {
        done += lane_count;
    }
    return done;
}

} // namespace marionette::ik::MARIONETTE_BUILD
