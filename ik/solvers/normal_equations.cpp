#include "ik/solvers/normal_equations.hpp"

#include <Eigen/Cholesky>

namespace marionette::ik {

bool solve_normal_equations(std::span<double> lower, std::span<double> b_then_x) {
    // At this size Eigen keeps its temporaries on the stack.
    static_assert(sizeof(double) * max_equations * max_equations <= EIGEN_STACK_ALLOCATION_LIMIT);
    const auto size = static_cast<Eigen::Index>(b_then_x.size());
    Eigen::Map<Eigen::MatrixXd> matrix(lower.data(), size, size);
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(matrix);
    if (factors.info() != Eigen::Success) {
        return false;
    }
    Eigen::Map<Eigen::VectorXd> vector(b_then_x.data(), size);
    factors.solveInPlace(vector);
    return true;
}

} // namespace marionette::ik
