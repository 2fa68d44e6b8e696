// Many two-bone limbs in one call, against the usual way to write one.
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/rigs.hpp"

#include <marionette/two_bone.hpp>

#include <stdexcept>

namespace marionette {
namespace {

/// The shoulder's angle by the law of cosines, and a turn by it toward the pole. It handles no degenerate case.
Limb plain_two_bone(const Limb& limb, const LimbGoal& goal) {
    const double upper = glm::distance(limb.root, limb.middle);
    const double lower = glm::distance(limb.middle, limb.tip);
    const double distance = glm::distance(limb.root, goal.target);
    const Vec3 line = (goal.target - limb.root) / distance;
    const double span = std::clamp(distance, std::abs(upper - lower), upper + lower);
    const double angle =
        std::acos(std::clamp((upper * upper + span * span - lower * lower) / (2 * upper * span), -1.0, 1.0));
    const Quat turn = glm::angleAxis(angle, glm::normalize(glm::cross(line, goal.pole)));
    return {limb.root, limb.root + turn * line * upper, limb.root + line * span};
}

} // namespace

void measure_limbs() {
    constexpr int count = 1000;
    constexpr int calls = 2000;
    fmt::print("Two bones, {} limbs in a call\n", count);
    Random random;
    std::vector<Limb> limbs;
    std::vector<LimbGoal> goals;
    for (int index = 0; index < count; ++index) {
        const Vec3 root = random.direction();
        const Vec3 middle = root + random.direction() * 0.3;
        const Vec3 heading = random.direction();
        limbs.push_back({root, middle, middle + random.direction() * 0.25});
        goals.push_back({root + heading * random.between(0.1, 0.6), random.direction()});
    }
    std::vector<LimbSolution> ours(count);
    std::vector<LimbSolution> portable(count);
    std::vector<Limb> plain(count);
    const auto library = [&](InstructionSet set, std::vector<LimbSolution>& solutions) {
        return [&, set](int first, int end) {
            for (int call = first; call < end; ++call) {
                solve_two_bone(limbs, goals, solutions, set);
            }
        };
    };
    const auto baseline = [&](int first, int end) {
        for (int call = first; call < end; ++call) {
            std::transform(limbs.begin(), limbs.end(), goals.begin(), plain.begin(), plain_two_bone);
        }
    };
    const std::vector<double> times = race(
        {library(InstructionSet::fastest, ours), library(InstructionSet::portable, portable), baseline}, calls, 50);
    for (int index = 0; index < count; ++index) {
        constexpr double acos_rounding = 1e-7;
        if (!(glm::distance(ours[index].limb.middle, plain[index].middle) +
                  glm::distance(ours[index].limb.tip, plain[index].tip) <
              acos_rounding)) {
            throw std::runtime_error("the two versions of two-bone disagree");
        }
    }
    constexpr double nanoseconds_a_limb = 1000.0 / count;
    print_speedup("Time", times[2] / times[0], 6,
                  fmt::format("{:.1f} ns a limb, portable {:.1f} ns, plain GLM {:.1f} ns",
                              times[0] * nanoseconds_a_limb, times[1] * nanoseconds_a_limb,
                              times[2] * nanoseconds_a_limb));
}

} // namespace marionette
