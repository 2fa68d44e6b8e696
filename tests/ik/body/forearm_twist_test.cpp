#include "ik/body/elbow.hpp"
#include "ik/body/forearm_twist.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;

TEST_CASE("a hand's roll is counted on past thumb down") {
    const double degrees = GENERATE(-130.0, 0.0, 90.0, 220.0);
    const Quat hand = thumb_up * turn(40, z_axis) * turn(degrees, y_axis);
    CHECK_THAT(glm::degrees(hand_roll(thumb_up, hand)), WithinAbs(degrees, 1e-9));
}

TEST_CASE("a forearm's skin never jumps as the hand spins, and comes to rest at the hand's roll") {
    const int degrees_a_frame = GENERATE(-5, -1, 1, 5);
    ForearmTwist twist;
    const auto at = [&](int degrees) {
        return glm::degrees(twist.step(hand_roll(thumb_up, thumb_up * turn(degrees, y_axis)), frame_s));
    };
    double last = at(0);
    for (int degrees = 0; std::abs(degrees) <= 1080; degrees += degrees_a_frame) {
        const double shown = at(degrees);
        CAPTURE(degrees_a_frame, degrees);
        REQUIRE(std::abs(shown - last) < 20);
        REQUIRE(std::abs(shown - 45) < 211);
        last = shown;
    }
    for (int frame = 0; frame < 30; ++frame) {
        last = at(0);
    }
    CHECK_THAT(last, WithinAbs(0, 1e-9));
}

TEST_CASE("a forearm's skin follows a hand that trembles where its roll wraps, and one that jumps") {
    ForearmTwist twist;
    for (const double degrees : {220.0, 230.0, 221.0, 250.0, 200.0, -30.0, -110.0, -140.0, -130.0, 90.0}) {
        const double roll = hand_roll(thumb_up, thumb_up * turn(degrees, y_axis));
        CHECK_THAT(glm::degrees(twist.step(roll, frame_s)), WithinAbs(degrees, 1e-9));
    }
}

} // namespace marionette
