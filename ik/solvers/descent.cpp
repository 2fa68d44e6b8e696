#include "ik/solvers/descent.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/ccd_sweep.hpp"
#include "ik/solvers/swivel.hpp"

#include <cmath>
#include <random>

namespace marionette::ik {
namespace {

constexpr double worthwhile_gain = 1e-6; // What another branch must gain to replace the one nearer the start.

/// Puts every link somewhere in its range. Independent values average out along a long chain, so `in_runs` gives
/// neighbours the same place in their ranges, which also tries the ends of what the chain can do.
/// With `spare_arrived`, limbs whose effectors are all on their targets stay.
void scatter(Linkage& linkage, std::minstd_rand& random, bool in_runs, bool spare_arrived) {
    // The engine's output is the same with every standard library; a distribution's is not.
    const auto share = [&] { return static_cast<double>(random()) / static_cast<double>(std::minstd_rand::max()); };
    Vec3 place{share(), share(), share()}; // For each of a joint's values.
    for (int index = 0; index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        const std::span<const Effector> moved = linkage.moved_by(link);
        if (spare_arrived &&
            std::all_of(moved.begin(), moved.end(), [&](const Effector& one) { return linkage.reached(one); })) {
            continue;
        }
        if (!in_runs || share() * linkage.depth < 2) {
            place[link.slot] = share();
        }
        if (link.motion == Motion::ball) {
            linkage.set_turn(index, Quat{share(), 2 * share() - 1, 2 * share() - 1, 2 * share() - 1});
        } else if (link.range.width() <= 2 * full_turn) {
            linkage.set_value(index, link.range.min + place[link.slot] * link.range.width());
        } else {
            const double spread = link.motion == Motion::hinge ? full_turn : 1;
            linkage.set_value(index, linkage.start[index].value + (share() - 0.5) * spread);
        }
    }
    linkage.place_all();
}

/// In radians, or chain lengths for a slider.
double largest_move(const Linkage& linkage, const LinkStates& from) {
    double largest = 0;
    for (int index = 0; index < linkage.size(); ++index) {
        const LinkState& to = linkage.states[index];
        largest =
            std::max(largest, linkage.links[index].motion == Motion::ball ? angle_between(from[index].turn, to.turn)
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

Effort Descent::solve(SolveMode mode, int budget) {
    iterations_ = 0;
    budget_ = budget;
    mode_ = mode;
    if (linkage_.links.empty()) {
        return {};
    }
    const double start_error = linkage_.error();
    try_straightening();
    aim_root();
    // A bent pose must beat the true bottom, or a follower would twitch toward every half-finished attempt.
    descend(mode == SolveMode::follow ? Patience::to_the_bottom : Patience::while_promising);
    escape_saddle();
    if (mode == SolveMode::search) {
        restart_until_reached();
    }
    descend(Patience::to_the_bottom);
    const bool cut_short = iterations_ >= budget_;
    if (!done() && linkage_.error() > start_error - visible_gain) {
        linkage_.restore(linkage_.start);
    }
    use_spare_freedom();
    if (mode == SolveMode::search && linkage_.reached()) {
        restart_for_poles();
    }
    return {iterations_, cut_short};
}

bool Descent::done() const {
    return linkage_.reached() || linkage_.closest_possible();
}

bool Descent::is_stuck_on_line() const {
    constexpr double on_line = 1e-7;
    const Effector& effector = linkage_.effectors.front();
    const Vec3 miss = effector.target.position - effector.placed.position;
    const auto is_on_line = [&](const Rigid& frame) {
        return glm::length(glm::cross(frame.position - effector.placed.position, miss)) <= on_line * glm::length(miss);
    };
    return linkage_.depth > 1 && std::all_of(linkage_.frames.begin(), linkage_.frames.end(), is_on_line) &&
           can_stretch(linkage_);
}

/// A descent only ever approaches the straight pose that a target at or beyond full reach calls for.
void Descent::try_straightening() {
    constexpr int most_passes = 12; // A ball with a locked axis needs a few.
    if (!can_stretch(linkage_) ||
        slack_at(linkage_, linkage_.effectors.front().target) > linkage_.position_tolerance / 2) {
        return;
    }
    for (int pass = 0; pass < most_passes && iterations_ + 1 < budget_ && !done(); ++pass) {
        ++iterations_;
        stretch(linkage_, 0);
    }
    if (!done()) {
        linkage_.restore(linkage_.start);
    }
}

/// A chain swings after its target as a whole, so that going round and round winds up no roll.
void Descent::aim_root() {
    if (can_stretch(linkage_) && iterations_ + 2 < budget_ && !done()) {
        const double error = linkage_.error();
        ++iterations_;
        move_link(linkage_, 0, linkage_.effectors, 1, 1);
        linkage_.place_all();
        if (linkage_.error() > error) {
            linkage_.restore(linkage_.start);
        }
    }
}

/// On a straight chain with the target on its line no single joint can help, though a slight bend of all does.
void Descent::escape_saddle() {
    constexpr double largest_bend_rad = 0.3;
    best_ = linkage_.states;
    best_error_ = linkage_.error();
    for (const double way : {1, -1}) {
        if (done() || iterations_ >= budget_) {
            return;
        }
        // Bending two equal bones by an angle shortens them by an eighth of its square.
        bend(way * std::min(largest_bend_rad, std::sqrt(8 * best_error_)));
        descend(Patience::while_promising);
        keep_if_better(worthwhile_gain);
    }
}

/// Spreads `angle` over the joints: balls bend out toward the pole, and hinges the way that they have more room.
void Descent::bend(double angle) {
    const double each = angle / std::max(1, linkage_.depth - 1);
    for (int index = 0; index < linkage_.size(); ++index) {
        const MovingLink& link = linkage_.links[index];
        if (link.motion == Motion::hinge) {
            linkage_.set_value(index, linkage_.states[index].value + each * linkage_.roomier_way(index));
        } else if (link.motion == Motion::ball) {
            const Effector& effector = linkage_.effectors[link.first_effector];
            const Vec3& root = linkage_.frames.front().position;
            // A chain that is folded back onto its root has no line of its own.
            const bool folded = glm::distance(effector.placed.position, root) < worthwhile_gain;
            const Vec3 line = (folded ? effector.target : effector.placed).position - root;
            const Vec3 normal = glm::cross(effector.pole, line);
            constexpr double parallel_rad = 1e-6;
            const bool has_side = glm::length(normal) > parallel_rad * glm::length(effector.pole);
            const Quat& frame = linkage_.frames[index].orientation;
            const Vec3 axis =
                has_side ? glm::normalize(normal) : frame * any_perpendicular(glm::conjugate(frame) * line);
            linkage_.turn_joint(index, glm::angleAxis(each, axis));
        }
    }
    linkage_.place_all();
    if (linkage_.depth > 1) { // The root turns back toward the target, which puts the bend on the side intended.
        move_link(linkage_, 0, linkage_.moved_by(linkage_.links.front()), 1, 0);
        linkage_.place_all();
    }
}

void Descent::restart_until_reached() {
    constexpr int most_restarts_out_of_reach = 10;
    const int restarts = linkage_.out_of_reach() ? most_restarts_out_of_reach : budget_;
    const int whole_budget = budget_;
    budget_ -= (budget_ - iterations_) / 4; // Kept for finishing the best attempt.
    std::minstd_rand random;
    for (int restart = 0; restart < restarts && iterations_ < budget_ && !done(); ++restart) {
        scatter(linkage_, random, restart % 2 == 1, restart % 3 != 2);
        descend(Patience::while_promising);
        keep_if_better(worthwhile_gain);
    }
    budget_ = whole_budget;
}

/// Limits, or a shoulder whose hinges are in line, can stop a swivel short of a pole that another branch faces.
void Descent::restart_for_poles() {
    constexpr int most_restarts = 24;
    constexpr double worthwhile_rad = 0.05;
    double least_angle = total_angle_to_poles(linkage_);
    std::minstd_rand random;
    for (int restart = 0; restart < most_restarts && iterations_ < budget_ && least_angle > worthwhile_rad; ++restart) {
        best_facing_ = linkage_.states;
        scatter(linkage_, random, false, false);
        descend(Patience::while_promising);
        if (linkage_.reached()) {
            use_spare_freedom();
        }
        if (const double angle = total_angle_to_poles(linkage_);
            linkage_.reached() && angle < least_angle - worthwhile_rad) {
            least_angle = angle;
        } else {
            linkage_.restore(best_facing_);
        }
    }
}

void Descent::keep_if_better(double margin) {
    if (linkage_.reached() || linkage_.error() < best_error_ - margin) {
        best_ = linkage_.states;
        best_error_ = linkage_.error();
    } else {
        linkage_.restore(best_);
    }
}

/// A pole comes second to the goals: a swivel stands only if they can be met as well afterwards.
/// Meeting them again may lead to a distant pose, so a follower has an allowance for swivels that disturb them.
void Descent::swivel_to_poles() {
    constexpr int most_rounds = 12;
    constexpr double facing_rad = 1e-6;
    constexpr double least_allowance_rad = 0.1;
    for (const Effector& effector : linkage_.effectors) {
        if (effector.pole == Vec3{0}) {
            continue;
        }
        double allowance = mode_ == SolveMode::follow
                               ? std::max(least_allowance_rad, largest_move(linkage_, linkage_.start))
                               : HUGE_VAL;
        double share = 1;
        for (int round = 0; round < most_rounds; ++round) {
            const Swivel swivel = swivel_to_pole(linkage_, effector);
            if (std::abs(swivel.angle) < facing_rad) {
                break;
            }
            best_ = linkage_.states;
            const bool had_reached = linkage_.reached();
            const double error = linkage_.error();
            apply_swivel(linkage_, swivel, share);
            const bool disturbs = linkage_.error() > error + linkage_.position_tolerance;
            descend(Patience::while_promising);
            const bool as_good = had_reached ? linkage_.reached() : linkage_.error() < error + visible_gain / 1000;
            constexpr double least_yield = 0.1; // Of the turn that was asked for.
            const double angle_left = std::abs(swivel_to_pole(linkage_, effector).angle);
            const double cost = disturbs ? largest_move(linkage_, best_) : 0;
            if (!as_good || cost > allowance || angle_left > std::abs(swivel.angle) * (1 - least_yield * share)) {
                linkage_.restore(best_);
                share /= 2;
            } else {
                allowance -= cost;
            }
        }
    }
}

} // namespace marionette::ik
