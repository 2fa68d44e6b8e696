#include "app/game/posed_fighter.hpp"
#include "tests/app/game/bouts.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace game;
namespace {

constexpr Vec3 up{0, 1, 0};

double angle_of(const Vec3& a, const Vec3& b) {
    return angle_between({1, 0, 0, 0}, shortest_arc(a, b));
}

/// The worst violation of each limit on the opponent's arms, sword and feet, as they are drawn.
class Strain {
public:
    explicit Strain(Rung rung) : body_(style_of(rung).weapons) {}

    void watch(const Duel& duel, double dt, const std::function<void()>& step) {
        const Stance before = duel.computer().fencer().arm().stance();
        const double time = duel.bout().swordplay().time();
        step();
        const Stance& now = duel.computer().fencer().arm().stance();
        const double ticked = tick_s * (std::floor((time + dt) / tick_s + 1e-3) - std::floor(time / tick_s + 1e-3));
        if (ticked > 0) {
            hand_speed_ = std::max(hand_speed_, glm::distance(now.hand, before.hand) / ticked);
            turn_speed_ = std::max(turn_speed_, angle_of(pointing(sword_in(now)), pointing(sword_in(before))) / ticked);
        }
        if (time == 0) {
            body_.reset();
        }
        const Posture posture = duel.posture(opponent);
        const BodyPose& pose = body_.step(posture, SolverKind::automatic, dt);
        if (duel.computer().fencer().fall() == 0) {
            note_arms(pose, posture);
            self_clearance_ =
                std::min(self_clearance_, testing::clearance(blade_of(posture.sword, body_.weapons().length),
                                                             duel.fighter(opponent).hit_boxes()));
            for (const std::size_t side : both_sides) {
                const Vec3& ankle = pose.joints[side == left ? BodyJoint::left_foot : BodyJoint::right_foot].position;
                foot_error_ = std::max(foot_error_, glm::distance(ankle, posture.feet.value()[side].position));
            }
        }
    }

    void check(const Agility& limits, double least_clearance_m) const {
        CHECK(hand_speed_ <= limits.speed + 1e-9);
        CHECK(hand_speed_ > 1);
        CHECK(turn_speed_ <= limits.turn_speed + 1e-6);
        CHECK(bone_error_ < 1e-6);
        CHECK(elbow_bend_ <= glm::radians(152.01));
        CHECK(wrist_bend_ <= glm::radians(80.0));
        CHECK(grip_error_ < 0.005);
        CHECK(foot_error_ < 0.03); // A leg can fall short for an instant, as a lunge is thrown back.
        CHECK(self_clearance_ > least_clearance_m);
    }

private:
    void note_arms(const BodyPose& pose, const Posture& posture) {
        const ArmPose& arm = pose.arms[right];
        const Vec3 upper = arm.forearm.position - arm.upper_arm.position;
        const Vec3 lower = arm.hand.position - arm.forearm.position;
        bone_error_ = std::max({bone_error_, std::abs(glm::length(upper) - body_.proportions().upper_arm),
                                std::abs(glm::length(lower) - body_.proportions().forearm)});
        elbow_bend_ = std::max(elbow_bend_, angle_of(upper, lower));
        wrist_bend_ = std::max(wrist_bend_, angle_of(-lower, arm.hand.orientation * up));
        grip_error_ = std::max({grip_error_, glm::distance(arm.hand * -wrist_in_right_grip, posture.sword.position),
                                pose.arms[left].overreach});
    }

