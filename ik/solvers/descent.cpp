#include "ik/solvers/descent.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/ccd_sweep.hpp"
#include "ik/solvers/swivel.hpp"

#include <cmath>
#include <random>
#include <utility>

namespace marionette::ik {
namespace {

constexpr double min_restart_gain = 1e-6; // A restart must lower the error by this to replace an earlier pose.
/// In chain lengths. Restarts come this close to nearly every reachable target, and to few blocked ones.
constexpr double near_miss = 0.01;

/// Which joints a restart randomises. The chance that every limb of a tree starts well at once falls with each limb, so
/// most restarts leave some as they are.
enum class Scope {
    limb,     ///< Those that move one missed end effector and no other.
    chain,    ///< All that move it.
    unsolved, ///< All that move any missed end effector.
    all,
};

/// The index of the end effector at `fraction` of the way through the sum of squared errors.
int effector_by_error(const Linkage& linkage, double fraction) {
    double left = fraction * linkage.error() * linkage.error();
    int index = 0;
    for (; index + 1 < std::ssize(linkage.effectors); ++index) {
        left -= Linkage::squared_error(linkage.effectors[index]);
        if (left < 0) {
            break;
        }
    }
    return index;
}

bool is_in_scope(Linkage& linkage, const MovingLink& link, Scope scope, int effector) {
    const std::span<const Effector> moved = linkage.moved_by(link);
    switch (scope) {
    case Scope::limb:
        return link.first_effector == effector && link.effector_count == 1;
    case Scope::chain:
        return link.first_effector <= effector && effector < link.first_effector + link.effector_count;
    case Scope::unsolved:
        return !std::all_of(moved.begin(), moved.end(), [&](const Effector& one) { return linkage.reached(one); });
    default:
        return true;
    }
}

/// Randomises the pose for a restart. Independent values average out along a long chain, so `correlated` gives runs of
/// neighbours the same fraction of their ranges, which also tries extreme poses.
void randomise(Linkage& linkage, std::minstd_rand& random, bool correlated, Scope scope) {
    // Standard distributions differ between libraries, whereas the engine's raw output does not.
    const auto fraction = [&] { return static_cast<double>(random()) / static_cast<double>(std::minstd_rand::max()); };
    Vec3 fractions{fraction(), fraction(), fraction()}; // For each of a joint's values.
    const int effector = linkage.effectors.size() > 1 ? effector_by_error(linkage, fraction()) : 0;
    for (int index = 0; index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        if (!is_in_scope(linkage, link, scope, effector)) {
            continue;
        }
        if (!correlated || fraction() * linkage.depth < 2) {
            fractions[link.slot] = fraction();
        }
        if (link.motion == Motion::ball) {
            linkage.set_rotation(index, Quat{fraction(), 2 * fraction() - 1, 2 * fraction() - 1, 2 * fraction() - 1});
        } else if (link.range.width() <= 2 * full_turn) {
            linkage.set_value(index, link.range.min + fractions[link.slot] * link.range.width());
        } else {
            const double spread = link.motion == Motion::hinge ? full_turn : 1;
            linkage.set_value(index, linkage.start[index].value + (fraction() - 0.5) * spread);
        }
    }
    linkage.update_all();
}

/// In radians, or chain lengths for a slider.
double largest_move(const Linkage& linkage, const LinkStates& from) {
    double largest = 0;
    for (int index = 0; index < linkage.size(); ++index) {
        const LinkState& to = linkage.states[index];
        largest = std::max(largest, linkage.links[index].motion == Motion::ball
                                        ? angle_between(from[index].rotation, to.rotation)
                                        : std::abs(to.value - from[index].value));
    }
    return largest;
}

double total_angle_to_poles(const Linkage& linkage) {
    double total = 0;
    for (const Effector& effector : linkage.effectors) {
        total += std::abs(swivel_to_pole(linkage, effector).angle);
    }
    return total;
}

} // namespace

SolveStats Descent::solve(SolveMode mode, Budget budget) {
    iterations_ = 0;
    budget_ = budget.total;
    mode_ = mode;
    if (linkage_.links.empty()) {
        return {};
    }
    const double start_error = linkage_.error();
    try_straightening();
    aim_root();
    // In follow mode, converge first: a perturbed pose would often beat an unconverged one, and cause jitter.
    descend(mode == SolveMode::follow ? StopWhen::converged : StopWhen::slow);
    escape_saddle();
    if (mode == SolveMode::search) {
        restart_until_reached(budget.for_restarts);
    }
    descend(StopWhen::converged);
    const bool out_of_budget = iterations_ >= budget_;
    if (!done() && linkage_.error() > start_error - min_gain) {
        linkage_.restore(linkage_.start);
    }
    use_null_space();
    if (mode == SolveMode::search && linkage_.reached()) {
        restart_for_poles();
    }
    return {iterations_, out_of_budget};
}

bool Descent::done() const {
    return linkage_.reached() || linkage_.is_at_lower_bound();
}

bool Descent::is_collinear() const {
    constexpr double on_line = 1e-7;
    const Effector& effector = linkage_.effectors.front();
    const Vec3 miss = effector.target.position - effector.current.position;
    const auto is_on_line = [&](const Rigid& frame) {
        return glm::length(glm::cross(frame.position - effector.current.position, miss)) <= on_line * glm::length(miss);
    };
    return linkage_.depth > 1 && std::all_of(linkage_.frames.begin(), linkage_.frames.end(), is_on_line) &&
           can_stretch(linkage_);
}

/// A target at or beyond full reach needs a straight chain, which iteration only approaches, so try it directly.
void Descent::try_straightening() {
    constexpr int max_passes = 12; // A ball with a locked axis needs a few.
    if (!can_stretch(linkage_) ||
        slack_at(linkage_, linkage_.effectors.front().target) > linkage_.position_tolerance / 2) {
        return;
    }
    for (int pass = 0; pass < max_passes && iterations_ + 1 < budget_ && !done(); ++pass) {
        ++iterations_;
        stretch(linkage_, 0);
    }
    if (!done()) {
        linkage_.restore(linkage_.start);
    }
}

/// Rotating the whole chain first keeps roll from accumulating as a target circles the root.
void Descent::aim_root() {
    if (can_stretch(linkage_) && iterations_ + 2 < budget_ && !done()) {
        const double error = linkage_.error();
        ++iterations_;
        move_link(linkage_, 0, linkage_.effectors, 1, 1);
        linkage_.update_all();
        if (linkage_.error() > error) {
            linkage_.restore(linkage_.start);
        }
    }
}

/// A straight chain with its target on the same line is a saddle point: no one joint helps, but bending all does.
void Descent::escape_saddle() {
    constexpr double largest_bend_rad = 0.3;
    save_best();
    for (const double direction : {1, -1}) {
        if (done() || iterations_ >= budget_) {
            return;
        }
        // Bending two equal bones by an angle shortens them by an eighth of its square.
        bend(direction * std::min(largest_bend_rad, std::sqrt(8 * best_error_)));
        descend(StopWhen::slow);
        keep_if_better(min_restart_gain);
    }
}

/// Spreads `angle` over the joints: balls bend toward the pole vector, and hinges toward their farther limit.
void Descent::bend(double angle) {
    const double each = angle / std::max(1, linkage_.depth - 1);
    for (int index = 0; index < linkage_.size(); ++index) {
        const MovingLink& link = linkage_.links[index];
        if (link.motion == Motion::hinge) {
            linkage_.set_value(index, linkage_.states[index].value + each * linkage_.open_direction(index));
        } else if (link.motion == Motion::ball) {
            const Effector& effector = linkage_.effectors[link.first_effector];
            const Vec3& root = linkage_.frames.front().position;
            // A chain folded back onto its root has no direction, so use the target's.
            const bool folded = glm::distance(effector.current.position, root) < 1e-6;
            const Vec3 line = (folded ? effector.target : effector.current).position - root;
            const Vec3 normal = glm::cross(effector.pole, line);
            constexpr double parallel_rad = 1e-6;
            const bool has_side = glm::length(normal) > parallel_rad * glm::length(effector.pole);
            const Quat& frame = linkage_.frames[index].orientation;
            const Vec3 axis =
                has_side ? glm::normalize(normal) : frame * any_perpendicular(glm::conjugate(frame) * line);
            linkage_.rotate_joint(index, glm::angleAxis(each, axis));
        }
    }
    linkage_.update_all();
    if (linkage_.depth > 1) { // Aim the root at the target again, which puts the bend on the intended side.
        move_link(linkage_, 0, linkage_.moved_by(linkage_.links.front()), 1, 0);
        linkage_.update_all();
    }
}

/// Gives up once it has spent `allowance`, or twice that after a near miss.
void Descent::restart_until_reached(int allowance) {
    constexpr int max_restarts_out_of_reach = 10;
    constexpr int min_restarts = 60; // CCD spends the allowance on too few to rule a target out.
    constexpr std::array scopes{Scope::unsolved, Scope::limb, Scope::chain, Scope::limb, Scope::all};
    const int restarts = linkage_.out_of_reach() ? max_restarts_out_of_reach : budget_;
    const int first_iteration = iterations_;
    const int whole_budget = budget_;
    budget_ -= (budget_ - iterations_) / 4; // Reserve a quarter for converging from the best restart.
    std::minstd_rand random;
    for (int restart = 0; restart < restarts && iterations_ < budget_ && !done(); ++restart) {
        const int factor = best_error_ < near_miss ? 2 : 1;
        if (restart >= min_restarts && (iterations_ - first_iteration) / factor >= allowance) {
            break;
        }
        randomise(linkage_, random, restart % 2 == 1, scopes[restart % scopes.size()]);
        descend(StopWhen::slow);
        restore_worse_limbs();
        pursue_near_miss();
        keep_if_better(min_restart_gain);
    }
    budget_ = whole_budget;
}

/// At a joint limit or a singularity, the last of the way to a solution is slow, and a restart gives up too soon.
void Descent::pursue_near_miss() {
    constexpr int max_iterations = 50; // Converging on a local minimum can take thousands.
    if (linkage_.error() < std::min(near_miss, best_error_ - min_restart_gain)) {
        const int whole_budget = std::exchange(budget_, iterations_ + std::min(budget_ - iterations_, max_iterations));
        descend(StopWhen::converged);
        budget_ = whole_budget;
    }
}

/// Joint limits or a singular shoulder can stop a swivel short of the pole vector, where another solution gets there.
void Descent::restart_for_poles() {
    constexpr int max_restarts = 24;
    constexpr double min_gain_rad = 0.05;
    double min_angle = total_angle_to_poles(linkage_);
    std::minstd_rand random;
    for (int restart = 0; restart < max_restarts && iterations_ < budget_ && min_angle > min_gain_rad; ++restart) {
        best_for_poles_ = linkage_.states;
        randomise(linkage_, random, false, Scope::all);
        descend(StopWhen::slow);
        if (linkage_.reached()) {
            use_null_space();
        }
        if (const double angle = total_angle_to_poles(linkage_);
            linkage_.reached() && angle < min_angle - min_gain_rad) {
            min_angle = angle;
        } else {
            linkage_.restore(best_for_poles_);
        }
    }
}

void Descent::save_best() {
    best_ = linkage_.states;
    best_error_ = linkage_.error();
    std::transform(linkage_.effectors.begin(), linkage_.effectors.end(), best_squared_errors_.begin(),
                   Linkage::squared_error);
}

void Descent::keep_if_better(double margin) {
    if (linkage_.reached() || linkage_.error() < best_error_ - margin) {
        save_best();
    } else {
        linkage_.restore(best_);
    }
}

/// Limbs that share no moving joint are separate problems, so each keeps its own best restart. Otherwise all would have
/// to be lucky in the same one.
void Descent::restore_worse_limbs() {
    if (linkage_.effectors.size() == 1 || linkage_.has_coupled_links() || linkage_.reached()) {
        return;
    }
    for (const MovingLink& root : linkage_.links) {
        if (root.parent != no_link) {
            continue;
        }
        const int end = root.first_effector + root.effector_count;
        double squared_error = 0;
        double best_squared_error = 0;
        for (int index = root.first_effector; index < end; ++index) {
            squared_error += Linkage::squared_error(linkage_.effectors[index]);
            best_squared_error += best_squared_errors_[index];
        }
        if (std::sqrt(squared_error) < std::sqrt(best_squared_error) - min_restart_gain) {
            continue;
        }
        for (int index = 0; index < linkage_.size(); ++index) {
            if (const int first = linkage_.links[index].first_effector; first >= root.first_effector && first < end) {
                linkage_.states[index] = best_[index];
            }
        }
    }
    linkage_.update_all();
}

/// Goals outrank the pole vector, so a swivel is kept only if they can be met as well afterwards. Meeting them again
/// may lead to a distant pose, so in follow mode `allowance` caps the motion that such swivels cause.
void Descent::swivel_to_poles() {
    constexpr int max_rounds = 12;
    constexpr double aligned_rad = 1e-6;
    constexpr double min_allowance_rad = 0.1;
    for (const Effector& effector : linkage_.effectors) {
        if (effector.pole == Vec3{0}) {
            continue;
        }
        double allowance =
            mode_ == SolveMode::follow ? std::max(min_allowance_rad, largest_move(linkage_, linkage_.start)) : HUGE_VAL;
        double fraction = 1;
        for (int round = 0; round < max_rounds; ++round) {
            const Swivel swivel = swivel_to_pole(linkage_, effector);
            if (std::abs(swivel.angle) < aligned_rad) {
                break;
            }
            best_ = linkage_.states;
            const bool had_reached = linkage_.reached();
            const double error = linkage_.error();
            apply_swivel(linkage_, swivel, fraction);
            const bool disturbs = linkage_.error() > error + linkage_.position_tolerance;
            descend(StopWhen::slow);
            const bool as_good = had_reached ? linkage_.reached() : linkage_.error() < error + min_gain / 1000;
            constexpr double min_progress = 0.1; // Of the requested swivel.
            const double angle_left = std::abs(swivel_to_pole(linkage_, effector).angle);
            const double cost = disturbs ? largest_move(linkage_, best_) : 0;
            if (!as_good || cost > allowance || angle_left > std::abs(swivel.angle) * (1 - min_progress * fraction)) {
                linkage_.restore(best_);
                fraction /= 2;
            } else {
                allowance -= cost;
            }
        }
    }
}

} // namespace marionette::ik
