// The estimate of a whole body.
#include "ik/body/sides.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/ik/rigs.hpp"

namespace marionette {
using namespace ik;

void measure_body() {
    constexpr int steps = 100'000;
    constexpr double goal_microseconds = 30;
    constexpr double tick_s = 1.0 / 30; // So that the legs' network runs in every step, and not in one of three.
    fmt::print("A whole body that walks, with the hands anywhere in reach\n");
    Random random;
    std::vector<BodyInput> inputs(1000);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Rigid place = Rigid{.orientation = turn(0.36 * static_cast<double>(i), y_axis)} * Rigid{{4, 0, 0}};
        const auto hand = [&] {
            return right_grip_for(right_shoulder + random.direction() * random.between(0.1, 0.6), random.rotation());
        };
        inputs[i] = {place * Rigid{eyes}, {place * mirrored(hand()), place * hand()}};
    }
    Body body;
    body.follow(inputs.back(), 0);
    std::size_t allocations = 0;
    const auto run_at = [&](double seconds) {
        return [&, seconds](int first, int end) {
            const std::size_t before = allocation_count();
            for (int step = first; step < end; ++step) {
                body.follow(inputs[step % inputs.size()], seconds);
            }
            allocations += allocation_count() - before;
        };
    };
    const std::vector<double> microseconds = race({run_at(frame_s), run_at(tick_s)}, steps, 1000);
    for (const auto& [name, time] :
         {std::pair("A step at 90 Hz", microseconds[0]), {"A step at 30 Hz", microseconds[1]}}) {
        print_row(name, fmt::format("{:.1f} us", time), fmt::format("{} us", goal_microseconds),
                  time < goal_microseconds, "");
    }
    print_row("Allocations", fmt::format("{}", allocations), "0", allocations == 0, "");
}

} // namespace marionette
