#include "ik/control/quadratic_program.hpp"

#include <cassert>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace marionette::ik {
namespace {

constexpr double slack = 1e-7;
constexpr double regularisation = 1e-10; // Keeps the dual system definite when active constraints are dependent.

double dot(const double* a, const double* b, std::size_t count) {
    return std::inner_product(a, a + count, b, 0.0);
}

// A Cholesky factor is stored by rows of `stride`, with the reciprocal on its diagonal. Each row depends only on those
// before it, so the active set can grow by a row at a time.

void factor_row(double* matrix, std::size_t stride, std::size_t index) {
    double* row = matrix + index * stride;
    for (std::size_t column = 0; column < index; ++column) {
        const double* above = matrix + column * stride;
        row[column] = (row[column] - dot(row, above, column)) * above[column];
    }
    row[index] = 1 / std::sqrt(std::max(row[index] - dot(row, row, index), row[index] * regularisation));
}

/// Solves L y = b in place, where b is zero before `first`.
void substitute_forward(const double* factor, std::size_t stride, std::span<double> b, std::size_t first = 0) {
    for (std::size_t index = first; index < b.size(); ++index) {
        const double* row = factor + index * stride;
        b[index] = (b[index] - dot(row + first, &b[first], index - first)) * row[index];
    }
}

/// Solves L' x = y in place.
void substitute_back(const double* factor, std::size_t stride, std::span<double> y) {
    for (std::size_t index = y.size(); index-- > 0;) {
        const double* row = factor + index * stride;
        const double value = y[index] *= row[index];
        for (std::size_t before = 0; before < index; ++before) {
            y[before] -= row[before] * value;
        }
    }
}

} // namespace

QuadraticProgram::QuadraticProgram(int size, int most_rows)
    : gradient(size), bounds(size), size_(size), most_active_(2 * size + most_rows), hessian_(size * gradient.size()),
      unconstrained_(size), whitened_(most_active_ * size + 1), dual_factor_(most_active_ * most_active_),
      forces_(most_active_), trial_(most_active_) {
    rows_.reserve(most_rows);
    active_.reserve(most_active_);
}

void QuadraticProgram::clear() {
    std::ranges::fill(hessian_, 0);
    std::ranges::fill(gradient, 0);
    std::ranges::fill(forces_, 0);
    rows_.clear();
}

void QuadraticProgram::add_row(std::span<const double> a, double least, double compliance) {
    assert(rows_.size() < rows_.capacity());
    rows_.push_back({a, least, compliance});
}

void QuadraticProgram::factor() {
    for (int index = 0; index < size_; ++index) {
        factor_row(hessian_.data(), size_, index);
    }
}

void QuadraticProgram::solve_unconstrained(std::span<double> vector) const {
    substitute_forward(hessian_.data(), size_, vector);
    substitute_back(hessian_.data(), size_, vector);
}

void QuadraticProgram::solve(std::span<double> x) {
    std::ranges::copy(gradient, unconstrained_.begin());
    solve_unconstrained(unconstrained_);
    std::ranges::copy(unconstrained_, x.begin());
    active_.clear();
    for (std::size_t round = 0; round < most_active_; ++round) {
        const std::optional<int> worst = most_violated(x);
        if (!worst) {
            break;
        }
        activate(*worst);
        balance_forces();
        std::ranges::fill(x, 0);
        for (const int constraint : active_) {
            const std::span<const double> direction = whitened(constraint);
            for (int index = 0; index < size_; ++index) {
                x[index] += forces_[constraint] * direction[index];
            }
        }
        substitute_back(hessian_.data(), size_, x);
        std::ranges::transform(x, unconstrained_, x.begin(), std::plus());
    }
    std::ranges::transform(bounds, x, x.begin(), &Range::clamp);
}

double QuadraticProgram::violation(int constraint, std::span<const double> x) const {
    if (const int index = constraint / 2; index < size_) {
        return constraint % 2 == 0 ? bounds[index].min - x[index] : x[index] - bounds[index].max;
    }
    const Row& row = rows_[constraint - 2 * size_];
    return row.least - dot(row.a.data(), x.data(), size_);
}

std::optional<int> QuadraticProgram::most_violated(std::span<const double> x) const {
    std::optional<int> worst;
    double most = slack;
    for (int constraint = 0; constraint < 2 * size_ + std::ssize(rows_); ++constraint) {
        // A variable that is on one bound is not checked against the other, which may be the same.
        const bool is_held = constraint < 2 * size_ ? bound_force(constraint / 2) > 0 : forces_[constraint] > 0;
        if (const double by = is_held ? 0 : violation(constraint, x); by > most) {
            most = by;
            worst = constraint;
        }
    }
    return worst;
}

void QuadraticProgram::activate(int constraint) {
    const std::span<double> direction = whitened(constraint);
    if (const int index = constraint / 2; index < size_) {
        std::ranges::fill(direction, 0);
        direction[index] = constraint % 2 == 0 ? 1 : -1;
        substitute_forward(hessian_.data(), size_, direction, index);
    } else {
        std::ranges::copy(rows_[constraint - 2 * size_].a.first(size_), direction.begin());
        substitute_forward(hessian_.data(), size_, direction);
    }
    active_.push_back(constraint);
    factor_active_row(active_.size() - 1);
}

void QuadraticProgram::factor_active_row(std::size_t index) {
    const int constraint = active_[index];
    double* row = &dual_factor_[index * most_active_];
    for (std::size_t other = 0; other <= index; ++other) {
        row[other] = dot(whitened(constraint).data(), whitened(active_[other]).data(), size_);
    }
    row[index] += constraint < 2 * size_ ? 0 : rows_[constraint - 2 * size_].compliance;
    factor_row(dual_factor_.data(), most_active_, index);
}

/// Finds the forces that just meet the active constraints. One that would have to pull is released on the way.
void QuadraticProgram::balance_forces() {
    while (true) {
        const std::span wanted = std::span(trial_).first(active_.size());
        std::ranges::transform(active_, wanted.begin(), [&](int one) { return violation(one, unconstrained_); });
        substitute_forward(dual_factor_.data(), most_active_, wanted);
        substitute_back(dual_factor_.data(), most_active_, wanted);

        double share = 1;
        std::optional<std::size_t> released;
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            const double force = forces_[active_[index]];
            if (wanted[index] < 0 && force / (force - wanted[index]) < share) {
                share = force / (force - wanted[index]);
                released = index;
            }
        }
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            double& force = forces_[active_[index]];
            force = index == released ? 0 : std::max(glm::mix(force, wanted[index], share), DBL_MIN);
        }
        if (!released) {
            return;
        }
        active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(*released));
        for (std::size_t index = *released; index < active_.size(); ++index) {
            factor_active_row(index);
        }
    }
}

} // namespace marionette::ik
