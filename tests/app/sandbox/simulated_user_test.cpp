#include "app/sandbox/desktop/simulated_user.hpp"
#include "tests/support/catch.hpp"

namespace marionette::sandbox {
namespace {

struct Desk {
    SimulatedUser user;
    HeldKeys keys;
    Pane pane = lay_out_mirror({1280, 720}, MirrorMode::orbit, {}, {}, standing_rig().head).pane_at({640, 360});

    void drag_and_roll() {
        user.begin_drag(pane, {640, 0}, {});
        user.drag(pane, {640, 360}, {440, 160});
        user.roll_hand(6);
        away_after(0.5);
    }

    /// How far the right hand then is from rest, in metres and radians together.
    double away_after(double seconds) {
        Rigid grip;
        for (int frame = 0; frame < seconds * 50; ++frame) {
            grip = user.step(keys, 0.02).hands[right].grip;
            keys.end_frame();
        }
        const Rigid rest = standing_rig().hands[right].grip;
        return glm::distance(grip.position, rest.position) + angle_between(grip.orientation, rest.orientation);
    }
};

} // namespace

TEST_CASE("a simulated hand stays while it is worked, waits a little when let go, and then returns to rest") {
    Desk desk;
    desk.drag_and_roll();
    const double away = desk.away_after(5);
    REQUIRE(away > 1.1);
    desk.user.end_drag();
    CHECK(desk.away_after(1) == away);
    desk.keys.note({WindowEvent::Type::press, Key::space});
    CHECK(desk.away_after(5) == away);
    desk.keys.note({WindowEvent::Type::release, Key::space});
    CHECK(desk.away_after(2.5) < 1e-9);
}

TEST_CASE("a simulated hand that is swapped away from stays, until the scene changes") {
    Desk desk;
    desk.drag_and_roll();
    desk.user.end_drag();
    desk.user.swap_hands();
    CHECK(desk.away_after(5) > 1.1);
    desk.user.rest_hands();
    CHECK(desk.away_after(0.6) < 1e-9);
}

TEST_CASE("a simulated free hand keeps a shield up on its own side, facing ahead and outward") {
    for (const std::size_t hand : both_sides) {
        Desk desk;
        Rigid grip;
        for (int frame = 0; frame < 200; ++frame) { // Longer than an idle hand waits to rest.
            desk.user.use_tool([](const Rigid& held, auto&&...) { return held; }, 1 - hand, {0, 0}, false, 0.02);
            desk.user.hold_up(hand);
            grip = desk.user.step(desk.keys, 0.02).hands[hand].grip;
        }
        const double outward = hand == right ? 1 : -1;
        const Vec3 facing = grip.orientation * Vec3{0, -1, 0};
        CHECK(outward * grip.position.x > 0.3);
        CHECK_THAT(grip.position.y, WithinAbs(1.25, 0.1));
        CHECK(outward * facing.x > 0.2);
        CHECK(facing.z < -0.8);
    }
}

} // namespace marionette::sandbox
