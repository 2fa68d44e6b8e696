#include "app/game/tracked_player.hpp"

#include <utility>

namespace marionette::game {

void TrackedPlayer::track(const Posture& posture, bool steady, double time) {
    constexpr double jump_speed = 70; // Metres a second at the tip. Anything faster is a fault of tracking.
    const double moved = glm::distance(tip_of(to_.sword), tip_of(posture.sword));
    is_steady_ = std::exchange(has_pose_, true) && steady && moved <= jump_speed * (time - to_time_);
    has_jumped_ |= !is_steady_;
    from_ = is_steady_ ? to_ : posture;
    to_ = posture;
    from_time_ = std::exchange(to_time_, time);
}

Intent TrackedPlayer::step(const Situation& situation) {
    const double share = to_time_ > from_time_ ? (situation.now - from_time_) / (to_time_ - from_time_) : 1;
    return {.posture = share < 1 ? interpolate(from_, to_, std::max(share, 0.0)) : to_,
            .continuous = !std::exchange(has_jumped_, !is_steady_)};
}

Posture TrackedPlayer::shown(const Fighter& fighter) const {
    Posture posture = to_;
    if (is_steady_ && fighter.collides() && travel(fighter.sword(), fighter.intent().posture.sword) > 1e-6) {
        posture.sword = fighter.sword();
    }
    return posture;
}

} // namespace marionette::game
