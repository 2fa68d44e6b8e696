// The controller on whole robots: what a step costs, and how well it follows. See docs/robots.md.
#include "ik/quantile.hpp"
#include "tests/bench/measures.hpp"
#include "tests/robots/trial.hpp"

#include <numeric>

namespace marionette::trials {
namespace {

constexpr double take_s = 10;
constexpr double settling_s = 4;
constexpr unsigned fine_takes = 12;

using Take = std::vector<Hand>;

void measure_takes(Trial& trial, std::string_view name, const std::vector<Take>& takes) {
    Outcome all;
    int returned = 0;
    int collided = 0;
    std::vector<double> seconds_to_return;
    for (const Take& take : takes) {
        const Outcome outcome = trial.play(take, take_s + settling_s);
        const auto in_take = static_cast<std::ptrdiff_t>(take_s / frame_s);
        all.microseconds.insert(all.microseconds.end(), outcome.microseconds.begin(),
                                outcome.microseconds.begin() + in_take);
        all.allocations += outcome.allocations;
        all.speed_share = std::max(all.speed_share, outcome.speed_share);
        all.acceleration = std::max(all.acceleration, outcome.acceleration);
        all.collision = outcome.collision.empty() ? all.collision : outcome.collision;
        collided += outcome.collision.empty() ? 0 : 1;
        returned += outcome.errors.back() < 0.005 ? 1 : 0;
        const auto last_miss =
            std::find_if(outcome.errors.rbegin(), outcome.errors.rend(), [](double error) { return error >= 0.005; });
        seconds_to_return.push_back(static_cast<double>(outcome.errors.rend() - last_miss) * frame_s - take_s);
    }
    const std::vector<double>& times = all.microseconds;
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    const double goal = trial.robot.arms.size() > 1 ? 150 : 50;
    print_row(name, fmt::format("{:.0f} us", mean), fmt::format("{} us", goal), mean < goal && all.allocations == 0,
              fmt::format("99th percentile {:.0f} us, most {:.0f} us; {} allocations", ik::quantile(times, 0.99),
                          ik::quantile(times, 1), all.allocations));
    print_row("  collided", fmt::format("{} of {}", collided, takes.size()), "0", collided == 0, all.collision);
    print_row("  speed, of its limit", fmt::format("{:.1f}%", 100 * all.speed_share), "100%", all.speed_share <= 1, "");
    print_row("  acceleration", fmt::format("{:.2f}", all.acceleration), "10", all.acceleration <= 10, "");
    print_row("  back within 5 mm in 4 s", fmt::format("{} of {}", returned, takes.size()), "all",
              std::cmp_equal(returned, takes.size()),
              fmt::format("after {:.1f} s at the median, and {:.1f} s at most", ik::quantile(seconds_to_return, 0.5),
                          ik::quantile(seconds_to_return, 1)));
}

void measure_following(Trial& trial) {
    double error = 0;
    for (unsigned seed = 0; seed < fine_takes; ++seed) {
        error = std::max(error, trial.play({circling_hand(seed, 0.06, 0.25)}, 5, false).largest_error_after(1.5));
    }
    print_row("Round 12 cm at 0.25 m/s", fmt::format("{:.1f} mm", 1e3 * error), "5 mm", error < 0.005,
              "the largest error");
}

void measure_robot(const char* file, std::span<const Model> performers, unsigned take_count) {
    Trial trial(file);
    fmt::print("{}: {} arms, {} convex shapes\n", file, trial.robot.arms.size(),
               trial.robot.limits.collisions.shapes.size());
    std::vector<Take> takes;
    for (unsigned seed = 0; seed < take_count; ++seed) {
        const double roughness = 0.4 + 0.2 * (seed % 4);
        takes.push_back({rough_hand(seed, take_s, 0.6 * roughness, 1.8 * roughness),
                         rough_hand(seed + take_count, take_s, 0.6 * roughness, 1.8 * roughness)});
    }
    measure_takes(trial, "Rough takes", takes);
    takes.clear();
    for (const Model& performer : performers) {
        for (const bool right : {false, true}) {
            takes.push_back({captured_hand(performer, right, take_s), captured_hand(performer, !right, take_s)});
        }
    }
    if (!takes.empty()) {
        measure_takes(trial, "Captured hands", takes);
    }

    trial.presses_triggers = false;
    double acceleration = 0;
    for (unsigned seed = 0; seed < fine_takes; ++seed) {
        acceleration = std::max(acceleration, trial.play({jittering_hand(seed, 0.001, 0.002)}, 10, false).acceleration);
    }
    print_row("1 mm of jitter", fmt::format("{:.1f}", acceleration), "5", acceleration < 5, "the largest acceleration");
    measure_following(trial);
}

} // namespace
} // namespace marionette::trials

int main(int count, char** arguments) try {
    using namespace marionette;
    std::vector<Model> performers;
    std::vector<const char*> robots;
    unsigned takes = 100;
    for (const char* argument : std::span(arguments, count).subspan(1)) {
        if (std::string_view(argument).starts_with("--takes=")) {
            takes = std::stoul(std::string(argument).substr(8));
        } else if (std::string_view(argument).ends_with(".bvh")) {
            performers.push_back(load_model(argument).or_throw());
        } else {
            robots.push_back(argument);
        }
    }
    if (robots.empty()) {
        robots.push_back(MARIONETTE_SOURCE_FOLDER "/assets/robots/arm7.urdf");
    }
    for (const char* robot : robots) {
        trials::measure_robot(robot, performers, takes);
    }
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
