// Our own arm. test_real_robots.py puts published robots through the same trials.
#include "tests/robots/trial.hpp"
#include "tests/support/catch.hpp"

namespace marionette::trials {
namespace {

Trial& our_arm() {
    static Trial trial(MARIONETTE_SOURCE_FOLDER "/assets/robots/arm7.urdf");
    trial.presses_triggers = true;
    return trial;
}

} // namespace

TEST_CASE("rough steering breaks no limit, touches nothing, allocates nothing, and ends where it began") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        const Outcome outcome = our_arm().play({rough_hand(seed, 8, 0.6, 1.8)}, 12);
        CHECK(outcome.is_within_ranges);
        CHECK(outcome.speed_share <= 1);
        CHECK(outcome.speed_share > 0.99);
        CHECK(outcome.acceleration <= 10);
        CHECK(outcome.collision.empty());
        CHECK(outcome.allocations == 0);
        CHECK(outcome.errors.back() < 0.005);
    }
}

TEST_CASE("the judge finds collisions when the controller is not told of the shapes") {
    Trial trial(MARIONETTE_SOURCE_FOLDER "/assets/robots/arm7.urdf");
    trial.controller = Controller(trial.model.skeleton, trial.robot.tasks, {}, trial.robot.tasks.posture);
    const Hand downward = [](double time) { return Rigid{{0, 0, -0.5 * std::min(time, 1.0)}}; };
    CHECK_THAT(trial.play({downward}, 2).collision, mentions("meets the table"));

    Trial with_no_table(MARIONETTE_SOURCE_FOLDER "/assets/robots/arm7.urdf", {.no_table = true});
    with_no_table.controller = std::move(trial.controller);
    int collided = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
        collided += with_no_table.play({rough_hand(seed, 8, 0.6, 1.8)}, 8).collision.empty() ? 0 : 1;
    }
    CHECK(collided > 0);
}

TEST_CASE("a target at a quarter of a metre a second is followed within 5 mm") {
    for (unsigned seed = 0; seed < 6; ++seed) {
        CHECK(our_arm().play({circling_hand(seed, 0.06, 0.25)}, 4, false).largest_error_after(1.5) < 0.005);
    }
}

TEST_CASE("a millimetre of jitter gives under 5 radians a second squared") {
    Trial& trial = our_arm();
    trial.presses_triggers = false;
    for (unsigned seed = 0; seed < 6; ++seed) {
        CHECK(trial.play({jittering_hand(seed, 0.001, 0.002)}, 10, false).acceleration < 5);
    }
    const Hand tremor = [](double time) { return Rigid{Vec3{0.001} * std::sin(full_turn * 9 * time)}; };
    CHECK(trial.play({tremor}, 3, false).acceleration < 5);
}

} // namespace marionette::trials
