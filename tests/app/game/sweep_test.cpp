#include "app/game/sweep.hpp"
#include "ik/skeleton/rotation.hpp"
#include "tests/app/game/strikes.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace marionette {
using namespace game;
using namespace ik;
namespace {

using testing::clearance;

constexpr Vec3 up{0, 1, 0};

double apart(const Rigid& a, const Rigid& b) {
    const Segment across = closest_points(blade_of(a), blade_of(b));
    return glm::distance(across.from, across.to);
}

Rigid upright_at(const Vec3& grip) {
    return {grip, shortest_arc({0, 0, -1}, up)};
}

Rigid level(double yaw) {
    return {{0, 1.3, 0}, glm::angleAxis(yaw, up)};
}

class Dice {
public:
    double any(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    Vec3 point(double size) { return {any(-size, size), any(-size, size), any(-size, size)}; }

    /// A step in which the tip goes up to `metres`, partly by turning.
    Motion move(double metres) {
        const Rigid from{point(0.25), glm::angleAxis(any(0, half_turn), glm::normalize(point(1)))};
        const double turning = any(0, 1);
        return {from,
                {from.position + glm::normalize(point(1)) * (metres * (1 - turning)),
                 glm::angleAxis(metres * turning / blade_length, glm::normalize(point(1))) * from.orientation}};
    }

private:
    std::mt19937 random_{8};
};

TEST_CASE("the closest points of two segments match a brute-force search") {
    Dice dice;
    for (int trial = 0; trial < 200; ++trial) {
        const Segment a{dice.point(1), dice.point(1)};
        const Vec3 start = dice.point(1);
        const Segment b{start, trial % 4 == 0 ? start + (a.to - a.from) * (trial % 8 == 0 ? 0.0 : 0.7) : dice.point(1)};
        double least = 10;
        for (int i = 0; i <= 100; ++i) {
            for (int j = 0; j <= 100; ++j) {
                least = std::min(least,
                                 glm::distance(glm::mix(a.from, a.to, i / 100.0), glm::mix(b.from, b.to, j / 100.0)));
            }
        }
        const double found = glm::distance(closest_points(a, b).from, closest_points(a, b).to);
        REQUIRE(found <= least + 1e-9);
        REQUIRE(found >= least - 0.02);
    }
}

TEST_CASE("blades that cross between two frames meet, and a pass 2 cm clear does not") {
    const Motion cut{level(0.4), level(-0.4)};
    const Rigid guard = upright_at({0, 1, -0.6});
    REQUIRE(apart(cut.from, guard) > 0.2);
    REQUIRE(apart(cut.to, guard) > 0.2);
    const Swept swept = sweep(cut, {guard, guard}, {});
    REQUIRE(swept.guard_contact);
    CHECK(glm::distance(swept.guard_contact.value_or(Contact{}).position, Vec3{0, 1.3, -0.6}) < blade_thickness);
    CHECK_THAT(apart(swept.sword, guard), WithinAbs(blade_thickness, 1e-3));
    CHECK(angle_about(up, guard.position - swept.sword.position, pointing(swept.sword)) > 0); // Still on its own side.

    for (const Vec3& clear : {Vec3{0, 1, -blade_length - 0.03}, Vec3{0, 1.33, -0.6}}) {
        const Swept missed = sweep(cut, {upright_at(clear), upright_at(clear)}, {});
        CHECK_FALSE(missed.guard_contact);
        CHECK(travel(missed.sword, cut.to) < 1e-9);
    }
}

TEST_CASE("a blade that is pressed on slides along the other") {
    const Rigid guard = upright_at({0, 1, -0.6});
    Rigid sword = level(0.1);
    for (int frame = 1; frame <= 30; ++frame) {
        sword = sweep({sword, Rigid{{0, 0.01 * frame, 0}} * level(-0.2)}, {guard, guard}, {}).sword;
    }
    CHECK_THAT(closest_points(blade_of(sword), blade_of(guard)).to.y, WithinAbs(1.6, 0.02));
    CHECK_THAT(apart(sword, guard), WithinAbs(blade_thickness, 1e-3));
}

TEST_CASE("at up to 40 m/s, a sweep finds the contacts that 1,000 sub-steps find, and no others") {
    constexpr int substeps = 1000;
    constexpr double graze_m = 1e-3;
    const double rate = GENERATE(45.0, 90.0, 144.0);
    Dice dice;
    int guard_contacts = 0;
    int body_contacts = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Motion sword = dice.move((trial % 2 == 0 ? 40 : dice.any(1, 40)) / rate);
        const Motion other = dice.move(dice.any(0, 20) / rate);
        const std::array body{Capsule{{dice.point(0.6), dice.point(0.6)}, dice.any(0.03, 0.12)}};
        double nearest_blade = 10;
        double nearest_body = 10;
        for (int step = 0; step <= substeps; ++step) {
            const double fraction = static_cast<double>(step) / substeps;
            const Rigid now = blend(sword.from, sword.to, fraction);
            nearest_blade =
                std::min(nearest_blade, apart(now, blend(other.from, other.to, fraction)) - blade_thickness);
            nearest_body = std::min(nearest_body, clearance(blade_of(now), body));
        }
        CAPTURE(rate, trial);
        const Swept swept = sweep(sword, other, body);
        if (std::abs(nearest_blade) > graze_m) {
            REQUIRE(swept.guard_contact.has_value() == (nearest_blade < 0));
            guard_contacts += swept.guard_contact ? 1 : 0;
        }
        if (!swept.guard_contact && clearance(blade_of(sword.from), body) > 0 && std::abs(nearest_body) > graze_m) {
            REQUIRE(swept.body_contact.has_value() == (nearest_body < 0));
            body_contacts += swept.body_contact ? 1 : 0;
        }
    }
    CHECK(guard_contacts > 20);
    CHECK(body_contacts > 20);
}

TEST_CASE("a buckler stops a thrust anywhere on its disc, at any speed, and nothing beyond its rim") {
    const double angle = GENERATE(0.0, 0.5, 1.1, 1.57, 2.9, 4.0);
    const double radius = GENERATE(0.0, 0.027, 0.1, 0.18, 0.22);
    CAPTURE(angle, radius);
    const auto bars = buckler_bars({-buckler_centre}); // The disc lies in y = 0.
    const Vec3 point = radius * Vec3{std::cos(angle), 0, std::sin(angle)};
    const Motion thrust{upright_at(point - 1.3 * up), upright_at(point - 0.3 * up)};
    const Swept swept = sweep(thrust, {upright_at({9, 0, 0}), upright_at({9, 0, 0})}, {}, bars);
    REQUIRE(swept.guard_contact.has_value() == (radius < buckler_radius));
    if (swept.guard_contact) {
        CHECK(swept.guard_contact->on_shield);
        CHECK_THAT(swept.guard_contact->position.y, WithinAbs(-0.02, 0.025));
    }
}

TEST_CASE("a body that has moved onto a blade since the last step counts as entered") {
    const std::array body{Capsule{{{0, 1, -0.5}, {0, 1.6, -0.5}}, 0.1}};
    const Motion still{level(0), level(0)};
    const Motion away{upright_at({9, 0, 0}), upright_at({9, 0, 0})};
    CHECK(sweep(still, away, body, {}, /*was_in_body=*/false).body_contact);
    CHECK_FALSE(sweep(still, away, body, {}, /*was_in_body=*/true).body_contact);
}

} // namespace
} // namespace marionette
