#pragma once

#include "ik/solvers/descent.hpp"
#include "ik/solvers/jacobian_matrix.hpp"

namespace marionette::ik {

/// Damped least squares on any linkage. An iteration evaluates the Jacobian once and takes one step downhill.
class Jacobian : public Descent {
public:
    explicit Jacobian(Linkage& linkage) : Descent(linkage), matrix_(linkage), before_(linkage.make_states()) {}

    /// Why it cannot solve the linkage, or empty if it can.
    [[nodiscard]] std::string_view why_unsupported() const;

private:
    void descend(StopWhen stop) override;
    void use_null_space() override;

    [[nodiscard]] bool step_downhill(double error, double& damping_factor, int& streak);
    void approach_preferred();
    [[nodiscard]] double offset_to(const LinkStates& states, const JacobianMatrix::Column& column) const;
    [[nodiscard]] double squared_distance_to_preferred() const;

    JacobianMatrix matrix_;
    LinkStates before_;
};

} // namespace marionette::ik
