#include "app/game/threat.hpp"

#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette::game {
namespace {

constexpr Vec3 chest{0, 1.3, 0};
constexpr double velocity_window_s = 7 * tick_s; // Speeds are measured over this interval.
constexpr double out_of_range_m = 2.3;
constexpr double striking_distance_m = 0.78; // From the hand to the aim point, as a cut lands.
constexpr double min_wind_up_rad = glm::radians(32.0);
constexpr double min_turn_speed = 0.8;
constexpr double min_advance = 0.15; // Metres a second.
constexpr double thrust_cone_rad = glm::radians(28.0);
constexpr double thrust_room_m = 0.4; // A tip at rest nearer than this has no room to thrust.

double angle_of(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// A compromise: a wrist cut leaves the hand in place, and a shoulder cut brings it into line with the aim point.
Vec3 hand_at_landing(const Vec3& hand, const Vec3& head, const Vec3& aim_point) {
    const Vec3 shoulders = head - Vec3{0, 0.28, 0};
    const Vec3 offset = glm::mix(hand, shoulders, 0.6) - aim_point;
    const double distance = std::max(glm::length(offset), 1e-3);
    return aim_point + offset * (std::min(striking_distance_m, distance) / distance);
}

/// The aim point: the chest, unless the blade is already sweeping a level plane above or below it.
Vec3 aim_point_of(const Rigid& sword, const Vec3& spin) {
    const double speed = glm::length(spin);
    if (speed < 2 || std::abs(spin.y) < 0.7 * speed) {
        return chest;
    }
    return {0, std::clamp(glm::dot(sword.position, spin) / spin.y, 0.7, 1.65), 0};
}

} // namespace

Segment Threat::with_left_to_turn(double radians) const {
    const Vec3 last = glm::normalize(landed.to - landed.from);
    const Vec3 hand = glm::mix(landed.from, seen.from, std::min(radians / std::max(drawn_back, 0.1), 1.0));
    return {hand, hand + glm::distance(landed.from, landed.to) * (last * std::cos(radians) + line * std::sin(radians))};
}

Threat read_threat(const Sightings& seen, double length, double delay, bool repeats, const Rigid& own_from_world) {
    const auto part = repeats ? &Sighting::hand : &Sighting::sword;
    const Sighting& sample = seen.ago(delay);
    const Rigid sword = own_from_world * sample.*part;
    const Rigid before = own_from_world * seen.ago(delay + velocity_window_s).*part;
    const Vec3 direction = pointing(sword);
    const double distance = glm::distance(sword.position, chest);
    if (distance > out_of_range_m || sword.position.z > -0.1) {
        return {};
    }

    const Vec3 spin = glm::cross(pointing(before), direction) / velocity_window_s;
    const double closing = glm::dot(glm::cross(spin, direction), chest - sword.position) / distance;
    const bool swinging = closing > min_turn_speed;
    const Vec3 aim_point = swinging ? aim_point_of(sword, spin) : chest;
    const Vec3 hand = hand_at_landing(sword.position, own_from_world * sample.head, aim_point);
    const Vec3 last = glm::normalize(aim_point - hand);
    Threat threat{.closing = closing, .seen = blade_of(sword, length), .landed = {hand, hand + length * last}};
    threat.drawn_back = angle_of(direction, last);

    const double off_line = angle_of(direction, chest - sword.position);
    const bool turning = swinging || glm::length(spin) > 2 * min_turn_speed;
    if (threat.drawn_back > (turning ? 0.4 : 1) * min_wind_up_rad && (turning || off_line > thrust_cone_rad)) {
        const Vec3 aside = ik::across(direction, last);
        threat.kind = Threat::Kind::cut;
        threat.under_way = swinging;
        threat.line = glm::length(aside) > 1e-6 ? glm::normalize(aside) : ik::any_perpendicular(last);
        return threat;
    }
    const double advance = glm::dot(sword.position - before.position, direction) / velocity_window_s;
    threat.under_way = advance > min_advance;
    if (!turning && off_line < thrust_cone_rad && direction.z > 0.5 &&
        (threat.under_way || -threat.seen.to.z > thrust_room_m)) {
        const Vec3 since = direction * (threat.under_way && !repeats ? 2 * advance * delay : 0); // A thrust speeds up.
        const Vec3 point = sword.position - direction * (sword.position.z / direction.z);
        threat.kind = Threat::Kind::thrust;
        threat.seen = {threat.seen.from + since, threat.seen.to + since};
        threat.landed = {point - length * direction, point};
    }
    return threat;
}

} // namespace marionette::game
