// The guide is a pose that meets each target if it can, even by a jump. The pose returned is the guide, or a bounded
// step toward it.
#include "ik/skeleton/limits.hpp"
#include "ik/solvers/linkage_builder.hpp"
#include "ik/solvers/reach.hpp"

#include <marionette/path_follower.hpp>

#include <bit>
#include <cmath>
#include <random>
#include <utility>

namespace marionette {
using namespace ik;
namespace {

constexpr double angle_lever = 0.4;  // In chain lengths: how much a radian counts in a target's travel.
constexpr double jump_travel = 0.1;  // In chain lengths. Less in one call is never a jump.
constexpr double max_change = 0.3;   // Nor is a travel that differs from the last by less than this fraction.
constexpr double min_step_rad = 0.3; // The bound on a joint's step, which grows with the targets' travel.
constexpr double step_per_travel = 5;
// On one branch of solutions, a coarse path may need long steps near the base or a singular pose.
constexpr double branch_step_per_travel = 30;
constexpr int min_budget = 100; // A caller who gives less wants to see single iterations.

/// A pose with its joints' values, which keep the whole turns and the set of Euler angles that a quaternion loses.
struct Configuration {
    explicit Configuration(const Skeleton& skeleton) : pose(rest_pose(skeleton)) {
        for (const Joint& joint : skeleton.joints()) {
            values.push_back(joint.rest);
        }
    }

    Pose pose;
    std::vector<JointValues> values;
};

/// A target's change from one call to the next, in chain lengths.
struct Travel {
    Vec3 shift{0};
    Vec3 turn{0};
};

double squared_distance(const Travel& a, const Travel& b) {
    return glm::dot(a.shift - b.shift, a.shift - b.shift) + glm::dot(a.turn - b.turn, a.turn - b.turn);
}

/// Whether the joint's limits are ranges of its values. The others move along arcs, and have no gimbal lock.
bool has_ranges(const Joint& joint) {
    return !turns_freely(joint) && (joint.kind != JointKind::ball || !joint.cone);
}

/// A ball's angle with a range of a whole turn is unlimited.
bool is_bounded(const Joint& joint, const Range& range) {
    return range.width() > 0 && std::isfinite(range.width()) &&
           (joint.kind != JointKind::ball || range.width() < full_turn);
}

/// From 1 at the lower limit, through 0 in the middle, to -1 at the upper. It is flat in the middle.
double repulsion(const Range& range, double value) {
    const double offset = (range.min + range.max - 2 * value) / range.width();
    return offset * std::abs(offset);
}

/// The way between two transforms of a joint without ranges. In a cone, the shortest arc could leave the limits.
class Arc {
public:
    Arc(const Joint& joint, const Transform& from, const Transform& to) : joint_(joint), from_(from), to_(to) {
        if (is_in_cone()) {
            const Quat back = glm::conjugate(joint.origin.orientation);
            from_parts_ = nearest_in_cone(*joint.cone, joint.axis, back * from.orientation);
            to_parts_ = nearest_in_cone(*joint.cone, joint.axis, back * to.orientation);
            to_parts_.twist = nearest_angle(joint.cone->twist, to_parts_.twist, from_parts_.twist);
        }
    }

    [[nodiscard]] double angle() const {
        return is_in_cone()
                   ? glm::distance(from_parts_.swing, to_parts_.swing) + std::abs(to_parts_.twist - from_parts_.twist)
                   : angle_between(from_.orientation, to_.orientation);
    }

    [[nodiscard]] Transform at(double fraction) const {
        const SwingTwist parts{glm::mix(from_parts_.swing, to_parts_.swing, fraction),
                               std::lerp(from_parts_.twist, to_parts_.twist, fraction)};
        return {from_.position + (to_.position - from_.position) * fraction,
                is_in_cone() ? joint_.origin.orientation * join_swing_twist(parts, joint_.axis)
                             : glm::normalize(glm::slerp(from_.orientation, to_.orientation, fraction)),
                from_.scale};
    }

private:
    [[nodiscard]] bool is_in_cone() const { return joint_.kind == JointKind::ball && joint_.cone; }

    const Joint& joint_;
    Transform from_;
    Transform to_;
    SwingTwist from_parts_;
    SwingTwist to_parts_;
};

} // namespace

class PathFollower::State {
public:
    State(Skeleton skeleton, InstructionSet set)
        : skeleton_(std::move(skeleton)), solver_(skeleton_, set), builder_(skeleton_), linkage_(skeleton_),
          shown_(skeleton_), guide_(skeleton_), trial_(skeleton_), world_(shown_.pose.size()) {
        goals_.reserve(world_.size());
        travels_.reserve(world_.size());
        locked_.reserve(world_.size());
        moving_.reserve(world_.size());
    }

