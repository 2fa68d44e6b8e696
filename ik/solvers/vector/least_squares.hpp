#pragma once

// What the kernels for one target and for a batch share, so that both search alike.

#include "ik/solvers/vector/lanes.hpp"

namespace marionette::ik::MARIONETTE_BUILD {

inline constexpr double min_damping = 1e-14;          ///< Of the chain's squared length.
inline constexpr double search_damping_factor = 0.03; ///< Of the squared error.
inline constexpr double slow_ratio = 0.81; ///< A step is slow unless it removes 10% of the error: 0.9 squared.
/// Restarting is cheaper than converging slowly, so an attempt ends after this many slow steps.
inline constexpr int search_slow_steps = 3;
inline constexpr double small_angle_cosine = 0.98;

/// From -0.5 to 0.5, by Knuth's MMIX generator.
inline double next_fraction(unsigned long long& state) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<int>(state >> 33) * 0x1p-31 - 0.5;
}

/// Solves A x = b in place by L D L^T, where `a` is the lower triangle, row after row.
template <typename Number, int Size>
inline void solve_symmetric(Number* a, Number (&x)[Size]) {
    const auto at = [a](int row, int column) -> Number& { return a[row * (row + 1) / 2 + column]; };
    Number lower[Size][Size];
#pragma GCC unroll 6
    for (int pivot = 0; pivot < Size; ++pivot) {
        const Number inverse = 1 / at(pivot, pivot);
#pragma GCC unroll 6
        for (int row = pivot + 1; row < Size; ++row) {
            lower[row][pivot] = at(row, pivot) * inverse;
#pragma GCC unroll 6
            for (int column = pivot + 1; column <= row; ++column) {
                at(row, column) -= lower[row][pivot] * at(column, pivot);
            }
            x[row] -= lower[row][pivot] * x[pivot];
        }
        x[pivot] *= inverse;
    }
#pragma GCC unroll 6
    for (int row = Size - 1; row > 0; --row) {
#pragma GCC unroll 6
        for (int column = 0; column < row; ++column) {
            x[column] -= lower[row][column] * x[row];
        }
    }
}

} // namespace marionette::ik::MARIONETTE_BUILD
