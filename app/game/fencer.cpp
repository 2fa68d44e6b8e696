#include "app/game/fencer.hpp"

#include "ik/body/heading.hpp"

#include <marionette/body.hpp>

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr double walking_acceleration = 6;
constexpr double facing_speed = 3;
constexpr double lunging_speed = 2.2;
constexpr double lunging_acceleration = 16;
constexpr double falling_s = 1.1;
constexpr double rising_s = 1.6;
constexpr double lying_height_m = 0.13;

/// The heights at which the body solver puts a fencer's joints, standing straight.
struct Build {
    double ankle = 0;
    double hips = 0;
    double chest = 0;
};

const Build& build() {
    static const Build heights = [] {
        const BodyJoints joints = t_pose(proportions_for({.eye_height = fencer_eye_height}, fencer_eye_height));
        return Build{joints[BodyJoint::left_foot].position.y, joints[BodyJoint::hips].position.y,
                     joints[BodyJoint::left_upper_arm].position.y};
    }();
    return heights;
}

/// Raises a point that would be under the floor, by turning the sword about its grip.
void keep_off_floor(Rigid& sword, double length) {
    constexpr double clearance_m = 0.02;
    const Vec3 blade = pointing(sword);
    if (const double lowest = (clearance_m - sword.position.y) / length; blade.y < lowest && blade.y > -1) {
        const Vec3 raised = std::sqrt(1 - lowest * lowest) * glm::normalize(ik::across(blade, up)) + lowest * up;
        sword.orientation = shortest_arc(blade, raised) * sword.orientation;
    }
}

} // namespace

Fencer::Fencer(const Rigid& place, const Weapons& weapons, bool rooted)
    : weapons_(weapons), is_rooted_(rooted), place_(place), footwork_(footing(0)),
      arm_({within_reach(ready_stance.hand, weapons.two_handed), ready_stance.roll, ready_stance.tilt}) {
    pose();
}

void Fencer::step(const Carriage& goal) {
    fall_heading_ = fall_ > 0 ? fall_heading_ : std::clamp(std::atan2(last_blow_.x, last_blow_.z), -0.6, 0.6);
    fall_ = std::clamp(fall_ + tick_s / (goal.fallen ? falling_s : -rising_s), 0.0, 1.0);
    if (!is_rooted_) {
        walk(goal);
    }
    arm_.step(goal.stance, goal.agility);
    buckler_ += servo(goal.buckler - buckler_, buckler_velocity_, goal.agility.speed, goal.agility.acceleration);
    trunk_.step(9);
    neck_.step(12);
    pose();
}

void Fencer::put_at(const Rigid& place) {
    const Rigid new_from_old = place * inverse(place_);
    place_ = place;
    velocity_ = new_from_old.orientation * velocity_;
    shove_ = new_from_old.orientation * shove_;
    footwork_.carry(new_from_old);
    pose();
}

void Fencer::walk(const Carriage& goal) {
    constexpr double shove_decay = 4; // Per second.
    // The rear foot must stay until it is back from a lunge, and both for a fall.
    const bool stays = fall_ > 0 || goal.lunge_m > 0 || lunge_m() > 0.15;
    const Vec3 offset = stays ? Vec3(0) : goal.place.position - place_.position;
    shove_ *= std::exp(-shove_decay * (fall_ > 0 ? 3 : 1) * tick_s);
    place_.position += servo(offset, velocity_, goal.walking_speed, walking_acceleration * (stays ? 3 : 1));
    place_.position += tick_s * shove_;
    if (!stays) {
        const double turn = ik::twist_angle(goal.place.orientation * glm::conjugate(place_.orientation), up);
        place_.orientation =
            glm::normalize(ik::yawed(tick_s * std::clamp(8 * turn, -facing_speed, facing_speed)) * place_.orientation);
    }
    const double recovering = goal.lunge_m > 0 ? 1 : 0.6;
    lowered_ += servo(Vec3{0, goal.crouch_m, goal.lunge_m} - lowered_, lowering_, recovering * lunging_speed,
                      recovering * lunging_acceleration);
    // The front foot leads a lunge, and comes back only when the hips have started to.
    footwork_.step(footing(goal.lunge_m > 0 ? goal.lunge_m : lunge_m() * (lowering_.z < -0.7 ? 0 : 1)),
                   velocity_ + shove_);
}