    Solution solve(const Problem& problem, std::span<Transform> pose) {
        if (!continues_path(problem, pose)) {
            return start_path(problem, pose);
        }
        iterations_ = 0;
        const Motion motion = measure_motion(problem.goals);
        Solution solution = advance_guide(problem, motion);
        if (!solution.refusal.empty()) {
            is_on_path_ = false;
            return solution;
        }
        if (is_time_to_search(solution.status, motion)) {
            solution = search_for_guide(problem, solution);
            is_on_branch_ = false;
        }
        has_reached_ = solution.status == SolveStatus::reached;
        is_on_branch_ = step_toward_guide(motion);
        if (!is_on_branch_) {
            solution = measure_shown(problem, solution.status);
        }
        std::ranges::copy(shown_.pose, pose.begin());
        solution.iterations = iterations_;
        return solution;
    }

private:
    struct Motion {
        double travel = 0; ///< The largest among the targets, in chain lengths.
        bool is_jump = false;
    };

    [[nodiscard]] bool continues_path(const Problem& problem, std::span<const Transform> pose) const {
        const auto alike = [](const Goal& a, const Goal& b) {
            return a.effector == b.effector && !a.position == !b.position && !a.orientation == !b.orientation &&
                   (a.weight > 0) == (b.weight > 0);
        };
        return is_on_path_ && problem.mode == SolveMode::follow && problem.solver != SolverKind::ccd_textbook &&
               problem.solver != SolverKind::fabrik_textbook &&
               problem.max_iterations.value_or(min_budget) >= min_budget && problem.base == base_ &&
               std::ranges::equal(problem.locked, locked_) && std::ranges::equal(problem.goals, goals_, alike) &&
               is_shown(pose);
    }

    /// Mimics do not count: the caller may have set them from their sources, with other rounding.
    [[nodiscard]] bool is_shown(std::span<const Transform> pose) const {
        bool same = pose.size() == shown_.pose.size();
        for (int index = 0; same && index < skeleton_.size(); ++index) {
            same = skeleton_[index].mimic || pose[index] == shown_.pose[index];
        }
        return same;
    }

    Solution start_path(const Problem& problem, std::span<Transform> pose) {
        const Solution solution = solver_.solve(problem, pose);
        is_on_path_ = solution.refusal.empty() && problem.locked.size() <= locked_.capacity();
        if (!is_on_path_) {
            return solution;
        }
        goals_.assign(problem.goals.begin(), problem.goals.end());
        travels_.assign(goals_.size(), {});
        locked_.assign(problem.locked.begin(), problem.locked.end());
        base_ = problem.base;
        builder_.build(problem, pose, linkage_);
        moving_.clear();
        for (int index = 0; index < linkage_.size(); ++index) {
            const MovingLink& link = linkage_.links[index];
            const int joint = link.mimic_map.source == no_joint ? link.joint : link.mimic_map.source;
            const bool follows_leader = link.leader != no_link && link.leader != index;
            if (!follows_leader && (moving_.empty() || moving_.back() != joint)) {
                moving_.push_back(joint);
            }
        }
        std::ranges::copy(pose, shown_.pose.begin());
        for (const int index : moving_) {
            shown_.values[index] = values_of(skeleton_[index], pose[index]);
        }
        guide_ = trial_ = shown_;
        has_reached_ = solution.status == SolveStatus::reached;
        has_searched_ = true;
        is_on_branch_ = true;
        misses_ = 0;
        random_.seed();
        return solution;
    }

    Motion measure_motion(std::span<const Goal> goals) {
        Motion motion;
        double squared_travel = 0;
        double squared_change = 0;
        for (std::size_t index = 0; index < goals.size(); ++index) {
            const Goal& from = goals_[index];
            const Goal& to = goals[index];
            Travel travel;
            if (to.weight > 0 && from.position && to.position) {
                travel.shift = (*to.position - *from.position) / linkage_.unit;
            }
            if (to.weight > 0 && from.orientation && to.orientation && *from.orientation != *to.orientation) {
                travel.turn = angle_lever * chord_of(glm::normalize(*to.orientation) *
                                                     glm::conjugate(glm::normalize(*from.orientation)));
            }
            motion.travel = std::max({motion.travel, glm::length(travel.shift), glm::length(travel.turn)});
            squared_travel += squared_distance(travel, {});
            squared_change += squared_distance(travel, travels_[index]);
            travels_[index] = travel;
            goals_[index] = to;
        }
        motion.is_jump = motion.travel > jump_travel && !(squared_change < max_change * max_change * squared_travel);
        return motion;
    }

