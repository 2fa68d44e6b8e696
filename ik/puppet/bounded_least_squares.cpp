#include "ik/puppet/bounded_least_squares.hpp"

#include <cassert>
#include <numeric>

namespace marionette::ik {
namespace {

constexpr int most_rounds = 10;
constexpr int releasing_rounds = 3; // Afterwards no column leaves its bound, so that they cannot cycle.
constexpr double detached_compliance = 1e20;
constexpr double slack = 2e-5; // A one-sided row may be violated by this much.

} // namespace

BoundedLeastSquares::BoundedLeastSquares(int most_rows, int column_count)
    : columns(column_count), most_rows_(most_rows), jacobian_(most_rows * columns.size()), is_used_(column_count),
      is_clamped_(column_count), is_detached_(most_rows), normal_(most_rows * is_detached_.size()),
      factor_(normal_.size()), forces_(most_rows), step_(column_count) {
    rows_.reserve(most_rows);
    used_.reserve(column_count);
}

void BoundedLeastSquares::clear() {
    for (const int column : used_) {
        std::fill_n(&jacobian_[column * most_rows_], rows_.size(), 0.0);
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
        if (!update_active_set(round < releasing_rounds)) {
            break;
        }
    }
}

void BoundedLeastSquares::accumulate(int column, double sign) {
    const int count = row_count();
    const double* entries = &jacobian_[column * most_rows_];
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

void BoundedLeastSquares::find_forces() {
    const int count = row_count();
    std::copy_n(normal_.begin(), count * count, factor_.begin());
    for (int row = 0; row < count; ++row) {
        forces_[row] = rows_[row].error;
        factor_[row * count + row] += is_detached_[row] ? detached_compliance : rows_[row].compliance;
    }
    for (const int column : used_) {
        const double unforced = is_clamped_[column] ? step_[column] : columns[column].preferred;
        const double* entries = &jacobian_[column * most_rows_];
        for (int row = 0; unforced != 0 && row < count; ++row) {
            forces_[row] -= entries[row] * unforced;
        }
    }
    // Gaussian elimination on the upper triangle. The matrix is positive definite, so it needs no pivoting.
    for (int row = 0; row < count; ++row) {
        double* pivots = &factor_[row * count];
        pivots[row] = 1 / std::max(pivots[row], rows_[row].compliance); // Only rounding could make it less.
        for (int below = row + 1; below < count; ++below) {
            const double ratio = pivots[below] * pivots[row];
            double* reduced = &factor_[below * count];
            for (int other = below; other < count; ++other) {
                reduced[other] -= ratio * pivots[other];
            }
            forces_[below] -= ratio * forces_[row];
        }
    }
    for (int row = count - 1; row >= 0; --row) {
        const double* entries = &factor_[row * count];
        const double known = std::transform_reduce(entries + row + 1, entries + count, forces_.data() + row + 1, 0.0);
        forces_[row] = (forces_[row] - known) * entries[row];
    }
}

bool BoundedLeastSquares::update_active_set(bool may_release) {
    bool changed = false;
    // A detached row still has a trace of force, in proportion to how far the step would violate it. Only the worst is
    // attached: contacts on one rigid body cannot all be met exactly.
    std::optional<int> worst;
    for (int row = 0; row < row_count(); ++row) {
        if (is_detached_[row] && forces_[row] * detached_compliance > slack &&
            (!worst || forces_[row] > forces_[*worst])) {
            worst = row;
        } else if (rows_[row].one_sided && !is_detached_[row] && forces_[row] < 0) {
            is_detached_[row] = 1;
            changed = true;
        }
    }
    if (worst) {
        is_detached_[*worst] = 0;
        changed = true;
    }
    for (const int column : used_) {
        if (is_clamped_[column] && !may_release) {
            continue;
        }
        const auto& [weight, preferred, bounds] = columns[column];
        const double* entries = &jacobian_[column * most_rows_];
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