/// On guard: the sword side's foot points at the adversary, and the other is behind it and turned out.
std::array<Rigid, 2> Fencer::footing(double lunge_m) const {
    if (is_rooted_) {
        return {place_ * Rigid{{-0.13, 0, 0}, ik::yawed(0.15)}, place_ * Rigid{{0.13, 0, 0}, ik::yawed(-0.15)}};
    }
    return {place_ * Rigid{{-0.14, 0, 0.2}, ik::yawed(0.85)}, place_ * Rigid{{0.12, 0, -0.22 - 1.3 * lunge_m}}};
}

void Fencer::recoil(const Vec3& position, const Vec3& direction, double force) {
    const Rigid own_from_world = inverse(place_);
    const Vec3 lever = own_from_world * position - own_from_world * posture_.hips.position;
    const Vec3 push = glm::normalize(ik::clamp_length(own_from_world.orientation * direction, 1) + Vec3{0, 0, 0.8});
    // A blow to the chest or the head drives it back, and one to the belly or the legs doubles it over.
    const double above_belly = std::clamp((lever.y - 0.2) / 0.25, -1.0, 1.0);
    const Vec3 bend = above_belly * glm::cross(up, push);
    const Vec3 twist = 4 * glm::cross(lever, push).y * up;
    trunk_.velocity += force * (5.5 * bend + 4.0 * twist);
    neck_.velocity += force * (lever.y > 0.6 ? 14.0 : -5.0) * bend; // A head that is not struck lags behind.
    last_blow_ = push;
}

void Fencer::stagger() {
    constexpr double speed = 1.7;
    shove_ = place_.orientation * ik::clamp_length({last_blow_.x, 0, std::max(last_blow_.z, 0.6)}, 1) * speed;
}

