#include "ik/skin/diffusion.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::ik {
namespace {

using Sparse = Eigen::SparseMatrix<double>;
using Block = Eigen::Map<Eigen::MatrixXf>;

// A front may store this many zeros, or this share of its entries, as fewer and wider fronts are quicker.
constexpr double free_zeros = 16;
constexpr double share_of_zeros = 0.05;

constexpr int panel_width = 32; // The columns that one matrix product updates.

/// Far too small to matter, yet the product of two is still a normal float: denormal ones are very slow.
constexpr float negligible = 1e-18F;

float flushed(float value) {
    return std::abs(value) < negligible ? 0 : value;
}

/// Eigen's own product with a symmetric view needs each column's rows in order, which a reordering does not keep.
Eigen::VectorXd row_sums(const Sparse& lower) {
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(lower.cols());
    for (Eigen::Index column = 0; column < lower.cols(); ++column) {
        for (Sparse::InnerIterator entry(lower, column); entry; ++entry) {
            sums[column] += entry.value();
            sums[entry.row()] += entry.row() == column ? 0 : entry.value();
        }
    }
    return sums;
}

/// Turns a front's block into columns of the Cholesky factor, and passes their leaks on to the rows below.
///
/// A pivot is its row's leak plus its edges' weights (Grassmann, Taksar and Heyman, 1985). The usual subtraction from
/// the diagonal would lose a small leak to rounding. This way every sum has terms of one sign, so floats are enough.
void factorise(Block& block, Eigen::VectorXd& leaks) {
    for (Eigen::Index start = 0; start < block.cols(); start += panel_width) {
        const Eigen::Index count = std::min<Eigen::Index>(panel_width, block.cols() - start);
        const Eigen::Index height = block.rows() - start;
        if (start > 0) {
            block.block(start, start, height, count).noalias() -=
                block.block(start, 0, height, start) * block.block(start, 0, count, start).transpose();
        }
        for (Eigen::Index slot = start; slot < start + count; ++slot) {
            const Eigen::Index below = block.rows() - slot - 1;
            auto column = block.col(slot).tail(below);
            for (Eigen::Index earlier = start; earlier < slot; ++earlier) {
                column -= block(slot, earlier) * block.col(earlier).tail(below);
            }
            const auto root = static_cast<float>(std::sqrt(leaks[slot] - column.sum()));
            block(slot, slot) = root;
            column = (column / root).unaryExpr([](float value) { return flushed(value); });
            leaks.tail(below) -= leaks[slot] / root * column.cast<double>();
        }
    }
}

} // namespace

/// Sweeps the columns once. Each joins the open front if it adds few zeros, and otherwise closes it and opens the next.
class DiffusionSolver::Factoriser {
public:
    Factoriser(const Sparse& matrix, DiffusionSolver& solver)
        : matrix_(matrix), fronts_(solver.fronts_), front_of_(solver.front_of_), waiting_(matrix.cols()),
          has_row_(matrix.cols()), slot_of_(matrix.cols()), leaks_(row_sums(matrix)) {}

    void run() {
        for (int column = 0; column < matrix_.cols(); ++column) {
            if (open_.width > 0 && !(has_row_[column] && try_to_add(column))) {
                close();
            }
            if (open_.width == 0) {
                open_.first = column;
                try_to_add(column);
            }
        }
        close();
    }

private:
    bool try_to_add(int column) {
        const std::size_t before = open_.rows.size();
        const auto add_row = [&](int row) {
            if (row > column && !has_row_[row]) {
                has_row_[row] = true;
                open_.rows.push_back(row);
            }
        };
        for (Sparse::InnerIterator entry(matrix_, column); entry; ++entry) {
            add_row(entry.index());
        }
        for (const int child : waiting_[column]) {
            std::ranges::for_each(fronts_[child].rows, add_row);
        }
        const double zeros = zeros_ + static_cast<double>(open_.rows.size() - before) * open_.width;
        if (zeros > std::max(free_zeros, share_of_zeros * static_cast<double>(open_.rows.size()) * open_.width)) {
            for (; open_.rows.size() > before; open_.rows.pop_back()) {
                has_row_[open_.rows.back()] = false;
            }
            return false;
        }
        zeros_ = zeros;
        ++open_.width;
        front_of_[column] = static_cast<int>(fronts_.size());
        const std::vector<int> children = std::move(waiting_[column]);
        open_.children.insert(open_.children.end(), children.begin(), children.end());
        return true;
    }

