#include "ik/solvers/ccd.hpp"

#include "ik/solvers/ccd_sweep.hpp"
#include "ik/solvers/swivel.hpp"

#include <cmath>
#include <random>

namespace marionette {
namespace {

// Errors and gains are in chain lengths.
constexpr double visible_gain = 1e-9;    // A missed target that comes no closer than this leaves the pose alone.
constexpr double worthwhile_gain = 1e-6; // What another branch must gain to replace the one nearer the start.
constexpr int review_period = 20;        // Sweeps between looks at the progress.

bool can_stretch(const Linkage& linkage) {
    return linkage.effectors.size() == 1 && linkage.effectors.front().orientation_weight == 0 &&
           linkage.links.front().span > 0 && !linkage.has_slider();
}

/// How much longer the chain is than the distance from its root to that place.
double slack_at(const Linkage& linkage, const Rigid& place) {
    return linkage.links.front().span - glm::distance(linkage.frames.front().position, place.position);
}

/// Puts every link somewhere in its range. Independent values average out along a long chain, so `in_runs` gives
/// neighbours the same place in their ranges, which also tries the ends of what the chain can do.
void scatter(Linkage& linkage, std::minstd_rand& random, bool in_runs) {
    // The engine's output is the same with every standard library; a distribution's is not.
    const auto share = [&] { return static_cast<double>(random()) / static_cast<double>(std::minstd_rand::max()); };
    Vec3 place{share(), share(), share()}; // For each of a joint's values.
    for (int index = 0; index < linkage.size(); ++index) {
        const Link& link = linkage.links[index];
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

} // namespace

Ccd::Ccd(Linkage& linkage)
    : linkage_(linkage), previous_(linkage.spare_states()), current_(linkage.spare_states()),
      best_(linkage.spare_states()) {}

Effort Ccd::solve(SolveMode mode, int budget) {
    iterations_ = 0;
    budget_ = budget;
    if (linkage_.links.empty()) {
        return {};
    }
    const double start_error = linkage_.error();
    try_straightening();
    descend(Patience::while_promising);
    escape_saddle();
    if (mode == SolveMode::search) {
        restart_until_reached();
    }
    descend(Patience::to_the_bottom);
    const bool cut_short = iterations_ >= budget_;
    if (!done() && linkage_.error() > start_error - visible_gain) {
        linkage_.restore(linkage_.start);
    }
    swivel_to_poles();
    return {iterations_, cut_short};
}

bool Ccd::done() const {
    return linkage_.reached() || linkage_.closest_possible();
}

/// Plain sweeps crawl wherever joints must move together, as near full reach. Nesterov's momentum, dropped whenever
/// the error rises (O'Donoghue and Candes), takes about the square root of their number.
void Ccd::descend(Patience patience) {
    constexpr double promising_share = 0.05; // Of the error, gained in a review period.
    constexpr double cautious_sweeps = 50;
    constexpr int scaling_period = 10;
    double error = linkage_.error();
    double reviewed_error = error;
    int streak = 0;
    current_ = linkage_.states;
    for (int sweeps = 1; iterations_ < budget_ && !done(); ++sweeps) {
        ++iterations_;
        if (streak > 1) {
            coast((streak - 1.0) / (streak + 2.0));
        }
        sweep(linkage_, cautious_sweeps / (cautious_sweeps + sweeps));
        if (const double new_error = linkage_.error(); new_error < error) {
            error = new_error;
            std::swap(previous_, current_);
            current_ = linkage_.states;
            ++streak;
        } else {
            linkage_.restore(current_);
            if (streak <= 1) {
                return;
            }
            streak = 0;
        }
        if (sweeps % scaling_period == 0 && iterations_ < budget_ && !done() && try_scaling_bend(error)) {
            error = linkage_.error();
            current_ = linkage_.states;
            streak = 0;
        }
        if (sweeps % review_period == 0) {
            const double enough = patience == Patience::while_promising ? promising_share * error
                                                                        : std::min(visible_gain / 1000, error / 1000);
            if (reviewed_error - error < enough) {
                return;
            }
            reviewed_error = error;
        }
    }
}

void Ccd::coast(double momentum) {
    for (int link = 0; link < linkage_.size(); ++link) {
        const LinkState& from = previous_[link];
        const LinkState& to = current_[link];
        if (linkage_.links[link].motion == Motion::ball) {
            const double sign = std::copysign(1.0, glm::dot(from.turn, to.turn));
            linkage_.set_turn(link, to.turn * (1 + momentum) + from.turn * (-sign * momentum));
        } else {
            linkage_.set_value(link, to.value + (to.value - from.value) * momentum);
        }
    }
    linkage_.place_all();
}

/// Sweeps only ever approach the straight pose that a target at or beyond full reach calls for.
void Ccd::try_straightening() {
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

/// Near full reach, the slack goes as the square of the bend, so all bends can be scaled at once to suit the target.
/// Returns whether that came closer than `error`; if not, the linkage is back at `current_`.
bool Ccd::try_scaling_bend(double error) {
    constexpr double most_slack = 0.03;
    constexpr double most_growth = 3;
    const Effector& effector = linkage_.effectors.front();
    const double slack = slack_at(linkage_, effector.placed);
    const double wanted_slack = std::max(0.0, slack_at(linkage_, effector.target));
    if (!can_stretch(linkage_) || slack <= 0 || std::max(slack, wanted_slack) > most_slack) {
        return false;
    }
    stretch(linkage_, std::min(most_growth, std::sqrt(wanted_slack / slack)));
    sweep(linkage_, 1);
    ++iterations_;
    if (linkage_.error() < error) {
        return true;
    }
    linkage_.restore(current_);
    return false;
}

/// On a straight chain with the target on its line no single joint can help, though a slight bend of all does.
void Ccd::escape_saddle() {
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
void Ccd::bend(double angle) {
    const double each = angle / std::max(1, linkage_.depth - 1);
    for (int index = 0; index < linkage_.size(); ++index) {
        const Link& link = linkage_.links[index];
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
}

void Ccd::restart_until_reached() {
    constexpr int most_restarts = 200;
    constexpr int most_restarts_out_of_reach = 10;
    const int restarts = linkage_.out_of_reach() ? most_restarts_out_of_reach : most_restarts;
    const int whole_budget = budget_;
    budget_ -= (budget_ - iterations_) / 4; // Kept for finishing the best attempt.
    std::minstd_rand random;
    for (int restart = 0; restart < restarts && iterations_ < budget_ && !done(); ++restart) {
        scatter(linkage_, random, restart % 2 == 1);
        descend(Patience::while_promising);
        keep_if_better(worthwhile_gain);
    }
    budget_ = whole_budget;
}

void Ccd::keep_if_better(double margin) {
    if (linkage_.reached() || linkage_.error() < best_error_ - margin) {
        best_ = linkage_.states;
        best_error_ = linkage_.error();
    } else {
        linkage_.restore(best_);
    }
}

/// A pole comes second to the goals: a swivel stands only if they can be met as well afterwards.
void Ccd::swivel_to_poles() {
    constexpr int most_rounds = 12;
    constexpr double facing_rad = 1e-6;
    for (const Effector& effector : linkage_.effectors) {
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
            descend(Patience::while_promising);
            const bool as_good = had_reached ? linkage_.reached() : linkage_.error() < error + visible_gain / 1000;
            constexpr double least_yield = 0.1; // Of the turn that was asked for.
            const double angle_left = std::abs(swivel_to_pole(linkage_, effector).angle);
            if (!as_good || angle_left > std::abs(swivel.angle) * (1 - least_yield * share)) {
                linkage_.restore(best_);
                share /= 2;
            }
        }
    }
}

} // namespace marionette
