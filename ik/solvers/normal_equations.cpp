#include "ik/solvers/normal_equations.hpp"

namespace marionette::ik {

/// L D L^T, written out: at these sizes Eigen spends more on dispatch than on arithmetic, and it cannot skip the zeros
/// between limbs that share no joint.
bool solve_normal_equations(std::span<double> lower, std::span<double> b_then_x) {
    const std::size_t size = b_then_x.size();
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        double* const column = &lower[pivot * size];
        if (!(column[pivot] > 0)) {
            return false;
        }
        const double inverse = 1 / column[pivot];
        std::size_t end = size;
        while (column[end - 1] == 0) {
            --end;
        }
        for (std::size_t next = pivot + 1; next < end; ++next) {
            const double factor = column[next] * inverse;
            double* const later = &lower[next * size];
            for (std::size_t row = next; row < end; ++row) {
                later[row] -= factor * column[row];
            }
            b_then_x[next] -= factor * b_then_x[pivot];
            column[next] = factor;
        }
        b_then_x[pivot] *= inverse;
    }
    for (std::size_t pivot = size; pivot-- > 0;) {
        double sum = 0;
        for (std::size_t row = size - 1; row > pivot; --row) {
            sum += lower[pivot * size + row] * b_then_x[row];
        }
        b_then_x[pivot] -= sum;
    }
    return true;
}

} // namespace marionette::ik
