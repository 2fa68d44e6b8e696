#include "ik/solvers/jacobian.hpp"

#include "ik/skeleton/rotation_vector.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double min_damping = 1e-13;

} // namespace

std::string_view Jacobian::why_unsupported() const {
    return matrix_.has_capacity() ? "" : "the jacobian solver takes at most 32 positions and orientations at a time";
}

/// Damping proportional to the squared error (after Sugihara) bounds the step at a singularity, and vanishes near the
/// target, where convergence is then Newton's.
void Jacobian::descend(StopWhen stop) {
    constexpr double good_gain = 0.1; // Of the error, in a step.
    constexpr int max_slow_steps = 5;
    if (iterations_ >= budget_ || done() || is_collinear()) {
        return;
    }
    matrix_.lay_out();
    double damping_factor = mode_ == SolveMode::follow ? 0.5 : 0.1;
    double error = linkage_.error();
    int slow_steps = 0;
    int stalled_steps = 0;
    int streak = 0; // Consecutive slow steps. Momentum grows with it.
    do {
        ++iterations_;
        matrix_.evaluate();
        if (stop == StopWhen::converged) {
            matrix_.use_exact_gradient();
        }
        if (!step_downhill(error, damping_factor, streak)) {
            return;
        }
        const double gain = error - linkage_.error();
        const bool slow = gain < good_gain * error;
        error -= gain;
        streak = slow ? streak + 1 : 0;
        slow_steps += slow ? 1 : 0;
        stalled_steps = slow && gain < min_gain / 10'000 ? stalled_steps + 1 : 0;
        if ((stop == StopWhen::slow ? slow_steps : stalled_steps) >= max_slow_steps) {
            return;
        }
    } while (iterations_ < budget_ && !done());
}

/// Retries without momentum, then with more damping, until the error falls. If it never does, the pose is kept.
bool Jacobian::step_downhill(double error, double& damping_factor, int& streak) {
    constexpr int max_tries = 14;
    constexpr double min_fraction = 1e-4;
    before_ = linkage_.states;
    for (int attempt = 0; attempt < max_tries; ++attempt) {
        const double momentum = std::max(0.0, (streak - 2.0) / (streak + 1.0));
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.bias = momentum * column.step;
        }
        if (matrix_.find_steps(damping_factor * (error * std::min(error, 1.0) + min_damping))) {
            matrix_.take_steps();
            if (linkage_.error() < error) {
                damping_factor = std::max(min_fraction, damping_factor * (momentum > 0 || attempt > 0 ? 1 : 0.6));
                return true;
            }
            linkage_.states = before_;
        }
        damping_factor *= momentum > 0 ? 2 : 5;
        streak = 0;
    }
    linkage_.update_all();
    return false;
}

/// Pole vectors come last, so that they override the preferred pose.
void Jacobian::use_null_space() {
    const auto has_pole = [](const Effector& effector) { return effector.pole != Vec3{0}; };
    if (!linkage_.preferred.empty() && linkage_.reached()) {
        approach_preferred();
    }
    if (std::any_of(linkage_.effectors.begin(), linkage_.effectors.end(), has_pole)) {
        swivel_to_poles();
    }
}

/// Moves toward the preferred pose in the null space. In follow mode, no farther than the goals moved it, or 0.02 rad.
void Jacobian::approach_preferred() {
    constexpr double min_allowance_rad = 0.02;
    constexpr double max_step_rad = 0.3;
    constexpr double converged_rad = 1e-4;
    constexpr double projection_damping = 1e-9;
    constexpr int max_rounds = 100;
    matrix_.lay_out();
    matrix_.evaluate();
    double allowance = mode_ == SolveMode::follow ? min_allowance_rad : max_rounds;
    for (const JacobianMatrix::Column& column : matrix_.columns()) {
        allowance = std::max(allowance, std::abs(offset_to(linkage_.start, column)));
    }
    double fraction = 1;
    for (int round = 0; round < max_rounds && iterations_ < budget_ && allowance > converged_rad; ++round) {
        matrix_.evaluate();
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.bias = offset_to(linkage_.preferred, column) * fraction;
        }
        double largest_step = 0;
        const bool solved = matrix_.find_steps(projection_damping);
        for (const JacobianMatrix::Column& column : matrix_.columns()) {
            largest_step = std::max(largest_step, std::abs(column.step));
        }
        if (!solved || largest_step < converged_rad) {
            return;
        }
        const double taken = std::min({largest_step, max_step_rad, allowance});
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.step *= taken / largest_step;
        }
        ++iterations_;
        best_ = linkage_.states;
        const double distance = squared_distance_to_preferred();
        matrix_.take_steps();
        descend(StopWhen::slow);
        if (linkage_.reached() && squared_distance_to_preferred() < distance - taken * taken / 4) {
            allowance -= taken;
        } else {
            linkage_.restore(best_);
            fraction *= taken / largest_step / 2;
            constexpr double min_fraction = 1e-3;
            if (fraction < min_fraction) {
                return;
            }
        }
    }
}

double Jacobian::offset_to(const LinkStates& states, const JacobianMatrix::Column& column) const {
    const LinkState& from = linkage_.states[column.link];
    const LinkState& to = states[column.link];
    return linkage_.links[column.link].motion == Motion::ball
               ? glm::dot(rotation_vector(glm::conjugate(from.rotation) * to.rotation), column.axis)
               : to.value - from.value;
}

double Jacobian::squared_distance_to_preferred() const {
    double sum = 0;
    for (int index = 0; index < linkage_.size(); ++index) {
        const MovingLink& link = linkage_.links[index];
        const LinkState& from = linkage_.states[index];
        const LinkState& to = linkage_.preferred[index];
        const double offset =
            link.motion == Motion::ball ? angle_between(from.rotation, to.rotation) : to.value - from.value;
        sum += link.leader == no_link || link.leader == index ? offset * offset : 0;
    }
    return sum;
}

} // namespace marionette::ik