    void close() {
        Front front = std::exchange(open_, {});
        zeros_ = 0;
        for (const int row : front.rows) {
            has_row_[row] = false;
        }
        std::erase_if(front.rows, [&](int row) { return row < front.first + front.width; });
        std::ranges::sort(front.rows);
        if (!front.rows.empty()) {
            waiting_[front.rows.front()].push_back(static_cast<int>(fronts_.size()));
        }
        updates_.push_back(eliminate(front));
        fronts_.push_back(std::move(front));
    }

    /// Fills the front's block, and returns what eliminating its columns adds to the rest of the matrix.
    Eigen::MatrixXf eliminate(Front& front) {
        const int width = front.width;
        const int below = static_cast<int>(front.rows.size());
        for (int slot = 0; slot < width + below; ++slot) {
            slot_of_[slot < width ? front.first + slot : front.rows[slot - width]] = slot;
        }
        front.block.resize(static_cast<std::size_t>(width + below) * width);
        Block block(front.block.data(), width + below, width);
        Eigen::MatrixXf update = Eigen::MatrixXf::Zero(below, below);
        for (int slot = 0; slot < width; ++slot) {
            for (Sparse::InnerIterator entry(matrix_, front.first + slot); entry; ++entry) {
                block(slot_of_[entry.index()], slot) = static_cast<float>(entry.value());
            }
        }
        for (const int child : front.children) {
            add_update(child, block, update);
        }
        Eigen::VectorXd leaks = Eigen::VectorXd::Zero(width + below);
        leaks.head(width) = leaks_.segment(front.first, width);
        factorise(block, leaks);
        for (int row = 0; row < below; ++row) {
            leaks_[front.rows[row]] += leaks[width + row];
        }
        if (below > 0) {
            update.selfadjointView<Eigen::Lower>().rankUpdate(block.bottomRows(below), -1);
        }
        return update;
    }

    /// Moves a child's update into its parent's block and update. Only lower triangles are kept.
    void add_update(int child, Block& block, Eigen::MatrixXf& update) {
        const Eigen::MatrixXf from = std::move(updates_[child]);
        slots_.resize(fronts_[child].rows.size());
        std::ranges::transform(fronts_[child].rows, slots_.begin(), [&](int row) { return slot_of_[row]; });
        for (Eigen::Index column = 0; column < from.cols(); ++column) {
            const bool is_own = slots_[column] < block.cols();
            const Eigen::Index offset = is_own ? 0 : block.cols();
            float* const to = is_own ? &block(0, slots_[column]) : &update(0, slots_[column] - offset);
            for (Eigen::Index row = column; row < from.rows(); ++row) {
                to[slots_[row] - offset] += from(row, column);
            }
        }
    }

    const Sparse& matrix_;
    std::vector<Front>& fronts_;
    std::vector<int>& front_of_;
    std::vector<Eigen::MatrixXf> updates_;  ///< For each front, until its parent takes it.
    std::vector<std::vector<int>> waiting_; ///< For each column, the closed fronts whose first row it is.
    Front open_;                            ///< Its rows are in no order, and include its own later columns.
    double zeros_ = 0;                      ///< In the open front.
    std::vector<bool> has_row_;             ///< Likewise.
    std::vector<int> slot_of_;              ///< For each row, its place in the front being eliminated.
    std::vector<int> slots_;
    Eigen::VectorXd leaks_; ///< The sum of each row of what is left of the matrix.
};