void Fencer::pose() {
    const double lunge = lunge_m();
    const double side_on = is_rooted_ ? 0 : 1;
    const Vec3 sway = 0.18 * glm::cross(trunk_.offset, up); // The hips give way to balance a bent trunk.
    const double dip = 0.5 * lunge * lunge + 0.15 * lunge + 0.06 * glm::length(shove_) + 0.03 * glm::length(velocity_);
    Rigid hips{Vec3{0, build().hips - lowered_.y - dip, -lunge} - ik::across(sway, up), ik::yawed(0.35 * side_on)};
    hips.position.y = std::min(hips.position.y, highest_hips(hips));
    Quat trunk = trunk_.rotation() * ik::pitched(-0.5 * lowered_.y - 0.4 * lunge);
    Quat head = neck_.rotation() * trunk_.rotation() * ik::pitched(-0.08);

    // The knees give first, it sits back, and then its shoulders come down.
    const double sunk = std::pow(std::min(fall_ / 0.62, 1.0), 2);
    const double laid = glm::smoothstep(0.35, 1.0, fall_);
    const Vec3 behind = ik::yawed(fall_heading_) * Vec3{0, 0, 1};
    const auto tipped = [&](double radians) { return glm::angleAxis(radians, glm::cross(up, behind)); };
    hips.position = glm::mix(hips.position, 0.62 * behind + lying_height_m * up,
                             Vec3{glm::smoothstep(0.0, 0.7, fall_), sunk, glm::smoothstep(0.0, 0.7, fall_)});
    const double slump = 0.35 * std::sin(half_turn * std::min(fall_ / 0.6, 1.0));
    const Quat lying = tipped(1.52 * laid - slump);
    hips.orientation = tipped(0.4 * sunk + 1.1 * laid) * glm::slerp(hips.orientation, Quat{1, 0, 0, 0}, sunk);
    trunk = lying * glm::slerp(trunk, Quat{1, 0, 0, 0}, sunk);
    head = tipped(1.5 * laid * laid - 1.5 * slump) * ik::yawed(0.5 * laid) * head;

    const double spine = build().chest - build().hips;
    // With both hands on the hilt, the chest turns after them.
    const double turn = weapons_.two_handed ? -(1 - sunk) * (0.15 + 1.3 * arm_.stance().hand.x) : 0.12 * side_on;
    const Rigid chest{hips.position + trunk * (spine * up), trunk * ik::yawed(turn)};
    const Rigid neck{chest * (ik::shoulder_drop * up), head};
    // The stance keeps its aim while the trunk leans, and so only follows the shoulders. In a fall it goes over too.
    frame_ = place_ * Rigid{chest.position, lying} * Rigid{-build().chest * up};

    posture_ = {place_ * neck * Rigid{-ik::neck_in_head},
                frame_ * sword_in(arm_.stance()),
                {},
                place_ * chest,
                place_ * hips,
                footwork_.feet()};
    posture_.off_hand = off_hand();
    for (Rigid& foot : *posture_.feet) {
        foot.position.y += build().ankle;
    }
    // Its arms drop to the floor beside it.
    const auto drop = [&](Rigid& hand, const Rigid& own) {
        hand = blend(hand, place_ * Rigid{ik::across(chest.position, up), ik::yawed(fall_heading_)} * own, laid);
    };
    drop(posture_.sword, {{0.7, 0.09, -0.3}, ik::yawed(-2.2) * glm::angleAxis(half_turn / 2, Vec3{0, 0, 1})});
    drop(posture_.off_hand,
         {{-0.68, 0.11, -0.3}, weapons_.buckler ? ik::yawed(2.4) : ik::yawed(1.1) * ik::pitched(half_turn / 2)});
    if (fall_ > 0) {
        keep_off_floor(posture_.sword, weapons_.length);
    }
}

/// The hips sink as far as they must for both legs to reach their feet.
double Fencer::highest_hips(const Rigid& hips) const {
    constexpr double least_height_m = 0.5;
    const double leg = build().hips - build().ankle;
    double highest = build().hips;
    for (std::size_t side = 0; side < 2 && !is_rooted_; ++side) {
        const Vec3 span = place_ * hips * Vec3{side == 0 ? -0.09 : 0.09, 0, 0} - footwork_.feet()[side].position;
        const double upright = std::pow(0.95 * leg, 2) - span.x * span.x - span.z * span.z;
        highest = std::min(highest, build().ankle + std::sqrt(std::max(upright, least_height_m * least_height_m)));
    }
    return highest;
}

Rigid Fencer::off_hand() const {
    if (weapons_.two_handed) {
        return posture_.sword * Rigid{second_fist};
    }
    if (weapons_.buckler) {
        const Vec3 facing = buckler_ - Vec3{0, 1.3, 0.35};
        return frame_ * Rigid{buckler_, shortest_arc({0, 0, -1}, facing) * ik::pitched(half_turn / 2)};
    }
    // It is thrown back in a lunge, and out when the trunk is jolted, for balance.
    const double flung = std::min(glm::length(trunk_.offset) + 0.2 * glm::length(shove_), 0.5);
    const Vec3 place = Vec3{-0.27, 0.98, -0.03} + lunge_m() * Vec3{-0.1, 0.3, 0.8} + flung * Vec3{-0.5, 0.5, -0.1};
    return frame_ * Rigid{place, glm::angleAxis(0.6 - 2 * flung - lunge_m(), Vec3{0, 0, 1}) *
                                     ik::pitched(0.5 - 2.2 * lunge_m())};
}

} // namespace marionette::game
