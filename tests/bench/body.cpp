// The estimate of a torso and both arms.
#include "ik/body/sides.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/ik/rigs.hpp"

namespace marionette {
using namespace ik;

void measure_body() {
    constexpr int steps = 200'000;
    constexpr double goal_microseconds = 10;
    fmt::print("A torso and both arms, with the hands anywhere in reach\n");
    Random random;
    std::vector<Grips> grips(1000);
    for (Grips& pair : grips) {
        const auto hand = [&] {
            return right_grip_for(right_shoulder + random.direction() * random.between(0.1, 0.6), random.rotation());
        };
        pair[0] = mirrored(hand());
        pair[1] = hand();
    }
    Body body;
    body.step({eyes}, {}, frame_s);
    std::size_t allocations = 0;
    const auto run = [&](int first, int end) {
        const std::size_t before = allocation_count();
        for (int step = first; step < end; ++step) {
            body.step({eyes}, grips[step % grips.size()], frame_s);
        }
        allocations += allocation_count() - before;
    };
    const double microseconds = race({run}, steps, 1000)[0];
    print_row("Time", fmt::format("{:.1f} us", microseconds), fmt::format("{} us", goal_microseconds),
              microseconds < goal_microseconds, "");
    print_row("Allocations", fmt::format("{}", allocations), "0", allocations == 0, "");
}

} // namespace marionette
