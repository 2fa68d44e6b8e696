#pragma once

#include "ik/control/collision_avoidance.hpp"

namespace marionette::ik {

/// Finds a clear route in joint space for some of the actuators, by RRT-Connect (Kuffner and LaValle, 2000): a tree
/// grows from each end, toward random poses and toward the other. The start's tree also grows back along
/// the trail that the robot came by, which leads out of any narrow place that it got into. Routes are usually only
/// sampled for collisions, as the controller still guards every step along them. It allocates only in its constructor.
class RoutePlanner {
public:
    /// `mechanism` and `avoidance` must outlive it.
    RoutePlanner(const Mechanism& mechanism, CollisionAvoidance& avoidance, std::vector<int> actuators);

    enum class Progress : std::uint8_t { searching, found, failed };

    /// Adds the robot's pose to its trail, if it has moved far enough.
    void note(std::span<const double> values);
    void forget_trail() { trail_count_ = 0; }

    /// The other actuators stay as they are in `from`.
    void start(std::span<const double> from, std::span<const double> to);
    /// Does a fraction of a millisecond's work.
    Progress grow(std::minstd_rand& random);

    /// The poses that are left between the start and the end, once a route is found. The next is first.
    [[nodiscard]] std::size_t waypoint_count() const { return waypoints_.size(); }
    [[nodiscard]] std::span<const double> waypoint(std::size_t index) const { return pose(waypoints_[index]); }
    void pass(std::size_t count) {
        waypoints_.erase(waypoints_.begin(), waypoints_.begin() + static_cast<std::ptrdiff_t>(count));
    }

    /// The share of the straight line that is clear. Only `from` gives the other actuators.
    [[nodiscard]] double clear_share(std::span<const double> from, std::span<const double> to);
    /// At full speed, with no time to speed up.
    [[nodiscard]] double seconds_between(std::span<const double> from, std::span<const double> to) const;

    bool is_exact = false; ///< Lines are proved clear, and not sampled.

private:
    struct Node {
        int parent = 0; ///< Nodes 0 and 1 are the roots, and their own parents.
        int root = 0;
    };

    struct Extension {
        int node = 0;
        bool has_arrived = false;
    };

    [[nodiscard]] std::span<const double> pose(int node) const {
        return std::span(poses_).subspan(node * scratch_.size(), scratch_.size());
    }
    [[nodiscard]] std::span<double> trail_pose(std::size_t index);
    [[nodiscard]] double squared_distance(std::span<const double> a, std::span<const double> b) const;
    /// The other actuators are as at the start.
    int add_node(int parent, std::span<const double> values);
    /// False if the trail has ended.
    bool retrace();
    void choose_aim(std::minstd_rand& random);
    /// From the nearest node of a tree, as far toward `aim` as is clear. Nothing if that is nowhere.
    std::optional<Extension> extend(int root, std::span<const double> aim);
    void join(int a, int b);

    const Mechanism& mechanism_;
    CollisionAvoidance& avoidance_;
    std::vector<int> actuators_;
    std::vector<Node> nodes_;
    std::vector<double> poses_;
    std::vector<int> waypoints_;
    std::vector<double> aim_;
    std::vector<double> scratch_;
    int tries_ = 0;
    std::vector<double> trail_;   ///< A ring of poses.
    std::size_t trail_count_ = 0; ///< Of all that were ever noted.
    std::size_t retraced_ = 0;
    int trail_node_ = 0; ///< The last that was retraced.
};

} // namespace marionette::ik
