#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace marionette::ik {

/// The lower triangle of a symmetric matrix, with its diagonal, in compressed columns.
struct LowerTriangle {
    std::span<const int> starts; ///< Where each column starts, and where the last ends.
    std::span<const int> rows;
    std::span<const double> values;
};

/// Solves A x = b for many sparse b, by a multifrontal Cholesky factorisation (Liu, 1992). Eigen's own sparse one
/// works on a column at a time, which is several times slower for a large mesh. Results have a float's precision.
class DiffusionSolver {
public:
    struct Entry {
        int index = 0;
        double value = 0;
    };

    /// `matrix` must be positive definite, with no positive entry off its diagonal and no row that sums to below zero.
    explicit DiffusionSolver(const LowerTriangle& matrix);

    /// The entries of x that are above `cutoff`, in any order. `sources` are the entries of b that are above zero, and
    /// `cutoff` is not negative. The work is in proportion to the part of x that is returned.
    [[nodiscard]] std::vector<Entry> solve(std::span<const Entry> sources, double cutoff);

private:
    /// A supernode: consecutive columns of the factor that have the same rows below them, stored as a dense block.
    struct Front {
        int first = 0; ///< Its first column.
        int width = 0;
        std::vector<int> rows;     ///< Below its own columns, in order.
        std::vector<float> block;  ///< `width` columns: a lower triangle, and under it a row for each of `rows`.
        std::vector<int> children; ///< The fronts whose first row is one of this one's columns.
    };
    class Factoriser;

    void substitute_forward(const Front& front);
    void substitute_back(const Front& front);

    std::vector<int> column_of_; ///< For each index, its place in the order of elimination.
    std::vector<int> index_of_;
    std::vector<int> front_of_; ///< For each column.
    std::vector<Front> fronts_; ///< Children before parents.
    std::vector<float> x_;      ///< By column. All zero between solves.
    std::vector<float> scratch_;
};

} // namespace marionette::ik
