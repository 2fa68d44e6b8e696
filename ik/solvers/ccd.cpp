#include "ik/solvers/ccd.hpp"

#include "ik/solvers/ccd_sweep.hpp"

#include <cmath>

namespace marionette::ik {

/// Plain CCD converges slowly where joints must move together, as near full reach. Nesterov momentum, restarted
/// whenever the error rises (O'Donoghue and Candes), needs about the square root of the number of sweeps.
void Ccd::descend(StopWhen stop) {
    constexpr double min_progress = 0.05; // The least fraction of the error to remove between progress checks.
    constexpr double damped_sweeps = 50;
    constexpr int check_period = 20; // Sweeps between progress checks.
    constexpr int scaling_period = 10;
    double error = linkage_.error();
    double checked_error = error;
    int streak = 0;
    current_ = linkage_.states;
    for (int sweeps = 1; iterations_ < budget_ && !done(); ++sweeps) {
        ++iterations_;
        if (streak > 1) {
            apply_momentum((streak - 1.0) / (streak + 2.0));
        }
        sweep(linkage_, damped_sweeps / (damped_sweeps + sweeps));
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
        if (sweeps % check_period == 0) {
            const double enough =
                stop == StopWhen::slow ? min_progress * error : std::min(min_gain / 1000, error / 1000);
            if (checked_error - error < enough) {
                return;
            }
            checked_error = error;
        }
    }
}

void Ccd::apply_momentum(double momentum) {
    for (int link = 0; link < linkage_.size(); ++link) {
        const LinkState& from = previous_[link];
        const LinkState& to = current_[link];
        if (linkage_.links[link].motion == Motion::ball) {
            const double sign = std::copysign(1.0, glm::dot(from.rotation, to.rotation));
            linkage_.set_rotation(link, to.rotation * (1 + momentum) + from.rotation * (-sign * momentum));
        } else {
            linkage_.set_value(link, to.value + (to.value - from.value) * momentum);
        }
    }
    linkage_.update_all();
}

/// Near full reach, slack is proportional to the square of the bend, so one scale for all bends can match the target.
/// Returns whether that lowered `error`; if not, restores `current_`.
bool Ccd::try_scaling_bend(double error) {
    constexpr double max_slack = 0.03;
    constexpr double max_growth = 3;
    const Effector& effector = linkage_.effectors.front();
    const double slack = slack_at(linkage_, effector.current);
    const double wanted_slack = std::max(0.0, slack_at(linkage_, effector.target));
    if (!can_stretch(linkage_) || slack <= 0 || std::max(slack, wanted_slack) > max_slack) {
        return false;
    }
    stretch(linkage_, std::min(max_growth, std::sqrt(wanted_slack / slack)));
    sweep(linkage_, 1);
    ++iterations_;
    if (linkage_.error() < error) {
        return true;
    }
    linkage_.restore(current_);
    return false;
}

} // namespace marionette::ik
