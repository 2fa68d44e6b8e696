#pragma once

#include "ik/solvers/descent.hpp"
#include "ik/solvers/jacobian_matrix.hpp"

namespace marionette::ik {

/// Damped least squares on any linkage. An iteration is one Jacobian, and one step that lowers the error.
class Jacobian : public Descent {
public:
    explicit Jacobian(Linkage& linkage) : Descent(linkage), matrix_(linkage), before_(linkage.spare_states()) {}

    /// Why it cannot take the linkage; empty if it can.
    [[nodiscard]] std::string_view obstacle() const;

private:
    void descend(Patience patience) override;
    void use_spare_freedom() override;

    [[nodiscard]] bool step_downhill(double error, double& damping_share, int& streak);
    void approach_preferred();
    [[nodiscard]] double way_to(const LinkStates& states, const JacobianMatrix::Column& column) const;
    [[nodiscard]] double squared_distance_to_preferred() const;

    JacobianMatrix matrix_;
    LinkStates before_;
};

} // namespace marionette::ik
