#include "app/sandbox/scenes/puppet/puppet.hpp"
#include "app/sandbox/shell/scene_loader.hpp"
#include "ik/quantile.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/allocation_count.hpp"

#include <numeric>
#include <random>

namespace marionette::sandbox {
namespace {

constexpr int rate = 90;
constexpr int frames_in_a_pull = 2 * rate;
constexpr int pulls = 100;
constexpr double goal_us = 200;

/// Each hand takes a part by its middle, and moves and turns smoothly out to `reach` and back.
struct HandPull {
    std::size_t part = 0;
    Vec3 reach{0};
    Vec3 turn{0}; ///< Euler angles.
};
using Pulls = std::array<HandPull, 2>;

struct Timings {
    std::vector<double> microseconds;
    std::size_t allocations = 0;
};

void play(Scene& scene, const Pulls& hands, Timings& timings) {
    const Input input;
    Feedback feedback;
    feedback.events.reserve(2); // As the sandbox does.
    SceneStep step{.input = input, .dt = 1.0 / rate, .clock = thread_microseconds};
    scene.commands.apply({"rest"});
    std::array<Vec3, 2> starts{};
    for (const std::size_t side : both_sides) {
        Target& target = scene.targets()[hands[side].part];
        (target.held_by ? target.also_held_by : target.held_by) = side;
        starts[side] = target.pose.position;
    }
    for (int frame = 0; frame < frames_in_a_pull; ++frame) {
        const double share = (1 - std::cos(full_turn * frame / frames_in_a_pull)) / 2;
        for (const std::size_t side : both_sides) {
            step.grips[side] = {starts[side] + share * hands[side].reach, euler_rotation(share * hands[side].turn)};
        }
        const std::size_t before = allocation_count();
        scene.step(step, feedback);
        timings.allocations += allocation_count() - before;
        timings.microseconds.push_back(feedback.solve_seconds); // In the clock's unit.
    }
}

void measure(std::string_view name, Scene& scene, const std::function<Pulls()>& next) {
    Timings timings;
    for (int pull = 0; pull < pulls; ++pull) {
        play(scene, next(), timings);
    }
    const std::vector<double>& times = timings.microseconds;
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    const double high = ik::quantile(times, 0.99);
    print_row(name, fmt::format("{:.0f} us", mean), fmt::format("{} us", goal_us), high < goal_us,
              fmt::format("99th percentile {:.0f} us; {} parts, {} frames, {} allocations", high,
                          scene.targets().size(), times.size(), timings.allocations));
}

void measure_random_pulls(std::string_view name, Scene& scene, double reach) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-1, 1);
    const auto hand = [&] {
        return HandPull{random() % scene.targets().size(), reach * Vec3{any(random), any(random), any(random)},
                        Vec3{any(random), any(random), any(random)}};
    };
    measure(name, scene, [&] { return Pulls{hand(), hand()}; });
}

void measure_all(std::span<char*> files) {
    MeshLibrary meshes;
    SceneSetup setup{meshes, {}, standing_rig().head};
    const std::unique_ptr<Scene> figure = puppet::open(setup);
    const auto part = [&](const char* name) {
        figure->commands.apply({"part", name});
        return figure->selected;
    };
    const Pulls crouch{{{part("rightHand"), {-0.05, -0.13, 0}}, {part("leftHand"), {0.05, -0.13, 0}}}};
    fmt::print("A frame's solve, with two hands on the puppet: mean processor time\n");
    measure("Hands apart and down", *figure, [&] { return crouch; });
    measure_random_pulls("Any parts, up to 0.1 m", *figure, 0.1);
    measure_random_pulls("Any parts, up to 1 m", *figure, 1);
    for (const char* path : files) {
        setup.file = std::make_shared<OpenFile>(as_open_file(load_model(path).or_throw(), path));
        measure_random_pulls(setup.file->name, *puppet::open(setup), 0.1);
    }
}

} // namespace
} // namespace marionette::sandbox

int main(int count, char** arguments) try {
    marionette::sandbox::measure_all(std::span(arguments, count).subspan(1));
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
