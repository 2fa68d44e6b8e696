#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// Finds the x within bounds that minimises
///
///     x' H x / 2  -  g' x  +  sum over rows of  max(0, least - a' x)^2 / (2 compliance),
///
/// by a dual active set, as in Goldfarb and Idnani (1983). The rows are soft, so there is always a solution. It
/// allocates only in its constructor.
class QuadraticProgram {
public:
    QuadraticProgram(int size, int most_rows);

    /// Sets H and g to zero, and removes the rows.
    void clear();
    /// H must end up positive definite. Only its lower triangle is read: `column` is at most `row`.
    [[nodiscard]] double& hessian(int row, int column) { return hessian_[row * size_ + column]; }
    /// Asks that a' x >= least. `a` must stay valid until the solve is over.
    void add_row(std::span<const double> a, double least, double compliance);

    /// Comes after H is complete, and before the two below.
    void factor();
    /// Replaces a vector by H^-1 times it: the solution for that g, with no bounds or rows.
    void solve_unconstrained(std::span<double> vector) const;
    void solve(std::span<double> x);

    /// The Lagrange multipliers of the last solve: above zero for a row or a bound that held it back.
    [[nodiscard]] double row_force(int row) const { return forces_[2 * size_ + row]; }
    [[nodiscard]] double bound_force(int index) const { return forces_[2 * index] + forces_[2 * index + 1]; }

    std::vector<double> gradient; ///< g.
    std::vector<Range> bounds;

private:
    struct Row {
        std::span<const double> a;
        double least = 0;
        double compliance = 0;
    };

    // Constraint 2i is x[i]'s lower bound, and 2i + 1 its upper. The rows come after those.
    [[nodiscard]] double violation(int constraint, std::span<const double> x) const;
    [[nodiscard]] std::optional<int> most_violated(std::span<const double> x) const;
    void activate(int constraint);
    void factor_active_row(std::size_t index);
    void balance_forces();
    [[nodiscard]] std::span<double> whitened(int constraint) {
        return {&whitened_[constraint * size_], gradient.size()};
    }

    int size_;
    std::size_t most_active_;
    std::vector<double> hessian_; ///< After `factor`, its Cholesky factor L.
    std::vector<Row> rows_;
    std::vector<double> unconstrained_; ///< The solution with no constraint active.
    std::vector<double> whitened_;      ///< L^-1 a, for each active constraint.
    std::vector<int> active_;
    std::vector<double> dual_factor_; ///< The Cholesky factor of A H^-1 A' + C, over the active constraints.
    std::vector<double> forces_;      ///< By constraint.
    std::vector<double> trial_;       ///< By active constraint.
};

} // namespace marionette::ik
