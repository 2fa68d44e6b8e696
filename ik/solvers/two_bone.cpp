#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/vector/kernels.hpp"

#include <marionette/two_bone.hpp>

#include <cassert>
#include <cmath>

namespace marionette {
using namespace ik;
namespace {

constexpr double rounding_fraction = 1e-12; // Of the limb's length.
constexpr double parallel_rad = 1e-9;

/// The unit vector from the root along which the tip will lie.
Vec3 line_toward(const Limb& limb, const Vec3& target, double length) {
    for (const Vec3& point : {target, limb.tip, limb.middle}) {
        if (glm::distance(point, limb.root) > rounding_fraction * length) {
            return glm::normalize(point - limb.root);
        }
    }
    return {1, 0, 0};
}

/// The unit vector perpendicular to `line` on whose side the middle joint will lie.
Vec3 bend_side(const Limb& limb, const Vec3& line, const Vec3& pole) {
    const Vec3 carried = shortest_arc(limb.tip - limb.root, line) * (limb.middle - limb.root);
    for (const Vec3& hint : {pole, carried}) {
        if (const Vec3 side = across(hint, line); glm::length(side) > parallel_rad * glm::length(hint)) {
            return glm::normalize(across(side, line)); // Again, as a short remainder is mostly rounding error.
        }
    }
    return any_perpendicular(line);
}

} // namespace

LimbSolution solve_two_bone(const Limb& limb, const LimbGoal& goal) noexcept {
    const double upper = glm::distance(limb.root, limb.middle);
    const double lower = glm::distance(limb.middle, limb.tip);
    const double distance = glm::distance(limb.root, goal.target);
    if (!std::isfinite(upper + lower + distance + glm::length(goal.pole))) {
        return {limb, Reach::invalid_input};
    }
    const double length = upper + lower;
    const double difference = upper - lower;
    const double tolerance = rounding_fraction * length;
    const double span = std::clamp(distance, std::abs(difference), length);
    const Vec3 line = line_toward(limb, goal.target, length);

    // The law of cosines, and Heron's formula for the height, which is exactly zero for a straight or folded limb.
    const double difference_ratio = span > tolerance ? difference / span : 0;
    const double along = (span + length * difference_ratio) / 2;
    const double height = std::sqrt((length - span) * (length + span) * (1 - difference_ratio * difference_ratio)) / 2;

    const Vec3 middle = limb.root + line * along + bend_side(limb, line, goal.pole) * height;
    const Reach reach = distance > span + tolerance   ? Reach::too_far
                        : distance < span - tolerance ? Reach::too_close
                                                      : Reach::reached;
    return {{limb.root, middle, limb.root + line * span}, reach};
}

void solve_two_bone(std::span<const Limb> limbs, std::span<const LimbGoal> goals, std::span<LimbSolution> solutions,
                    InstructionSet set) noexcept {
    static_assert(sizeof(Limb) == limb_bytes && sizeof(LimbGoal) == limb_goal_bytes &&
                  sizeof(LimbSolution) == limb_solution_bytes);
    static_assert(Reach{0} == Reach::reached && Reach{1} == Reach::too_far && Reach{2} == Reach::too_close);
    assert(goals.size() == limbs.size() && solutions.size() == limbs.size());
    const Kernels& kernels = kernels_for(set);
    for (std::size_t done = 0; done < limbs.size(); ++done) {
        done +=
            kernels.solve_limbs(std::as_bytes(limbs.subspan(done)).data(), std::as_bytes(goals.subspan(done)).data(),
                                std::as_writable_bytes(solutions.subspan(done)).data(), limbs.size() - done);
        if (done < limbs.size()) {
            solutions[done] = solve_two_bone(limbs[done], goals[done]);
        }
    }
}

double soft_reach(double distance, double length, double softness) noexcept {
    const double zone = std::min(softness, length);
    if (zone <= 0 || distance <= length - zone) {
        return std::min(distance, length);
    }
    return length - zone * std::exp((length - zone - distance) / zone);
}

} // namespace marionette
