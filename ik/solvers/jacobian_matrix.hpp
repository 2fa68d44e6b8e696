#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// The Jacobian of a linkage's weighted errors, and the damped least-squares step within joint limits. A "row" is a
/// block of three equations: an end effector's position or its orientation.
class JacobianMatrix {
public:
    /// One degree of freedom: a hinge or slider with its mimics, or one of a ball's three axes.
    struct Column {
        int link = no_link;
        Vec3 axis{0};      ///< In the link's frame.
        Range step_range;  ///< The steps that its limits allow.
        int first_row = 0; ///< It is zero outside these rows.
        int row_count = 0;
        int first_entry = 0;
        double bias = 0; ///< The step to stay near: momentum, or motion toward the preferred pose.
        double step = 0;
        bool clamped = false;
    };

    explicit JacobianMatrix(Linkage& linkage);

    /// Whether the linkage's goals fit in the preallocated rows.
    [[nodiscard]] bool has_capacity() const;
    /// Sets the rows and columns up for a new problem.
    void lay_out();
    /// Evaluates the derivatives and the errors at the linkage's current pose.
    void evaluate();
    /// Rescales each orientation error from the angle's chord to its sine, the exact gradient of the squared chord. The
    /// chord converges faster on a reachable goal, but ends at the wrong compromise for an unreachable one.
    void use_exact_gradient();
    /// Finds the steps within limits that minimise |J step - errors|^2 + damping |step - bias|^2. False if singular.
    [[nodiscard]] bool find_steps(double damping);
    /// Applies the steps, and updates the linkage's frames.
    void take_steps();

    [[nodiscard]] std::span<Column> columns() { return columns_; }
    [[nodiscard]] std::span<const Vec3> errors() const { return errors_; }
    [[nodiscard]] std::span<const Vec3> entries(const Column& column) const {
        return std::span(entries_).subspan(column.first_entry, column.row_count);
    }

private:
    struct Row {
        const Effector* effector = nullptr;
        bool is_orientation = false;
        double scale = 1;
    };

    void add_motion(const Column& column, int link, const Vec3& axis);
    void evaluate_ball(std::span<Column, 3> ball);
    [[nodiscard]] bool solve_for_free_columns(double damping);

    Linkage& linkage_;
    std::vector<Row> rows_;
    std::vector<int> first_rows_; ///< Each end effector's first row, then the row count.
    std::vector<Column> columns_;
    std::vector<Vec3> entries_;
    std::vector<Vec3> errors_;
    std::vector<double> gram_; ///< J J^T
    std::vector<double> forces_;
};

} // namespace marionette::ik
