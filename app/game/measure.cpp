#include "app/game/measure.hpp"

#include "ik/body/heading.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr double arena_radius_m = 4.3;
constexpr double circling_lead_m = 0.02; // How far round its goal is kept, which sets the speed of its circling.
/// It circles only this far from where it started, so that it stays before someone who is seated, or has a mouse.
constexpr double widest_bearing = 0.3;

} // namespace

Measure::Measure(const Rigid& place, double restlessness)
    : home_(place.orientation * Vec3{0, 0, 1}), restlessness_(restlessness) {}

void Measure::wander(double now, Dice& dice) {
    if (now >= next_change_) {
        next_change_ = now + dice.between(0.7, 1.8);
        drift_m_ = restlessness_ * dice.between(-0.14, 0.14);
        const bool heads_home = dice.chance(std::abs(bearing_) / widest_bearing);
        way_round_ = heads_home ? (bearing_ > 0 ? -1 : 1) : dice.below(3) - 1;
    }
}

Rigid Measure::place(const Vec3& position, const Vec3& head, double distance, bool circles) {
    const Vec3 centre = ik::across(head, up);
    const Vec3 away = glm::distance(position, centre) > 1e-3 ? glm::normalize(position - centre) : home_;
    bearing_ = ik::angle_about(up, home_, away);
    const bool is_at_limit = std::abs(bearing_) > widest_bearing && bearing_ * way_round_ > 0;
    const double lead = circles && !is_at_limit ? way_round_ * restlessness_ * circling_lead_m : 0;
    const Vec3 spot = centre + distance * away + lead * glm::cross(up, away);
    return {ik::clamp_length(spot, std::max(arena_radius_m, glm::length(centre))),
            ik::yawed(std::atan2(away.x, away.z))};
}

} // namespace marionette::game
