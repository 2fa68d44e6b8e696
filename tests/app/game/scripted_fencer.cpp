#include "tests/app/game/scripted_fencer.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::testing {
namespace {

constexpr double reaction_s = 0.25;
constexpr double hand_speed = 3;
constexpr double hand_acceleration = 30;
constexpr double turn_speed = 12;
constexpr double draw_back_s = 0.3;
constexpr double cut_s = 0.35;

Vec3 flat(const glm::dvec2& side) {
    return {side, 0};
}

} // namespace

ScriptedFencer::ScriptedFencer(std::uint64_t seed) : dice_(seed), head_{{0, dice_.between(1.5, 1.8), 0}} {}

Rigid ScriptedFencer::step(const View& view, double dt) {
    constexpr double glance_s = 0.04; // It tells motion from two views this far apart.
    now_ += dt;
    views_.emplace_back(now_, view);
    while (views_.size() > 1 && views_[1].first <= now_ - reaction_s - glance_s) {
        views_.pop_front();
    }
    const View& late = std::find_if(views_.rbegin(), std::prev(views_.rend()), [&](const auto& stamped) {
                           return stamped.first <= now_ - reaction_s;
                       })->second;
    const Vec3 toward = late.head - head_.position;
    head_.orientation = glm::angleAxis(std::atan2(-toward.x, -toward.z), Vec3{0, 1, 0});
    const auto own = [&](View world) {
        const Rigid own_from_world = inverse(head_);
        return View{{own_from_world * world.blade.from, own_from_world * world.blade.to}, {}, world.glows};
    };

    if (riposte_ && now_ > riposte_->begins + draw_back_s + cut_s + 0.05) {
        riposte_.reset();
    }
    const Hold guarding = guard(own(late), own(views_.front().second));
    move_toward(riposte_ ? cut(*riposte_) : guarding, dt);
    return head_ * Rigid{hold_.hand, turn_};
}

void ScriptedFencer::on_block(bool parried) {
    // It learns how long a cut takes to come. A thrust is met sooner, and teaches nothing of that.
    usual_wind_up_s_ =
        glm::mix(usual_wind_up_s_, now_ - glow_began_, block_felt_ > glow_began_ || faces_thrust_ ? 0 : 0.5);
    block_felt_ = now_;
    if (parried) {
        riposte_ = {now_ + reaction_s, side_.y < -0.3 ? glm::dvec2{std::copysign(1.0, side_.x), 0} : side_};
    }
}

ScriptedFencer::Hold ScriptedFencer::guard(const View& seen, const View& earlier) {
    constexpr Vec3 centre{0, -0.27, -0.42};
    if (seen.glows && !saw_glow_) {
        glow_began_ = now_ - reaction_s;
        misjudged_rad_ = dice_.between(-0.25, 0.25);
        parry_at_ = glow_began_ + usual_wind_up_s_ + dice_.between(-0.12, 0.12);
    }
    saw_glow_ = seen.glows;
    if (!seen.glows) {
        return {{0.15, -0.45, -0.35}, glm::normalize(Vec3{0, 1, -0.3})};
    }
    const Vec3 blade = glm::normalize(seen.blade.to - seen.blade.from);
    const Vec3 before = glm::normalize(earlier.blade.to - earlier.blade.from);
    const bool is_still = glm::distance(blade, before) < 0.03;
    faces_thrust_ = blade.z > 0.9 && is_still;
    if (faces_thrust_) {
        // A thrust: it sweeps an upright blade across the point.
        const double way = hold_.hand.x > 0.2 ? -1 : hold_.hand.x < -0.2 ? 1 : velocity_.x > 0.3 ? 1 : -1;
        return {{0.3 * way, seen.blade.to.y - 0.3, -0.55}, {0, 1, 0}};
    }
    if (blade.z < 0.75) {
        side_ = glm::normalize(glm::dvec2(blade));
    }
    const Vec3 out = glm::angleAxis(misjudged_rad_, Vec3{0, 0, 1}) * flat(side_);
    // Of the two ways to lay the blade across the cut, it takes the one with the point up, or else the nearer.
    Vec3 across = glm::cross(out, Vec3{0, 0, 1});
    across *= across.y + 0.5 * glm::dot(across, hold_.blade) < 0 ? -1 : 1;
    const double swing = glm::smoothstep(parry_at_ - 0.1, parry_at_ + 0.1, now_);
    return {centre + (0.16 + 0.26 * std::max(-out.y, 0.0) + 0.25 * swing) * out - 0.33 * across, across};
}

ScriptedFencer::Hold ScriptedFencer::cut(const Riposte& riposte) const {
    const double done = std::clamp((now_ - riposte.begins - draw_back_s) / cut_s, 0.0, 1.0);
    const double left = 1.6 - 2.1 * done * done;
    const auto turned = [&](double radians) {
        return std::sin(radians) * flat(riposte.side) - Vec3{0, 0, std::cos(radians)};
    };
    return {Vec3{0.05, std::min(1.3 - head_.position.y, -0.25), -0.12} + 0.5 * turned(0.6 * left), turned(left)};
}

void ScriptedFencer::move_toward(const Hold& goal, double dt) {
    const Vec3 offset = goal.hand - hold_.hand;
    const double speed = std::min(hand_speed, std::sqrt(1.5 * hand_acceleration * glm::length(offset)));
    velocity_ += ik::clamp_length(ik::clamp_length(offset / dt, speed) - velocity_, hand_acceleration * dt);
    hold_.hand += velocity_ * dt;

    const Quat arc = shortest_arc(hold_.blade, goal.blade);
    const double angle = std::max(angle_between({1, 0, 0, 0}, arc), 1e-9);
    hold_.blade =
        glm::normalize(glm::slerp(Quat{1, 0, 0, 0}, arc, std::min(turn_speed * dt / angle, 1.0)) * hold_.blade);
    turn_ = glm::normalize(shortest_arc(turn_ * Vec3{0, 0, -1}, hold_.blade) * turn_);
    if (riposte_) { // It turns an edge into the cut.
        const Vec3 normal = glm::cross(flat(riposte_->side), Vec3{0, 0, 1});
        const double roll = std::remainder(ik::angle_about(hold_.blade, turn_ * Vec3{1, 0, 0}, normal), half_turn);
        turn_ = glm::angleAxis(std::clamp(roll, -turn_speed * dt, turn_speed * dt), hold_.blade) * turn_;
    }
}

} // namespace marionette::testing