    /// Solves from `trial_`, within `budget` and what is left of the caller's.
    Solution solve_trial(Problem problem, std::optional<int> budget) {
        if (problem.max_iterations) {
            const int left = *problem.max_iterations - iterations_;
            budget = std::min(budget.value_or(left), left);
        }
        problem.max_iterations = budget;
        const Solution solution = solver_.solve(problem, trial_.pose);
        iterations_ += solution.iterations;
        for (const int index : moving_) {
            if (has_ranges(skeleton_[index])) {
                trial_.values[index] = values_of(skeleton_[index], trial_.pose[index], trial_.values[index]);
            }
        }
        return solution;
    }

    Solution advance_guide(const Problem& problem, const Motion& motion) {
        Solution solution;
        if (has_reached_ && motion.travel > 0 && !motion.is_jump && problem.preferred.empty()) {
            push_from_limits(motion.travel);
            solution = solve_trial(problem, min_budget / 2);
        }
        if (solution.status != SolveStatus::reached) {
            trial_ = guide_;
            solution = solve_trial(problem, std::nullopt);
        }
        std::swap(guide_, trial_);
        return solution;
    }

    /// Solving undoes the part of the push that moves an end effector, and leaves the part in the null space. The push
    /// is in proportion to the travel, so that a fixed target leaves the pose still.
    void push_from_limits(double travel) {
        constexpr double push_per_travel = 4;
        constexpr double max_push_rad = 0.05;
        constexpr double max_fraction = 0.125; // Of a range, or a narrow one would be overshot.
        const double push = std::min(push_per_travel * travel, max_push_rad);
        trial_ = guide_;
        for (const int index : moving_) {
            const Joint& joint = skeleton_[index];
            if (!has_ranges(joint)) {
                continue;
            }
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                double& value = trial_.values[index][slot];
                if (const Range& range = joint.limits[slot]; is_bounded(joint, range)) {
                    value += std::min(push * scale_of(joint), max_fraction * range.width()) * repulsion(range, value);
                }
            }
            set_from_values(trial_, index);
        }
    }

    /// A target that stays blocked is searched for less and less often, and a fixed one only once.
    bool is_time_to_search(SolveStatus status, const Motion& motion) {
        constexpr int max_period = 8;
        has_searched_ = has_searched_ && motion.travel == 0;
        if (status == SolveStatus::reached || status == SolveStatus::out_of_reach) {
            misses_ = 0;
            return false;
        }
        misses_ = misses_ == 2 * max_period ? max_period + 1 : misses_ + 1;
        const bool is_due = std::has_single_bit(static_cast<unsigned>(misses_)) || motion.travel == 0 || motion.is_jump;
        return is_due && !std::exchange(has_searched_, true);
    }

    /// Restarts ever farther from the pose shown, and takes the solution that is quickest to get to.
    Solution search_for_guide(const Problem& problem, Solution solution) {
        constexpr int attempts = 16;
        constexpr int iterations_each = 50;
        double min_distance = HUGE_VAL;
        Problem search = problem;
        search.mode = SolveMode::search;
        for (int attempt = 1; attempt <= attempts && has_budget_left(problem); ++attempt) {
            perturb(half_turn * attempt / attempts);
            const Solution found = solve_trial(search, iterations_each);
            if (const double way = distance(shown_, trial_);
                found.status == SolveStatus::reached && way < min_distance) {
                min_distance = way;
                solution = found;
                std::swap(guide_, trial_);
                misses_ = 0;
            }
        }
        return solution;
    }

    [[nodiscard]] bool has_budget_left(const Problem& problem) const {
        return !problem.max_iterations || iterations_ < *problem.max_iterations;
    }

