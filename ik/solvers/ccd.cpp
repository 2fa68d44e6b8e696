#include "ik/solvers/ccd.hpp"

#include "ik/solvers/ccd_sweep.hpp"

#include <cmath>

namespace marionette::ik {

/// Plain sweeps crawl wherever joints must move together, as near full reach. Nesterov's momentum, dropped whenever
/// the error rises (O'Donoghue and Candes), takes about the square root of their number.
void Ccd::descend(Patience patience) {
    constexpr double promising_share = 0.05; // Of the error, gained in a review period.
    constexpr double cautious_sweeps = 50;
    constexpr int review_period = 20; // Sweeps between looks at the progress.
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

} // namespace marionette::ik
