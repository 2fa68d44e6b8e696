#include "ik/control/collision_avoidance.hpp"

#include "ik/skeleton/rotation.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr std::size_t dampers_for_each_tool = 10;
constexpr std::size_t most_gaps_of_a_pair = 16;
constexpr double influence_m = 0.008;     // Beyond its clearance, a pair at rest gets a damper within this.
constexpr double push_apart_speed = 0.05; // Metres a second.
constexpr double exact_within_m = 0.02;   // Along a path, a distance that is known to be this much is not refined.
constexpr double touching_m = 1e-4;

} // namespace

CollisionAvoidance::CollisionAvoidance(const Skeleton& skeleton, const Mechanism& mechanism,
                                       const CollisionLimit& limit)
    : model(skeleton, mechanism, limit), mechanism_(mechanism), distances_(model.pairs.size(), HUGE_VAL),
      present_(distances_), depths_(std::ranges::max(mechanism.bodies, {}, &MovingBody::depth).depth + 1),
      travels_(model.links.size() * depths_), body_velocities_(mechanism.bodies.size()), values_(mechanism.size()) {
    dampers_.reserve(dampers_for_each_tool * (mechanism.tools.size() + 1));
    gradients_.resize(dampers_.capacity() * values_.size());
    gaps_.reserve(most_gaps_of_a_pair);
    watched_.reserve(model.pairs.size());
}

void CollisionAvoidance::bound_travel(const auto& travel_of) {
    for (std::size_t index = 0; index < model.links.size(); ++index) {
        const CollisionLink& link = model.links[index];
        const Capsule bounds = model.frames[link.body] * link.whole.bounds;
        double travel = 0;
        for (int at = link.body; at != 0; at = mechanism_.bodies[at].parent) {
            const MovingBody& body = mechanism_.bodies[at];
            if (const double change = travel_of(body.actuator) * std::abs(body.coupling.multiplier); change > 0) {
                const Rigid& frame = model.frames[at];
                const Vec3 axis = frame.orientation * body.axis;
                const auto lever = [&](const Vec3& end) { return glm::length(across(end - frame.position, axis)); };
                // The joints below may carry the link farther from this axis, but by no more than their travel.
                const double radius = std::max(lever(bounds.axis.from), lever(bounds.axis.to)) + bounds.radius + travel;
                travel += body.slides ? change : change * radius;
            }
            travels_[index * depths_ + body.depth - 1] = travel;
        }
    }
}

double CollisionAvoidance::travel_of(const CollisionPair& pair) const {
    const std::size_t depth = mechanism_.bodies[pair.top].depth;
    return travels_[pair.link * depths_ + depth] + (pair.with_plane ? 0 : travels_[pair.other * depths_ + depth]);
}

void CollisionAvoidance::for_each_rate(const CollisionPair& pair, const Gap& gap, const auto& visit) const {
    for (const auto& [body, normal] :
         {std::pair{model.links[pair.link].body, gap.normal}, std::pair{model.body_of_other(pair), -gap.normal}}) {
        mechanism_.for_each_twist(
            model.frames, body, pair.top, gap.point,
            [&, &along = normal](int actuator, const Twist& twist) { visit(actuator, glm::dot(twist.linear, along)); });
    }
}

void CollisionAvoidance::find_body_velocities(std::span<const double> velocities) {
    for (std::size_t index = 1; index < body_velocities_.size(); ++index) {
        const MovingBody& body = mechanism_.bodies[index];
        Twist& sum = body_velocities_[index] = body_velocities_[body.parent];
        mechanism_.for_each_twist(model.frames, static_cast<int>(index), body.parent, Vec3{0},
                                  [&](int actuator, const Twist& twist) {
                                      sum.linear += twist.linear * velocities[actuator];
                                      sum.angular += twist.angular * velocities[actuator];
                                  });
    }
}

void CollisionAvoidance::consider(const Damper& damper) {
    if (dampers_.size() < dampers_.capacity()) {
        dampers_.push_back(damper);
    } else if (Damper& least = *std::ranges::min_element(dampers_, {}, &Damper::urgency);
               damper.urgency > least.urgency) {
        least = damper;
    }
}

