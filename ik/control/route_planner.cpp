#include "ik/control/route_planner.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr int max_tries = 400;
constexpr int tries_a_call = 4;
constexpr std::size_t trail_length = 256;
constexpr double trail_spacing_rad = 0.2;

class StraightPath final : public Path {
public:
    StraightPath(std::span<const double> from, std::span<const double> to) : from_(from), to_(to) {}

    void values_at(double progress, std::span<double> values) const override {
        std::ranges::transform(from_, to_, values.begin(),
                               [&](double a, double b) { return glm::mix(a, b, progress); });
    }
    [[nodiscard]] double travel(int actuator) const override { return std::abs(to_[actuator] - from_[actuator]); }

private:
    std::span<const double> from_;
    std::span<const double> to_;
};

} // namespace

RoutePlanner::RoutePlanner(const Mechanism& mechanism, CollisionAvoidance& avoidance, std::vector<int> actuators)
    : mechanism_(mechanism), avoidance_(avoidance), actuators_(std::move(actuators)), aim_(mechanism.size()),
      scratch_(aim_), trail_(trail_length * aim_.size()) {
    nodes_.reserve(2 + 2 * max_tries + trail_length);
    waypoints_.reserve(nodes_.capacity());
    poses_.reserve(nodes_.capacity() * aim_.size());
}

std::span<double> RoutePlanner::trail_pose(std::size_t index) {
    return std::span(trail_).subspan(index % trail_length * aim_.size(), aim_.size());
}

void RoutePlanner::note(std::span<const double> values) {
    if (trail_count_ == 0 || squared_distance(values, trail_pose(trail_count_ - 1)) > std::pow(trail_spacing_rad, 2)) {
        std::ranges::copy(values, trail_pose(trail_count_++).begin());
    }
}

double RoutePlanner::squared_distance(std::span<const double> a, std::span<const double> b) const {
    double sum = 0;
    for (const int index : actuators_) {
        sum += std::pow((a[index] - b[index]) / mechanism_.actuators[index].unit, 2);
    }
    return sum;
}

int RoutePlanner::add_node(int parent, std::span<const double> values) {
    const std::size_t first = poses_.size();
    poses_.resize(first + aim_.size());
    std::copy_n(poses_.begin(), aim_.size(), &poses_[first]);
    for (const int index : actuators_) {
        poses_[first + index] = values[index];
    }
    const int node = static_cast<int>(nodes_.size());
    nodes_.push_back({parent, parent == node ? node : nodes_[parent].root});
    return node;
}

bool RoutePlanner::retrace() {
    if (retraced_ == std::min(trail_count_, trail_length)) {
        return false;
    }
    trail_node_ = add_node(trail_node_, trail_pose(trail_count_ - ++retraced_));
    return true;
}

void RoutePlanner::start(std::span<const double> from, std::span<const double> to) {
    nodes_.assign(1, {});
    poses_.assign(from.begin(), from.end());
    add_node(1, to);
    retraced_ = 0;
    trail_node_ = 0;
    waypoints_.clear();
    tries_ = 0;
}

RoutePlanner::Progress RoutePlanner::grow(std::minstd_rand& random) {
    if (tries_ == 0 && clear_share(pose(0), pose(1)) == 1) {
        return Progress::found;
    }
    for (int count = 0; count < tries_a_call && tries_ < max_tries; ++count) {
        if (retrace() && clear_share(pose(trail_node_), pose(1)) == 1) {
            join(trail_node_, 1);
            return Progress::found;
        }
        const int root = tries_++ % 2;
        choose_aim(random);
        const std::optional<Extension> grown = extend(root, aim_);
        const std::optional<Extension> met = grown ? extend(1 - root, pose(grown->node)) : std::nullopt;
        if (grown && met && met->has_arrived) {
            join(root == 0 ? grown->node : nodes_[met->node].parent,
                 root == 0 ? nodes_[met->node].parent : grown->node);
            return Progress::found;
        }
    }
    return tries_ < max_tries ? Progress::searching : Progress::failed;
}

/// Each joint goes early or late, and is pushed aside by more with each try. So short routes come first.
void RoutePlanner::choose_aim(std::minstd_rand& random) {
    const double spread = std::min(0.1 + 0.01 * tries_, 1.0);
    std::ranges::copy(pose(0), aim_.begin());
    for (const int index : actuators_) {
        const double share = std::clamp(2 * random_fraction(random) - 0.5, 0.0, 1.0);
        const double anywhere = mechanism_.sample(index, random_fraction(random));
        aim_[index] =
            glm::mix(glm::mix(pose(0)[index], pose(1)[index], share), anywhere, spread * random_fraction(random));
    }
}

std::optional<RoutePlanner::Extension> RoutePlanner::extend(int root, std::span<const double> aim) {
    int nearest = root;
    double least = HUGE_VAL;
    for (int node = 0; node < std::ssize(nodes_); ++node) {
        if (const double squared = nodes_[node].root == root ? squared_distance(pose(node), aim) : HUGE_VAL;
            squared < least) {
            least = squared;
            nearest = node;
        }
    }
    // It stops well short of an obstacle, where there is room to turn.
    constexpr double shortest_rad = 0.15;
    const double clear = clear_share(pose(nearest), aim);
    const double share = clear < 1 ? 0.7 * clear : 1;
    if (share < 1 && share * std::sqrt(least) < shortest_rad) {
        return std::nullopt;
    }
    StraightPath(pose(nearest), aim).values_at(share, scratch_);
    return Extension{add_node(nearest, scratch_), share == 1};
}

/// `a` is in the start's tree and `b` in the end's, and the line between them is clear.
void RoutePlanner::join(int a, int b) {
    for (; a != 0; a = nodes_[a].parent) {
        waypoints_.push_back(a);
    }
    std::ranges::reverse(waypoints_);
    for (; b != 1; b = nodes_[b].parent) {
        waypoints_.push_back(b);
    }
}

double RoutePlanner::clear_share(std::span<const double> from, std::span<const double> to) {
    constexpr int max_poses = 400;
    constexpr double resolution_m = 0.04;
    std::ranges::copy(from, scratch_.begin());
    for (const int index : actuators_) {
        scratch_[index] = to[index];
    }
    const std::optional<Obstacle> obstacle =
        avoidance_.find_obstacle(StraightPath(from, scratch_), max_poses, is_exact ? 0 : resolution_m);
    return obstacle ? obstacle->progress : 1;
}

double RoutePlanner::seconds_between(std::span<const double> from, std::span<const double> to) const {
    constexpr double usual_speed = 3; // So that a very fast joint still has to come close.
    double longest = 0;
    for (const int index : actuators_) {
        const Actuator& actuator = mechanism_.actuators[index];
        longest = std::max(longest,
                           std::abs(to[index] - from[index]) / std::min(actuator.speed, usual_speed * actuator.unit));
    }
    return longest;
}

} // namespace marionette::ik
