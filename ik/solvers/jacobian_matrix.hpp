#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// How a linkage's weighted errors change with its freedoms, and the damped least-squares step that follows from that.
/// A row here is three equations: an effector's position, or its orientation.
class JacobianMatrix {
public:
    /// A hinge or slider, with all that is tied to it, or one of a ball's three ways to turn.
    struct Column {
        int link = no_link;
        Vec3 axis{0};      ///< In the link's frame.
        Range room;        ///< The steps that its limits allow.
        int first_row = 0; ///< It is zero outside these rows.
        int row_count = 0;
        int first_entry = 0;
        double drift = 0; ///< The step that it would take if the errors did not mind.
        double step = 0;
        bool pinned = false;
    };

    explicit JacobianMatrix(Linkage& linkage);

    /// Whether there is room for the linkage's goals.
    [[nodiscard]] bool fits() const;
    /// Sets the rows and columns up for a new problem.
    void lay_out();
    /// Takes the derivatives and the errors at the linkage's pose.
    void measure();
    /// Shortens each orientation's error from its chord to its sine, which is the true slope of the squared chord.
    /// The chord turns sooner toward a goal that can be met, but strikes the wrong balance with one that cannot.
    void use_true_slopes();
    /// The steps within the limits that minimise |J step - errors|^2 + damping |step - drift|^2. False if singular.
    [[nodiscard]] bool find_steps(double damping);
    /// Moves the linkage by the steps, and places it.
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
    void measure_ball(std::span<Column, 3> three);
    [[nodiscard]] bool solve_for_free_columns(double damping);

    Linkage& linkage_;
    std::vector<Row> rows_;
    std::vector<int> first_rows_; ///< For each effector, and one more.
    std::vector<Column> columns_;
    std::vector<Vec3> entries_;
    std::vector<Vec3> errors_;
    std::vector<double> gram_; ///< J J^T
    std::vector<double> forces_;
};

} // namespace marionette::ik
