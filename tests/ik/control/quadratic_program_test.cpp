#include "ik/control/quadratic_program.hpp"
#include "tests/support/catch.hpp"

#include <Eigen/Core>

#include <random>

namespace marionette::ik {

TEST_CASE("a quadratic program's answer meets the conditions of Karush, Kuhn and Tucker") {
    constexpr int size = 7;
    constexpr int rows = 10;
    constexpr double compliance = 1e-4;
    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
    QuadraticProgram program(size, rows);
    int on_bounds = 0;
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const Eigen::MatrixXd jacobian = Eigen::MatrixXd::NullaryExpr(3, size, any);
        const Eigen::MatrixXd hessian = Eigen::MatrixXd::Identity(size, size) + 100 * jacobian.transpose() * jacobian;
        const Eigen::VectorXd gradient = 50 * Eigen::VectorXd::NullaryExpr(size, any);
        Eigen::MatrixXd normals = Eigen::MatrixXd::NullaryExpr(size, rows, any);
        normals.col(1) = normals.col(0); // As two corners of one face may be.
        const Eigen::VectorXd least = Eigen::VectorXd::NullaryExpr(rows, any).array() - 0.7;
        program.clear();
        for (int index = 0; index < size; ++index) {
            for (int column = 0; column <= index; ++column) {
                program.hessian(index, column) = hessian(index, column);
            }
            program.gradient[index] = gradient[index];
            const double lower = any() - 0.5;
            program.bounds[index] = {lower, lower + (index == trial % 10 ? 0 : 1 + any())};
        }
        for (int row = 0; row < rows; ++row) {
            program.add_row({normals.col(row).data(), size}, least[row], compliance);
        }
        Eigen::VectorXd x(size);
        program.factor();
        program.solve({x.data(), size});

        // The cost's slope is zero in each free variable, and points out of the box in each other.
        const Eigen::VectorXd slope =
            hessian * x - gradient - normals * (least - normals.transpose() * x).cwiseMax(0) / compliance;
        for (int index = 0; index < size; ++index) {
            const Range& bounds = program.bounds[index];
            const bool on_lower = x[index] < bounds.min + 1e-6;
            const bool on_upper = x[index] > bounds.max - 1e-6;
            CHECK(bounds.contains(x[index]));
            CHECK((on_lower || slope[index] < 0.05));
            CHECK((on_upper || slope[index] > -0.05));
            on_bounds += on_lower || on_upper ? 1 : 0;
        }
    }
    CHECK(on_bounds > 300);
}

} // namespace marionette::ik
