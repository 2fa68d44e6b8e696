#pragma once

#include "ik/control/collision_model.hpp"

namespace marionette::ik {

/// A velocity damper (Faverjon and Tournassoud, 1987): the nearer two links are, the slower they may close.
struct Damper {
    int pair = 0;
    Gap gap;
    double least_rate = 0; ///< Of the distance. Below zero, unless they are already too close.
    double urgency = 0;
};

/// A motion in joint space, from a progress of 0 to 1.
class Path {
public:
    Path() = default;
    Path(const Path&) = delete;
    Path& operator=(const Path&) = delete;
    virtual ~Path() = default;

    virtual void values_at(double progress, std::span<double> values) const = 0;
    /// No actuator changes faster than this with progress.
    [[nodiscard]] virtual double travel(int actuator) const = 0;
};

struct Obstacle {
    int pair = 0;
    double progress = 0; ///< Where on the path it was met.
};

/// Steers round obstacles by dampers, which are linear and so only approximate, and proves that a path is clear.
class CollisionAvoidance {
public:
    /// `mechanism` must outlive it.
    CollisionAvoidance(const Skeleton& skeleton, const Mechanism& mechanism, const CollisionLimit& limit);

    /// Places the model, and finds the most urgent dampers. Each lets a gap close to its clearance in `horizon`
    /// seconds.
    void find_dampers(std::span<const double> values, std::span<const double> velocities, double horizon);
    /// Says that the last `find_dampers` was for the robot's real pose. Paths may then start as close as that is.
    void remember_distances() { present_.swap(distances_); }

    [[nodiscard]] std::span<const Damper> dampers() const { return dampers_; }
    /// How a damper's distance changes with each actuator.
    [[nodiscard]] std::span<const double> gradient(std::size_t damper) const {
        return std::span(gradients_).subspan(damper * values_.size(), values_.size());
    }
    [[nodiscard]] int most_dampers() const { return static_cast<int>(dampers_.capacity()); }

    /// By conservative advancement (Mirtich, 1996): no pair can close by more than its links travel, so a distance
    /// shows how far along the path it is safe. Gives a pair that it cannot prove clear with this many poses.
    /// With a `resolution`, links may travel that far between checks, which is quicker and proves nothing.
    [[nodiscard]] std::optional<Obstacle> find_obstacle(const Path& path, int max_poses, double resolution = 0);

    [[nodiscard]] std::optional<LinkContact> find_collision(std::span<const double> values);

    CollisionModel model;

private:
    struct Watched {
        int pair = 0;
        double travel = 0;
        double safe_until = 0;
    };

    /// Fills `travels_`, for actuators that each move by at most `travel_of(actuator)` from the model's pose.
    void bound_travel(const auto& travel_of);
    [[nodiscard]] double travel_of(const CollisionPair& pair) const;
    void for_each_rate(const CollisionPair& pair, const Gap& gap, const auto& visit) const;
    void find_body_velocities(std::span<const double> velocities);
    void consider(const Damper& damper);

    const Mechanism& mechanism_;
    std::vector<Damper> dampers_;
    std::vector<double> gradients_;
    std::vector<Gap> gaps_;
    std::vector<double> distances_; ///< By pair; infinite for those that are far apart.
    std::vector<double> present_;
    std::size_t depths_ = 0;
    std::vector<double> travels_; ///< For each link and depth: how far it can move against its ancestor of that depth.
    std::vector<Twist> body_velocities_; ///< Of the point of each body that is at the origin.
    std::vector<Watched> watched_;
    std::vector<double> values_;
};

} // namespace marionette::ik
