#include "app/game/footwork.hpp"

#include "app/game/history.hpp"

namespace marionette::game {
namespace {

constexpr double stride_s = 0.19;
constexpr double fastest = 5; // Metres a second.
constexpr double lift_m = 0.05;
constexpr double farthest_m = 0.11;
constexpr double most_turn_rad = 0.45;

} // namespace

void Footwork::step(const std::array<Rigid, 2>& wanted, const Vec3& velocity) {
    if (!stride_) {
        std::array<double, 2> strains{};
        for (std::size_t side = 0; side < feet_.size(); ++side) {
            const Vec3 lag = wanted[side].position + stride_s * velocity - feet_[side].position;
            strains[side] =
                std::hypot(glm::length(lag) / farthest_m,
                           angle_between(wanted[side].orientation, feet_[side].orientation) / most_turn_rad);
            // The foot on the side that the body moves to goes first, as a fencer's feet never cross.
            strains[side] += 0.3 * glm::dot(wanted[side].position - wanted[1 - side].position, lag) / farthest_m;
        }
        const std::size_t side = strains[0] > strains[1] ? 0 : 1;
        if (strains[side] <= 1) {
            return;
        }
        stride_ = {side, feet_[side]};
    }
    const double done = std::min(stride_->done + tick_s / stride_s, 1.0);
    // It lands as far ahead of its place as it will have fallen behind when it next lifts.
    Rigid landing = wanted[stride_->side];
    landing.position += velocity * stride_s * (1.5 - done);
    Rigid& foot = feet_[stride_->side];
    Rigid next = blend(stride_->from, landing, glm::smoothstep(0.0, 1.0, done));
    next.position.y = 4 * lift_m * done * (1 - done);
    // When its goal jumps, as into a lunge, the stride takes longer.
    if (const double gap = glm::distance(foot.position, next.position); gap > fastest * tick_s) {
        const double height = std::max(foot.position.y, lift_m / 4);
        foot = blend(foot, next, fastest * tick_s / gap);
        foot.position.y = std::max(foot.position.y, height);
        return;
    }
    foot = next;
    stride_->done = done;
    if (done == 1) {
        stride_.reset();
    }
}

void Footwork::carry(const Rigid& new_from_old) {
    feet_ = {new_from_old * feet_[0], new_from_old * feet_[1]};
    if (stride_) {
        stride_->from = new_from_old * stride_->from;
    }
}

} // namespace marionette::game
