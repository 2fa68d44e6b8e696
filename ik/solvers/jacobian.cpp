#include "ik/solvers/jacobian.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double least_damping = 1e-13;

Vec3 rotation_vector(const Quat& from, const Quat& to) {
    const Vec3 chord = chord_of(glm::conjugate(from) * to);
    const double length = glm::length(chord);
    return length > 0 ? chord * (angle_between(from, to) / length) : chord;
}

} // namespace

std::string_view Jacobian::obstacle() const {
    return matrix_.fits() ? "" : "the jacobian solver takes at most 32 positions and orientations at a time";
}

/// Damping in proportion to the squared error (after Sugihara) bounds the step however singular the pose, and fades
/// as the target nears, which leaves Newton's convergence.
void Jacobian::descend(Patience patience) {
    constexpr double good_gain = 0.1; // Of the error, in a step.
    constexpr int most_poor_steps = 5;
    if (iterations_ >= budget_ || done() || is_stuck_on_line()) {
        return;
    }
    matrix_.lay_out();
    double damping_share = mode_ == SolveMode::follow ? 0.5 : 0.1;
    double error = linkage_.error();
    int poor_steps = 0;
    int idle_steps = 0;
    int streak = 0; // Of poor steps, which build up momentum.
    do {
        ++iterations_;
        matrix_.measure();
        if (patience == Patience::to_the_bottom) {
            matrix_.use_true_slopes();
        }
        if (!step_downhill(error, damping_share, streak)) {
            return;
        }
        const double gain = error - linkage_.error();
        const bool poor = gain < good_gain * error;
        error -= gain;
        streak = poor ? streak + 1 : 0;
        poor_steps += poor ? 1 : 0;
        idle_steps = poor && gain < visible_gain / 10'000 ? idle_steps + 1 : 0;
        if ((patience == Patience::while_promising ? poor_steps : idle_steps) >= most_poor_steps) {
            return;
        }
    } while (iterations_ < budget_ && !done());
}

/// Drops the momentum, and then damps ever harder, until a step gains. If none does, the pose stays.
bool Jacobian::step_downhill(double error, double& damping_share, int& streak) {
    constexpr int most_tries = 14;
    constexpr double least_share = 1e-4;
    before_ = linkage_.states;
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        const double momentum = std::max(0.0, (streak - 2.0) / (streak + 1.0));
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.drift = momentum * column.step;
        }
        if (matrix_.find_steps(damping_share * (error * std::min(error, 1.0) + least_damping))) {
            matrix_.take_steps();
            if (linkage_.error() < error) {
                damping_share = std::max(least_share, damping_share * (momentum > 0 || attempt > 0 ? 1 : 0.6));
                return true;
            }
            linkage_.states = before_;
        }
        damping_share *= momentum > 0 ? 2 : 5;
        streak = 0;
    }
    linkage_.place_all();
    return false;
}

/// A pole has the last word.
void Jacobian::use_spare_freedom() {
    const auto has_pole = [](const Effector& effector) { return effector.pole != Vec3{0}; };
    if (!linkage_.preferred.empty() && linkage_.reached()) {
        approach_preferred();
    }
    if (std::any_of(linkage_.effectors.begin(), linkage_.effectors.end(), has_pole)) {
        swivel_to_poles();
    }
}

/// Slides along the poses that meet the goals. A follower goes no farther than the goals took it, plus a little.
void Jacobian::approach_preferred() {
    constexpr double little_rad = 0.02;
    constexpr double longest_stride_rad = 0.3;
    constexpr double settled_rad = 1e-4;
    constexpr double projection_damping = 1e-9;
    constexpr int most_rounds = 100;
    matrix_.lay_out();
    matrix_.measure();
    double allowance = mode_ == SolveMode::follow ? little_rad : most_rounds;
    for (const JacobianMatrix::Column& column : matrix_.columns()) {
        allowance = std::max(allowance, std::abs(way_to(linkage_.start, column)));
    }
    double share = 1;
    for (int round = 0; round < most_rounds && iterations_ < budget_ && allowance > settled_rad; ++round) {
        matrix_.measure();
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.drift = way_to(linkage_.preferred, column) * share;
        }
        double stride = 0;
        const bool solved = matrix_.find_steps(projection_damping);
        for (const JacobianMatrix::Column& column : matrix_.columns()) {
            stride = std::max(stride, std::abs(column.step));
        }
        if (!solved || stride < settled_rad) {
            return;
        }
        const double taken = std::min({stride, longest_stride_rad, allowance});
        for (JacobianMatrix::Column& column : matrix_.columns()) {
            column.step *= taken / stride;
        }
        ++iterations_;
        best_ = linkage_.states;
        const double distance = squared_distance_to_preferred();
        matrix_.take_steps();
        descend(Patience::while_promising);
        if (linkage_.reached() && squared_distance_to_preferred() < distance - taken * taken / 4) {
            allowance -= taken;
        } else {
            linkage_.restore(best_);
            share *= taken / stride / 2;
            constexpr double least_share = 1e-3;
            if (share < least_share) {
                return;
            }
        }
    }
}

double Jacobian::way_to(const LinkStates& states, const JacobianMatrix::Column& column) const {
    const LinkState& from = linkage_.states[column.link];
    const LinkState& to = states[column.link];
    return linkage_.links[column.link].motion == Motion::ball
               ? glm::dot(rotation_vector(from.turn, to.turn), column.axis)
               : to.value - from.value;
}

double Jacobian::squared_distance_to_preferred() const {
    double sum = 0;
    for (int index = 0; index < linkage_.size(); ++index) {
        const MovingLink& link = linkage_.links[index];
        const LinkState& from = linkage_.states[index];
        const LinkState& to = linkage_.preferred[index];
        const double way = link.motion == Motion::ball ? angle_between(from.turn, to.turn) : to.value - from.value;
        sum += link.leader == no_link || link.leader == index ? way * way : 0;
    }
    return sum;
}

} // namespace marionette::ik