    PosedFighter body_;
    double hand_speed_ = 0;
    double turn_speed_ = 0;
    double bone_error_ = 0;
    double elbow_bend_ = 0;
    double wrist_bend_ = 0;
    double grip_error_ = 0;
    double foot_error_ = 0;
    double self_clearance_ = 1;
};

TEST_CASE("in defence, the opponent keeps to its speed and joint limits, and its blade out of itself") {
    using testing::StrikeKind;
    const auto level = GENERATE(Difficulty::easy, Difficulty::hard);
    Strain strain(Rung::sabre);
    for (const StrikeKind kind : {StrikeKind::feint, StrikeKind::waggle, StrikeKind::thrust, StrikeKind::unusual}) {
        std::ignore = testing::hold_tournament(kind, level, 60, std::bind_front(&Strain::watch, &strain));
    }
    strain.check(skill_at(level).agility, 0);
}

TEST_CASE("each opponent does so in whole bouts too, with its feet where it put them") {
    const auto rung = GENERATE(Rung::sabre, Rung::buckler, Rung::longsword);
    const auto level = GENERATE(Difficulty::easy, Difficulty::hard);
    CAPTURE(rung, level);
    Strain strain(rung);
    for (const std::uint64_t seed : {0, 1}) {
        std::ignore = testing::play_bout({.difficulty = level, .seed = seed, .rung = rung}, testing::fencing(seed),
                                         std::bind_front(&Strain::watch, &strain));
    }
    // In a low guard, the longsword can brush the hit box of a bent leg, which is wider than the knee.
    strain.check(skill_at(level).agility, rung == Rung::longsword ? -0.02 : 0);
}

TEST_CASE("it advances, retreats, circles and lunges, and a foot moves only while it is off the floor") {
    std::optional<std::array<Rigid, 2>> before;
    Vec3 low{9};
    Vec3 high{-9};
    double widest_m = 0;
    int strides = 0;
    const auto watch = [&](const Duel& duel, double dt, const std::function<void()>& step) {
        step();
        const Fencer& fencer = duel.computer().fencer();
        const std::array<Rigid, 2>& feet = fencer.footwork().feet();
        REQUIRE(std::min(feet[0].position.y, feet[1].position.y) == 0);
        for (std::size_t side = 0; before && side < 2; ++side) {
            const Vec3& was = (*before)[side].position;
            REQUIRE((feet[side].position == was || feet[side].position.y > 0 || was.y > 0));
            REQUIRE(glm::distance(feet[side].position, was) < 6.5 * dt);
            strides += was.y == 0 && feet[side].position.y > 0 ? 1 : 0;
        }
        before = feet;
        low = glm::min(low, fencer.place().position);
        high = glm::max(high, fencer.place().position);
        widest_m = std::max(widest_m, glm::distance(feet[0].position, feet[1].position));
    };
    std::ignore = testing::play_bout({.seed = 5}, testing::fencing(5), watch);
    CHECK(strides > 50);
    CHECK(high.x - low.x > 0.4);
    CHECK(high.z - low.z > 0.4);
    CHECK(widest_m > 0.75);
}

void let_time_pass(Fencer& fencer, double seconds, const Carriage& goal) {
    for (int tick = 0; tick * tick_s < seconds; ++tick) {
        fencer.step(goal);
    }
}

TEST_CASE("it recoils from where it was struck") {
    const auto after_blow = [](const Vec3& position, const Vec3& direction) {
        Fencer fencer({}, {}, /*rooted=*/true);
        const Vec3 head = fencer.posture().head.position;
        fencer.recoil(position, direction, 1);
        let_time_pass(fencer, 0.15, {});
        const Vec3 moved = fencer.posture().head.position - head;
        let_time_pass(fencer, 1.5, {});
        CHECK(glm::distance(fencer.posture().head.position, head) < 0.001);
        return moved;
    };
    CHECK(after_blow({0, 1.4, -0.12}, {0, 0, 3}).z > 0.08);   // The chest is driven back,
    CHECK(after_blow({0, 0.95, -0.12}, {0, 0, 3}).z < -0.08); // and it doubles over the belly.
    CHECK(after_blow({0.1, 1.6, 0}, {-9, 0, 0}).x < -0.08);
    CHECK(after_blow({-0.1, 1.6, 0}, {9, 0, 0}).x > 0.08);
}

TEST_CASE("it staggers back, falls flat with every joint above the floor, and gets up again") {
    const auto rung = GENERATE(Rung::sabre, Rung::buckler, Rung::longsword);
    Fencer fencer({}, style_of(rung).weapons, /*rooted=*/false);
    PosedFighter body(style_of(rung).weapons);
    fencer.recoil({0, 1.4, -0.12}, {4, 0, 3}, 1);
    fencer.stagger();
    let_time_pass(fencer, 0.3, {.walking_speed = 0});
    CHECK(fencer.place().position.z > 0.15);

    const auto lowest_joint = [&](double seconds, bool fallen) {
        double lowest = 1;
        for (int tick = 0; tick * tick_s < seconds; ++tick) {
            fencer.step({.fallen = fallen});
            for (const Rigid& joint : body.step(fencer.posture(), SolverKind::automatic, tick_s).joints) {
                lowest = std::min(lowest, joint.position.y);
            }
        }
        return lowest;
    };
    CHECK(lowest_joint(2, true) > -0.005);
    CHECK(body.pose().joints[BodyJoint::head].position.y < 0.25);
    CHECK(body.pose().joints[BodyJoint::hips].position.y < 0.2);
    CHECK(lowest_joint(2.4, false) > -0.005);
    CHECK(fencer.posture().head.position.y > 1.55);
}

} // namespace
} // namespace marionette
