#include "ik/solvers/batch_search.hpp"
#include "ik/solvers/chain_kinematics.hpp"

#include <marionette/chain.hpp>

#include <cmath>
#include <stdexcept>

namespace marionette {
using namespace ik;
namespace {

constexpr std::size_t jacobian_rows = 6;

void require(bool condition, const char* message) {
    if (!condition) {
        throw std::invalid_argument(message);
    }
}

void require_size(const char* name, std::size_t size, std::size_t expected) {
    if (size != expected) {
        throw std::invalid_argument(std::string(name) + " has " + std::to_string(size) + " entries, but needs " +
                                    std::to_string(expected));
    }
}

/// False for NaN, and for a number so large that `Solver` would refuse a vector of them.
bool in_range(double number) {
    return std::abs(number) < 1e99;
}

double largest_part(const Quat& q) {
    return std::max({std::abs(q.w), std::abs(q.x), std::abs(q.y), std::abs(q.z)});
}

void validate(const ChainTargets& targets) {
    require(targets.tolerance > 0 && std::isfinite(targets.tolerance), "the tolerance must be finite and above zero");
    require(targets.max_iterations.value_or(1) > 0, "the number of iterations must be above zero");
    require(std::all_of(targets.starts.begin(), targets.starts.end(), in_range),
            "a start value is not a number, or is beyond 1e99");
    for (const auto& [p, q] : targets.poses) {
        require(in_range(p.x) && in_range(p.y) && in_range(p.z),
                "a target's position is not a number, or is beyond 1e99");
        require(!targets.oriented || (std::isfinite(q.w) && std::isfinite(q.x) && std::isfinite(q.y) &&
                                      std::isfinite(q.z) && largest_part(q) > 0),
                "a target's orientation is zero or not finite");
    }
}

} // namespace

class Chain::State {
public:
    State(const Skeleton& own_skeleton, int own_effector, InstructionSet own_set)
        : skeleton(own_skeleton), effector(own_effector), set(own_set), kinematics(skeleton, effector),
          solver_(skeleton, set), for_poses_(skeleton, effector, kinematics.joints(), true, set),
          for_positions_(skeleton, effector, kinematics.joints(), false, set), rest_(rest_pose(skeleton)),
          pose_(rest_) {
        require(size() > 0, "no joint moves the end effector");
        for_each_joint([&](const Joint& joint, int, std::size_t, int count) {
            const JointValues middle = middle_values(joint);
            const bool has_ranges = count == 1 || (joint.kind == JointKind::ball && !joint.cone);
            for (int slot = 0; slot < count; ++slot) {
                middle_.push_back(middle[slot]);
                is_angle_.push_back(joint.kind != JointKind::slider && (joint.kind != JointKind::free || slot >= 3));
                limits.push_back(has_ranges ? joint.limits[slot] : Range{});
            }
        });
    }

    [[nodiscard]] std::size_t size() const { return kinematics.joints().size(); }

    void solve(const ChainTargets& targets, std::span<double> values, std::span<bool> reached) {
        write_starts(targets.starts.empty() ? middle_ : targets.starts, values);
        const Problem problem{
            .mode = SolveMode::search, .tolerance = targets.tolerance, .max_iterations = targets.max_iterations};
        const auto values_for = [&](std::size_t index) { return values.subspan(index * size(), size()); };
        const auto goal_for = [&](std::size_t index) {
            const auto& [position, orientation] = targets.poses[index];
            Goal goal{.effector = effector, .position = position};
            if (targets.oriented) { // Scaled, because its squared length could overflow or vanish.
                goal.orientation = orientation / largest_part(orientation);
            }
            return goal;
        };

        const BatchSearch& batch = targets.oriented ? for_poses_ : for_positions_;
        if (!batch.supports(problem)) {
            for (std::size_t index = 0; index < reached.size(); ++index) {
                reached[index] = solve_one(problem, goal_for(index), values_for(index));
            }
            return;
        }
        const auto finish = [&](std::size_t index, bool is_reached, int iterations) {
            // The restarts are done, so what remains of a miss is to converge from its best pose.
            reached[index] = is_reached || solve_one({.mode = SolveMode::follow,
                                                      .tolerance = targets.tolerance,
                                                      .max_iterations = budget_of(problem).after(iterations).total},
                                                     goal_for(index), values_for(index));
        };
        batch.search(problem, values, std::cref(goal_for), std::cref(finish));
    }

