#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// Finds the step x, within bounds, that minimises
///
///     sum over columns of  weight * (x - preferred)^2  +  sum over rows of  (J x - error)^2 / compliance.
///
/// As in damped least squares, the system that is factored has the size of the rows: (J W^-1 J^T + C) f = error - J x0,
/// and x = x0 + W^-1 J^T f, where f is the force in each row. Bounds are met by an active set. It allocates only in its
/// constructor.
class BoundedLeastSquares {
public:
    struct Column {
        double weight = 1; ///< Above zero.
        double preferred = 0;
        Range bounds; ///< They contain zero.
    };

    struct Row {
        double error = 0;
        double compliance = 1;  ///< Above zero. A tiny one makes the row a constraint.
        bool one_sided = false; ///< As for a contact: its force may push, but not pull.
    };

    BoundedLeastSquares(int most_rows, int column_count);

    /// Removes the rows.
    void clear();
    /// Gives its index. Its entries of J start at zero.
    int add_row(const Row& row);
    /// Adds to an entry of J.
    void add(int row, int column, double value) {
        if (!is_used_[column]) {
            use(column);
        }
        jacobian_[column * most_rows_ + row] += value;
    }

    void solve();

    [[nodiscard]] int row_count() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] std::span<double> step() { return step_; }
    [[nodiscard]] double force(int row) const { return forces_[row]; }

    std::vector<Column> columns;

private:
    void use(int column);
    /// Adds a column to J W^-1 J^T, or with a `sign` of -1 takes it out.
    void accumulate(int column, double sign);
    void find_forces();
    /// Sets `residuals_` to error - J x, where `step_of` gives x for a column.
    void find_residuals(const auto& step_of);
    /// These are true if the active set has changed. The first also sets the step from the forces.
    bool update_bounds(bool may_release);
    bool update_contacts();

    int most_rows_;
    std::vector<Row> rows_;
    std::vector<double> jacobian_; ///< Column after column.
    std::vector<int> used_;        ///< The columns that are not all zero.
    std::vector<char> is_used_;
    std::vector<char> is_clamped_;  ///< For each column.
    std::vector<char> is_detached_; ///< For each row: it is one-sided, and would pull.
    std::vector<double> normal_;    ///< J W^-1 J^T over the columns that are not clamped. Its upper triangle, by rows.
    std::vector<int> attached_;
    std::vector<double> factor_;
    std::vector<double> residuals_;
    std::vector<double> forces_;
    std::vector<double> step_;
};

} // namespace marionette::ik