    void perturb(double radius_rad) {
        // Standard distributions differ between libraries, whereas the engine's raw output does not.
        const auto fraction = [&] {
            return static_cast<double>(random_()) / static_cast<double>(std::minstd_rand::max());
        };
        trial_ = shown_;
        for (const int index : moving_) {
            const Joint& joint = skeleton_[index];
            if (!has_ranges(joint)) {
                const Vec3 turn = Vec3{fraction(), fraction(), fraction()} - 0.5;
                trial_.pose[index].orientation *= glm::normalize(Quat{1, turn * radius_rad});
                continue;
            }
            const double radius = radius_rad * scale_of(joint);
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                double& value = trial_.values[index][slot];
                const Range& range = joint.limits[slot];
                value = std::lerp(range.clamp(value - radius), range.clamp(value + radius), fraction());
            }
            set_from_values(trial_, index);
        }
    }

    /// Whether it arrived.
    bool step_toward_guide(const Motion& motion) {
        const double max_step = std::max(min_step_rad, step_per_travel * motion.travel);
        const double left = distance(shown_, guide_);
        if (motion.is_jump || left <= max_step || (is_on_branch_ && left <= branch_step_per_travel * motion.travel)) {
            shown_ = guide_;
            return true;
        }
        const double fraction = max_step / left;
        for (const int index : moving_) {
            const Joint& joint = skeleton_[index];
            if (!has_ranges(joint)) {
                shown_.pose[index] = Arc(joint, shown_.pose[index], guide_.pose[index]).at(fraction);
                continue;
            }
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                shown_.values[index][slot] =
                    std::lerp(shown_.values[index][slot], guide_.values[index][slot], fraction);
            }
            set_from_values(shown_, index);
        }
        follow_mimics(skeleton_, shown_.pose);
        return false;
    }

    Solution measure_shown(const Problem& problem, SolveStatus guide_status) {
        forward_kinematics(skeleton_, shown_.pose, world_);
        Solution solution = measure_errors(problem.goals, world_);
        const bool reached = solution.position_error <= problem.tolerance.value_or(default_tolerance * linkage_.unit) &&
                             solution.angle_error <= problem.tolerance.value_or(default_tolerance);
        const SolveStatus miss = guide_status == SolveStatus::reached ? SolveStatus::blocked : guide_status;
        solution.status = reached ? SolveStatus::reached : miss;
        return solution;
    }

    /// The largest move of any joint, in radians, or chain lengths for a translation.
    [[nodiscard]] double distance(const Configuration& from, const Configuration& to) const {
        double largest = 0;
        for (const int index : moving_) {
            const Joint& joint = skeleton_[index];
            if (!has_ranges(joint)) {
                largest = std::max({largest, Arc(joint, from.pose[index], to.pose[index]).angle(),
                                    glm::distance(from.pose[index].position, to.pose[index].position) / linkage_.unit});
                continue;
            }
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                largest =
                    std::max(largest, std::abs(to.values[index][slot] - from.values[index][slot]) / scale_of(joint));
            }
        }
        return largest;
    }

    /// The change of value that counts as one radian.
    [[nodiscard]] double scale_of(const Joint& joint) const {
        return joint.kind == JointKind::slider ? linkage_.unit : 1;
    }

    /// Changes only the joint's degrees of freedom.
    void set_from_values(Configuration& configuration, int index) const {
        const Transform local = local_transform(skeleton_[index], configuration.values[index]);
        if (skeleton_[index].kind == JointKind::slider) {
            configuration.pose[index].position = local.position;
        } else {
            configuration.pose[index].orientation = local.orientation;
        }
    }

    Skeleton skeleton_;
    Solver solver_;
    LinkageBuilder builder_;
    Linkage linkage_;     ///< As at the path's start. It tells which joints move, and the chain's length.
    Configuration shown_; ///< As last returned.
    Configuration guide_;
    Configuration trial_;
    std::vector<Transform> world_;
    std::vector<Goal> goals_; ///< Of the last call.
    std::vector<Travel> travels_;
    std::vector<int> locked_;
    std::vector<int> moving_;
    int base_ = no_joint;
    bool is_on_path_ = false;
    bool is_on_branch_ = false; ///< The pose shown was the guide, which has not been searched for since.
    bool has_reached_ = false;  ///< Whether the guide met the last targets.
    bool has_searched_ = false; ///< Since the targets last moved.
    int misses_ = 0;            ///< Consecutive calls in which the guide was blocked.
    int iterations_ = 0;
    std::minstd_rand random_;
};

PathFollower::PathFollower(Skeleton skeleton, InstructionSet set)
    : state_(std::make_unique<State>(std::move(skeleton), set)) {}
PathFollower::PathFollower(PathFollower&&) noexcept = default;
PathFollower& PathFollower::operator=(PathFollower&&) noexcept = default;
PathFollower::~PathFollower() = default;

Solution PathFollower::solve(const Problem& problem, std::span<Transform> pose) {
    return state_->solve(problem, pose);
}

} // namespace marionette
