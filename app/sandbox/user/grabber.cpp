#include "app/sandbox/user/grabber.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

constexpr double grasp_s = 0.15; // People start to squeeze just before the hand arrives.
constexpr HapticPulse touch_tick{0.15F, 0.01};
constexpr HapticPulse grab_tick{0.6F, 0.03};

} // namespace

std::optional<std::size_t> nearest_in_range(const Vec3& point, std::span<const Target> targets) {
    std::optional<std::size_t> nearest;
    double least = grab_radius;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const double distance = targets[i].capsule
                                    ? targets[i].capsule->distance(point) + (grab_radius - part_grab_range)
                                    : glm::distance(point, targets[i].pose.position);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

void drop_all(std::span<Target> targets) {
    for (Target& target : targets) {
        target.held_by = target.also_held_by = std::nullopt;
    }
}

void Grabber::step(const Rigid& grip, const HandInput& hand, double dt, std::span<Target> targets, Feedback& feedback) {
    const bool was_squeezing = std::exchange(squeezing_, is_pressed(hand.buttons.squeeze, squeezing_));
    grasp_left_ = !squeezing_ ? 0 : was_squeezing ? grasp_left_ - dt : grasp_s;

    const auto held =
        std::find_if(targets.begin(), targets.end(), [&](const Target& t) { return t.is_held_by(side_); });
    if (held != targets.end()) {
        if (!squeezing_) {
            const std::optional<std::size_t> second = std::exchange(held->also_held_by, std::nullopt);
            held->held_by = held->held_by == side_ ? second : held->held_by;
            feedback.events.push_back({"release", side_, held - targets.begin()});
        } else if (!held->capsule && !held->clutch) {
            held->pose = grip * grip_from_target_;
        }
        return;
    }

    std::optional<std::size_t> near = hand.tracked ? nearest_in_range(grip.position, targets) : std::nullopt;
    if (!std::exchange(was_near_, near.has_value()) && near) {
        feedback.haptics[side_] = touch_tick;
    }
    if (const auto own = std::ranges::find(targets, side_, &Target::clutch_hand); own != targets.end()) {
        clutched_ = own - targets.begin();
    }
    if (!near && grasp_left_ > 0 && hand.tracked && clutched_ && !targets[*clutched_].held_by) {
        near = clutched_;
    }
    if (!near) {
        return;
    }
    Target& target = targets[*near];
    target.highlighted = true;
    if (grasp_left_ > 0) {
        const bool shares = target.held_by && target.capsule;
        if (target.held_by && !shares) {
            feedback.events.push_back({"release", target.held_by, near});
        }
        grasp_left_ = 0;
        (shares ? target.also_held_by : target.held_by) = side_;
        target.steers = true;
        clutched_ = target.clutch ? near : std::nullopt;
        grip_from_target_ = inverse(grip) * target.pose;
        feedback.haptics[side_] = grab_tick;
        feedback.events.push_back({"grab", side_, near});
    }
}

} // namespace marionette::sandbox
