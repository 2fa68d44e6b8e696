#include "app/game/wildness.hpp"

#include "app/game/sweep.hpp"

namespace marionette::game {
namespace {

constexpr double resting_speed = 1;      // Of the tip, in metres a second. Below it the gauge empties.
constexpr double settling_s = 0.25;      // The speed is smoothed, so that a pause between two strokes is no rest.
constexpr double wild_path_m = 12;       // The tip's path beyond the resting speed that fills the gauge.
constexpr double hand_leverage = 3.2;    // A jab moves the tip no further than the hand, but is as much effort.
constexpr double defending_share = 0.35; // Under attack, a blade has good reason to move.
constexpr double emptying_rate = 1.6;    // Per second, when quite still.

// A swing that follows hard on another counts for more than its path, so that the third of a flurry is wild.
constexpr double swinging_speed = 4.5;
constexpr double fastest_guard = 9;
constexpr double passing_cosine = 0.7;
constexpr double flurry_s = 1;
constexpr double flurry_level = 0.36;

constexpr double blocked_level = 0.15;
constexpr double success_level = 0.4;
constexpr double highest_level = 1.25; // So that about a second's rest always calms it.
constexpr double calm_level = 0.5;

} // namespace

void Wildness::watch(const Rigid& sword, bool continuous, const Vec3& target, bool is_attacked) {
    if (!continuous) {
        recent_.clear();
    }
    recent_.add(sword);
    const Rigid& before = recent_.back(recent_.size());
    const double window_s = std::max(recent_.seconds(), tick_s);
    const double tip_speed = glm::distance(tip_of(sword), tip_of(before)) / window_s;
    const double hand_speed = glm::distance(sword.position, before.position) / window_s;
    speed_ += (std::max(tip_speed, hand_leverage * hand_speed) - speed_) * tick_s / settling_s;
    const double excess = speed_ - resting_speed;
    level_ += tick_s * (excess > 0 ? (is_attacked ? defending_share : 1) * excess / wild_path_m
                                   : emptying_rate * std::max(2 * excess, -1.0));

    const bool is_on_target = glm::dot(pointing(sword), glm::normalize(target - sword.position)) > passing_cosine;
    since_pass_s_ += tick_s;
    if (is_on_target && !is_passing_ && tip_speed > swinging_speed) {
        // A change of guard may also pass in front.
        level_ += since_pass_s_ < flurry_s && (!is_attacked || tip_speed > fastest_guard) ? flurry_level : 0;
        since_pass_s_ = 0;
    }
    is_passing_ = is_on_target && tip_speed > (is_passing_ ? swinging_speed / 2 : swinging_speed);

    level_ = std::clamp(level_, 0.0, highest_level);
    is_wild_ = level_ >= (is_wild_ ? calm_level : 1);
}

double Wildness::composure() const {
    return is_wild_ ? 0 : std::clamp((1 - level_) / (1 - calm_level), 0.0, 1.0);
}

void Wildness::on_blocked() {
    level_ += blocked_level;
}

void Wildness::on_success() {
    level_ = is_wild_ ? level_ : std::max(level_ - success_level, 0.0);
}

} // namespace marionette::game