void CollisionAvoidance::find_dampers(std::span<const double> values, std::span<const double> velocities,
                                      double horizon) {
    model.place(values);
    bound_travel([&](int actuator) { return std::abs(velocities[actuator]) * horizon; });
    find_body_velocities(velocities);
    dampers_.clear();
    std::ranges::fill(distances_, HUGE_VAL);
    for (int index = 0; index < std::ssize(model.pairs); ++index) {
        CollisionPair& pair = model.pairs[index];
        const double near = pair.clearance + influence_m;
        const double travel = travel_of(pair);
        if (model.rough_distance(pair) > near + travel) {
            continue;
        }
        const Twist& of_link = body_velocities_[model.links[pair.link].body];
        const Twist& of_other = body_velocities_[model.body_of_other(pair)];
        const Twist relative{of_link.linear - of_other.linear, of_link.angular - of_other.angular};
        const auto closing = [&](const Gap& gap) {
            return -horizon * glm::dot(relative.linear + glm::cross(relative.angular, gap.point), gap.normal);
        };
        // A link that turns may swing a corner in faster than the nearest point of its capsule comes.
        const Gap rough = model.capsule_gap(pair);
        const double within = near + std::min(travel, std::max(1.3 * closing(rough), influence_m));
        gaps_.clear();
        if (rough.distance < within) {
            model.find_gaps(pair, within, gaps_);
        }
        for (const Gap& gap : gaps_) {
            distances_[index] = std::min(distances_[index], gap.distance);
            const double spare = gap.distance - pair.clearance;
            consider({index, gap, std::min(-spare / horizon, push_apart_speed), std::max(closing(gap), 0.0) - spare});
        }
    }
    std::fill_n(gradients_.begin(), dampers_.size() * values_.size(), 0.0);
    for (std::size_t index = 0; index < dampers_.size(); ++index) {
        for_each_rate(model.pairs[dampers_[index].pair], dampers_[index].gap,
                      [&](int actuator, double rate) { gradients_[index * values_.size() + actuator] += rate; });
    }
}

std::optional<Obstacle> CollisionAvoidance::find_obstacle(const Path& path, int max_poses, double resolution) {
    path.values_at(0, values_);
    model.place(values_);
    bound_travel([&](int actuator) { return path.travel(actuator); });
    watched_.clear();
    for (int index = 0; index < std::ssize(model.pairs); ++index) {
        const CollisionPair& pair = model.pairs[index];
        const double travel = travel_of(pair);
        if (model.rough_distance(pair) < travel + pair.clearance && present_[index] > touching_m) {
            watched_.push_back({index, travel});
        }
    }

    double progress = 0;
    double stride = 0;
    for (int pose = 1;; ++pose) {
        for (Watched& watched : watched_) {
            if (watched.safe_until > progress + stride) { // It can wait for the next pose.
                continue;
            }
            CollisionPair& pair = model.pairs[watched.pair];
            const double margin = std::min(pair.clearance / 5, present_[watched.pair] / 2);
            const double enough = 2 * margin + std::min(watched.travel * (1 - progress), exact_within_m);
            const double distance = model.distance(pair, enough);
            if (distance < 1.5 * margin) {
                return Obstacle{watched.pair, progress};
            }
            watched.safe_until = progress + std::max(distance - margin, resolution) / watched.travel;
        }
        std::erase_if(watched_, [](const Watched& watched) { return watched.safe_until >= 1; });
        if (watched_.empty()) {
            return std::nullopt;
        }
        const Watched& next = *std::ranges::min_element(watched_, {}, &Watched::safe_until);
        if (pose == max_poses) {
            return Obstacle{next.pair, progress};
        }
        stride = next.safe_until - progress;
        progress = next.safe_until;
        path.values_at(progress, values_);
        model.place(values_);
    }
}

std::optional<LinkContact> CollisionAvoidance::find_collision(std::span<const double> values) {
    model.place(values);
    for (CollisionPair& pair : model.pairs) {
        if (model.distance(pair, 2 * touching_m) <= touching_m) {
            Gap gap = model.capsule_gap(pair);
            gap.distance = 0;
            return model.describe(pair, gap);
        }
    }
    return std::nullopt;
}

} // namespace marionette::ik