    const Skeleton skeleton;
    const int effector;
    const InstructionSet set;
    const ChainKinematics kinematics;
    std::vector<Range> limits;

private:
    /// Calls `visit` with each joint, its index, its first column and its number of values.
    template <typename Visit>
    void for_each_joint(const Visit& visit) const {
        for (std::size_t column = 0; column < size();) {
            const int index = kinematics.joints()[column];
            const int count = value_count(skeleton[index].kind);
            visit(skeleton[index], index, column, count);
            column += count;
        }
    }

    void write_starts(std::span<const double> starts, std::span<double> values) const {
        // An answer is given in the turn nearest to its start, where beyond this a double would be too coarse for it.
        constexpr double max_start_rad = 1e4;
        for (std::size_t first = 0; first < values.size(); first += size()) {
            for (std::size_t column = 0; column < size(); ++column) {
                double start = limits[column].clamp(starts[starts.size() == size() ? column : first + column]);
                if (std::abs(start) > max_start_rad && is_angle_[column]) {
                    start = limits[column].clamp(std::remainder(start, full_turn));
                }
                values[first + column] = start;
            }
        }
    }

    /// `values` holds the start, and then the answer.
    bool solve_one(Problem problem, const Goal& goal, std::span<double> values) {
        const auto values_at = [&](std::size_t column, int count) {
            JointValues own{};
            std::copy_n(&values[column], count, own.begin());
            return own;
        };
        std::copy(rest_.begin(), rest_.end(), pose_.begin());
        for_each_joint([&](const Joint& joint, int index, std::size_t column, int count) {
            pose_[index] = local_transform(joint, values_at(column, count));
        });
        problem.goals = {&goal, 1};
        const Solution solution = solver_.solve(problem, pose_);
        for_each_joint([&](const Joint& joint, int index, std::size_t column, int count) {
            std::copy_n(values_of(joint, pose_[index], values_at(column, count)).begin(), count, &values[column]);
        });
        return solution.status == SolveStatus::reached;
    }

    std::vector<double> middle_;
    std::vector<bool> is_angle_;
    Solver solver_;
    BatchSearch for_poses_;
    BatchSearch for_positions_;
    Pose rest_;
    Pose pose_;
};

Chain::Chain(const Skeleton& skeleton, int effector, InstructionSet set) {
    require(effector >= 0 && effector < skeleton.size(), "the end effector is not a joint of the skeleton");
    state_ = std::make_unique<State>(skeleton, effector, set);
}

// It reads only what `solve` never writes, so another thread may be solving with `other`.
Chain::Chain(const Chain& other) : Chain(other.state_->skeleton, other.state_->effector, other.state_->set) {}

Chain& Chain::operator=(const Chain& other) {
    if (this != &other) {
        *this = Chain(other);
    }
    return *this;
}

Chain::Chain(Chain&&) noexcept = default;
Chain& Chain::operator=(Chain&&) noexcept = default;
Chain::~Chain() = default;

int Chain::size() const {
    return static_cast<int>(state_->size());
}

std::span<const int> Chain::joints() const {
    return state_->kinematics.joints();
}

std::span<const Range> Chain::limits() const {
    return state_->limits;
}

void Chain::forward(std::span<const double> values, std::span<Rigid> poses) const {
    const std::size_t columns = state_->size();
    require_size("values", values.size(), poses.size() * columns);
    for (std::size_t index = 0; index < poses.size(); ++index) {
        poses[index] = state_->kinematics.forward(values.subspan(index * columns, columns));
    }
}

void Chain::jacobian(std::span<const double> values, std::span<double> matrices) const {
    const std::size_t columns = state_->size();
    require(values.size() % columns == 0, "values does not hold a whole number of sets");
    require_size("matrices", matrices.size(), jacobian_rows * values.size());
    for (std::size_t first = 0; first < values.size(); first += columns) {
        state_->kinematics.jacobian(values.subspan(first, columns),
                                    matrices.subspan(jacobian_rows * first, jacobian_rows * columns));
    }
}

void Chain::solve(const ChainTargets& targets, std::span<double> values, std::span<bool> reached) {
    require_size("values", values.size(), targets.poses.size() * state_->size());
    require_size("reached", reached.size(), targets.poses.size());
    require(targets.starts.empty() || targets.starts.size() == state_->size() || targets.starts.size() == values.size(),
            "starts must hold no values, one set, or a set for each target");
    validate(targets);
    state_->solve(targets, values, reached);
}

} // namespace marionette