DiffusionSolver::DiffusionSolver(const LowerTriangle& matrix)
    : column_of_(matrix.starts.size() - 1), front_of_(column_of_.size()), x_(column_of_.size()) {
    const Eigen::Index size = std::ssize(column_of_);
    const Eigen::Map<const Sparse> lower(size, size, std::ssize(matrix.rows), matrix.starts.data(), matrix.rows.data(),
                                         matrix.values.data());
    Eigen::AMDOrdering<int>::PermutationType order;
    Eigen::AMDOrdering<int>()(lower.selfadjointView<Eigen::Lower>(), order);
    index_of_.assign(order.indices().begin(), order.indices().end());
    order = order.inverse().eval();
    column_of_.assign(order.indices().begin(), order.indices().end());
    Sparse reordered(size, size);
    reordered.selfadjointView<Eigen::Lower>() = lower.selfadjointView<Eigen::Lower>().twistedBy(order);
    Factoriser(reordered, *this).run();
}

void DiffusionSolver::substitute_forward(const Front& front) {
    const std::size_t width = front.width;
    scratch_.assign(width + front.rows.size(), 0);
    for (std::size_t slot = 0; slot < width; ++slot) {
        const float* const column = &front.block[slot * scratch_.size()];
        const float value = x_[front.first + slot] = flushed((x_[front.first + slot] - scratch_[slot]) / column[slot]);
        for (std::size_t row = slot + 1; value != 0 && row < scratch_.size(); ++row) {
            scratch_[row] += column[row] * value;
        }
    }
    for (std::size_t row = 0; row < front.rows.size(); ++row) {
        x_[front.rows[row]] -= scratch_[width + row];
    }
}

void DiffusionSolver::substitute_back(const Front& front) {
    scratch_.resize(front.width + front.rows.size());
    std::ranges::transform(front.rows, scratch_.begin() + front.width, [&](int row) { return x_[row]; });
    const Eigen::Map<const Eigen::VectorXf> known(scratch_.data(), std::ssize(scratch_));
    const Eigen::Map<const Eigen::MatrixXf> block(front.block.data(), known.size(), front.width);
    for (int slot = front.width - 1; slot >= 0; --slot) {
        const Eigen::Index after = known.size() - slot - 1;
        float& value = x_[front.first + slot];
        value = scratch_[slot] =
            flushed((value - block.col(slot).tail(after).dot(known.tail(after))) / block(slot, slot));
    }
}

std::vector<DiffusionSolver::Entry> DiffusionSolver::solve(std::span<const Entry> sources, double cutoff) {
    // Going forward, only the fronts that hold a source, and their ancestors, are not zero.
    std::vector<bool> is_heated(fronts_.size());
    std::vector<int> reached;
    for (const auto& [index, value] : sources) {
        x_[column_of_[index]] += static_cast<float>(value);
        for (int front = front_of_[column_of_[index]]; !is_heated[front];) {
            is_heated[front] = true;
            reached.push_back(front);
            front = fronts_[front].rows.empty() ? front : front_of_[fronts_[front].rows.front()];
        }
    }
    std::ranges::sort(reached);
    for (const int front : reached) {
        substitute_forward(fronts_[front]);
    }

    // Going back, a front's rows are the border of its subtree. By the maximum principle, a region with no source is
    // nowhere warmer than its border, so a subtree whose border is under the cutoff is left out.
    std::vector<int> to_visit = reached;
    std::erase_if(to_visit, [&](int front) { return !fronts_[front].rows.empty(); });
    reached.clear();
    while (!to_visit.empty()) {
        const Front& front = fronts_[reached.emplace_back(to_visit.back())];
        to_visit.pop_back();
        substitute_back(front);
        for (const int child : front.children) {
            if (is_heated[child] ||
                std::ranges::any_of(fronts_[child].rows, [&](int row) { return x_[row] > cutoff; })) {
                to_visit.push_back(child);
            }
        }
    }

    std::vector<Entry> found;
    for (const int front : reached) {
        for (int column = fronts_[front].first; column < fronts_[front].first + fronts_[front].width; ++column) {
            if (const double value = std::exchange(x_[column], 0.0F); value > cutoff) {
                found.push_back({index_of_[column], value});
            }
        }
    }
    return found;
}

} // namespace marionette::ik
