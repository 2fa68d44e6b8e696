#include "ik/puppet/bounded_least_squares.hpp"

#include <cassert>
#include <numeric>

namespace marionette::ik {
namespace {

constexpr int most_rounds = 10;
constexpr int releasing_rounds = 3; // Afterwards no column leaves its bound, so that they cannot cycle.
constexpr double slack = 2e-5;      // A one-sided row may be violated by this much.

} // namespace

BoundedLeastSquares::BoundedLeastSquares(int most_rows, int column_count)
    : columns(column_count), most_rows_(most_rows), jacobian_(most_rows * columns.size()), is_used_(column_count),
      is_clamped_(column_count), is_detached_(most_rows), normal_(most_rows * is_detached_.size()),
      factor_(normal_.size() + most_rows), residuals_(most_rows), forces_(most_rows), step_(column_count) {
    rows_.reserve(most_rows);
    attached_.reserve(most_rows);
    used_.reserve(column_count);
}

void BoundedLeastSquares::clear() {
    for (const int column : used_) {
        std::fill_n(jacobian_.data() + column * most_rows_, rows_.size(), 0.0);
        is_used_[column] = 0;
    }
    used_.clear();
    rows_.clear();
}

int BoundedLeastSquares::add_row(const Row& row) {
    assert(row_count() < most_rows_);
    rows_.push_back(row);
    return row_count() - 1;
}

void BoundedLeastSquares::use(int column) {
    is_used_[column] = 1;
    used_.push_back(column);
}

void BoundedLeastSquares::solve() {
    std::fill_n(normal_.begin(), rows_.size() * rows_.size(), 0.0);
    std::ranges::transform(rows_, is_detached_.begin(), [](const Row& row) { return row.one_sided; });
    std::ranges::transform(columns, step_.begin(),
                           [](const Column& each) { return each.bounds.clamp(each.preferred); });
    for (const int column : used_) {
        // One that is on a bound most likely stays there.
        const Range& bounds = columns[column].bounds;
        is_clamped_[column] = bounds.min == 0 || bounds.max == 0 ? 1 : 0;
        if (is_clamped_[column]) {
            step_[column] = 0;
        } else {
            accumulate(column, 1);
        }
    }
    for (int round = 0; round < most_rounds; ++round) {
        find_forces();
        const bool bounds_changed = update_bounds(round < releasing_rounds);
        if (!update_contacts() && !bounds_changed) {
            break;
        }
    }
}

void BoundedLeastSquares::accumulate(int column, double sign) {
    const int count = row_count();
    const double* entries = jacobian_.data() + column * most_rows_;
    int end = count;
    while (end > 0 && entries[end - 1] == 0) { // A joint moves few of the rows.
        --end;
    }
    const double scale = sign / columns[column].weight;
    for (int row = 0; row < end; ++row) {
        if (const double scaled = entries[row] * scale; scaled != 0) {
            double* sums = &normal_[row * count];
            for (int other = row; other < end; ++other) {
                sums[other] += scaled * entries[other];
            }
        }
    }
}

void BoundedLeastSquares::find_residuals(const auto& step_of) {
    const int count = row_count();
    std::ranges::transform(rows_, residuals_.begin(), &Row::error);
    for (const int column : used_) {
        if (const double step = step_of(column); step != 0) {
            const double* entries = jacobian_.data() + column * most_rows_;
            for (int row = 0; row < count; ++row) {
                residuals_[row] -= entries[row] * step;
            }
        }
    }
}

void BoundedLeastSquares::find_forces() {
    find_residuals([&](int column) { return is_clamped_[column] ? step_[column] : columns[column].preferred; });
    attached_.clear();
    for (int row = 0; row < row_count(); ++row) {
        if (!is_detached_[row]) {
            attached_.push_back(row);
        }
    }
    // The system of the attached rows, with the residuals as one more column.
    const int count = static_cast<int>(attached_.size());
    const int width = count + 1;
    for (int index = 0; index < count; ++index) {
        const int row = attached_[index];
        for (int other = index; other < count; ++other) {
            factor_[index * width + other] = normal_[row * row_count() + attached_[other]];
        }
        factor_[index * width + index] += rows_[row].compliance;
        factor_[index * width + count] = residuals_[row];
    }
    // Gaussian elimination on the upper triangle. The matrix is positive definite, so it needs no pivoting.
    for (int index = 0; index < count; ++index) {
        double* pivots = &factor_[index * width];
        pivots[index] = 1 / std::max(pivots[index], rows_[attached_[index]].compliance); // Rounding may make it less.
        for (int below = index + 1; below < count; ++below) {
            const double ratio = pivots[below] * pivots[index];
            double* reduced = &factor_[below * width];
            for (int other = below; other < width; ++other) {
                reduced[other] -= ratio * pivots[other];
            }
        }
    }
    std::fill_n(forces_.begin(), row_count(), 0.0);
    for (int index = count - 1; index >= 0; --index) {
        const double force = factor_[index * width + count] * factor_[index * width + index];
        forces_[attached_[index]] = force;
        for (int above = 0; above < index; ++above) {
            factor_[above * width + count] -= factor_[above * width + index] * force;
        }
    }
}

bool BoundedLeastSquares::update_contacts() {
    if (std::ranges::none_of(rows_, &Row::one_sided)) {
        return false;
    }
    find_residuals([&](int column) { return step_[column]; });
    bool changed = false;
    // Only the most violated is attached, as the contacts on one rigid body cannot all be met exactly.
    std::optional<int> worst;
    for (int row = 0; row < row_count(); ++row) {
        if (is_detached_[row] && residuals_[row] > (worst ? residuals_[*worst] : slack)) {
            worst = row;
        } else if (rows_[row].one_sided && forces_[row] < 0) {
            is_detached_[row] = 1;
            changed = true;
        }
    }
    if (worst) {
        is_detached_[*worst] = 0;
    }
    return changed || worst;
}

bool BoundedLeastSquares::update_bounds(bool may_release) {
    bool changed = false;
    for (const int column : used_) {
        if (is_clamped_[column] && !may_release) {
            continue;
        }
        const auto& [weight, preferred, bounds] = columns[column];
        const double* entries = jacobian_.data() + column * most_rows_;
        const double wanted =
            preferred + std::transform_reduce(entries, entries + row_count(), forces_.data(), 0.0) / weight;
        const bool is_outside = !bounds.contains(wanted) || bounds.width() == 0;
        if (is_clamped_[column] && bounds.width() > 0 && bounds.clamp(wanted) != step_[column]) {
            is_clamped_[column] = 0;
            accumulate(column, 1);
            changed = true;
        } else if (!is_clamped_[column] && is_outside) {
            is_clamped_[column] = 1;
            accumulate(column, -1);
            changed = true;
        }
        step_[column] = bounds.clamp(wanted);
    }
    return changed;
}

} // namespace marionette::ik
