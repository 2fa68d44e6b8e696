#include "app/game/rhythm.hpp"

namespace marionette::game {
namespace {

constexpr double shortest_period_s = 0.4; // A quicker rhythm is found at a multiple of its period.
constexpr double least_memory_s = 0.8;
constexpr double least_motion_m = 0.2;
// The mismatch at the period, as a share of the mean at shorter lags, at which a rhythm is found and lost.
constexpr double found_below = 0.06;
constexpr double lost_above = 0.15;

} // namespace

void Rhythm::watch(const Vec3& point) {
    if (ticks_++ % ticks_apart != 0) {
        return;
    }
    path_.add(point);
    double best = period_s_ ? lost_above : found_below;
    double sum = 0;
    period_s_.reset();
    for (std::size_t lag = 1; lag < path_.size(); ++lag) {
        const double lag_s = static_cast<double>(lag) * path_.interval_s;
        const Vec3 gap = point - path_.back(lag);
        // Each lag starts from the mean of the shorter ones, so a rhythm has to last a while before it is believed.
        if (lag == path_.size() - 1 && mismatch_[lag] == 0) {
            mismatch_[lag] = sum / static_cast<double>(lag);
        }
        mismatch_[lag] +=
            (glm::dot(gap, gap) - mismatch_[lag]) * path_.interval_s / std::max(lag_s / 2, least_memory_s);
        sum += mismatch_[lag];
        const double mean = sum / static_cast<double>(lag);
        if (lag_s >= shortest_period_s && mean > least_motion_m * least_motion_m && mismatch_[lag] < best * mean) {
            best = mismatch_[lag] / mean;
            period_s_ = lag_s;
        }
    }
}

std::optional<Vec3> Rhythm::predict(double ahead_s) const {
    if (!period_s_) {
        return std::nullopt;
    }
    const double after_sample_s = ahead_s + (ticks_ - 1) % ticks_apart * tick_s;
    return path_.ago(*period_s_ * std::ceil(after_sample_s / *period_s_) - after_sample_s);
}

} // namespace marionette::game
