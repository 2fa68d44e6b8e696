#include "ik/solvers/jacobian_matrix.hpp"

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/normal_equations.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr std::size_t most_rows = most_equations / 3;

} // namespace

JacobianMatrix::JacobianMatrix(Linkage& linkage) : linkage_(linkage) {
    const std::size_t rows = std::min(most_rows, 2 * linkage.effectors.capacity());
    rows_.reserve(rows);
    first_rows_.reserve(rows + 1);
    columns_.reserve(linkage.links.capacity());
    entries_.reserve(rows * columns_.capacity());
    errors_.reserve(rows);
    gram_.reserve(9 * rows * rows);
    forces_.reserve(3 * rows);
}

bool JacobianMatrix::fits() const {
    std::size_t rows = 0;
    for (const Effector& effector : linkage_.effectors) {
        rows += effector.position_weight > 0 && effector.orientation_weight > 0 ? 2 : 1;
    }
    return rows <= most_rows;
}

void JacobianMatrix::lay_out() {
    rows_.clear();
    first_rows_.assign(1, 0);
    for (const Effector& effector : linkage_.effectors) {
        if (effector.position_weight > 0) {
            rows_.push_back({&effector, false, std::sqrt(effector.position_weight)});
        }
        if (effector.orientation_weight > 0) {
            rows_.push_back({&effector, true, std::sqrt(effector.orientation_weight)});
        }
        first_rows_.push_back(static_cast<int>(rows_.size()));
    }
    columns_.clear();
    int entry_count = 0;
    for (int index = 0; index < linkage_.size(); ++index) {
        const MovingLink& link = linkage_.links[index];
        const bool tied = linkage_.is_tied(index);
        if (tied && link.leader != index) {
            continue;
        }
        const int first = tied ? 0 : first_rows_[link.first_effector];
        const int end = tied ? first_rows_.back() : first_rows_[link.first_effector + link.effector_count];
        for (int way = 0; way < (link.motion == Motion::ball ? 3 : 1); ++way) {
            const Vec3 axis = link.motion == Motion::ball ? Vec3{way == 0, way == 1, way == 2} : link.axis;
            columns_.push_back({.link = index,
                                .axis = axis,
                                .first_row = first,
                                .row_count = end - first,
                                .first_entry = entry_count});
            entry_count += end - first;
        }
    }
    entries_.resize(entry_count);
    errors_.resize(rows_.size());
    forces_.resize(3 * rows_.size());
    gram_.resize(forces_.size() * forces_.size());
}

void JacobianMatrix::measure() {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Rigid& placed = rows_[index].effector->placed;
        const Rigid& target = rows_[index].effector->target;
        errors_[index] = rows_[index].scale * (rows_[index].is_orientation
                                                   ? chord_of(target.orientation * glm::conjugate(placed.orientation))
                                                   : target.position - placed.position);
    }
    std::fill(entries_.begin(), entries_.end(), Vec3{0});
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        const MovingLink& link = linkage_.links[column.link];
        if (link.motion == Motion::ball) {
            measure_ball(std::span(columns_).subspan(index).first<3>());
            index += 2;
            continue;
        }
        const double value = linkage_.states[column.link].value;
        column.room = {link.range.min - value, link.range.max - value};
        add_motion(column, column.link, linkage_.axis_of(column.link));
        for (int tied = link.next_tied; tied != no_link; tied = linkage_.links[tied].next_tied) {
            add_motion(column, tied,
                       linkage_.axis_of(tied) * (linkage_.links[tied].tie.multiplier / link.tie.multiplier));
        }
    }
}

void JacobianMatrix::use_true_slopes() {
    constexpr double least_cosine = 0.05; // Half a turn away, there is no slope to start on.
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (const Row& row = rows_[index]; row.is_orientation) {
            const double cosine = glm::dot(row.effector->target.orientation, row.effector->placed.orientation);
            errors_[index] *= std::max(std::abs(cosine), least_cosine);
        }
    }
}

inline void JacobianMatrix::add_motion(const Column& column, int link, const Vec3& axis) {
    const MovingLink& own = linkage_.links[link];
    const int end = first_rows_[own.first_effector + own.effector_count];
    for (int index = first_rows_[own.first_effector]; index < end; ++index) {
        const Row& row = rows_[index];
        Vec3& entry = entries_[column.first_entry + index - column.first_row];
        if (own.motion == Motion::slider) {
            entry += row.is_orientation ? Vec3{0} : axis * row.scale;
        } else if (row.is_orientation) {
            entry += axis * row.scale;
        } else {
            entry += glm::cross(axis, row.effector->placed.position - linkage_.frames[link].position) * row.scale;
        }
    }
}

/// In a cone, the three ways are outward, around and twisting, so that each limit bounds one column.
void JacobianMatrix::measure_ball(std::span<Column, 3> three) {
    const int index = three[0].link;
    const MovingLink& link = linkage_.links[index];
    glm::dmat3 axes = glm::mat3_cast(linkage_.frames[index].orientation);
    if (link.cone != nullptr) {
        const Quat& turn = linkage_.states[index].turn;
        const SwingTwist parts = nearest_in_cone(*link.cone, link.axis, turn);
        const double swing = glm::length(parts.swing);
        constexpr double upright_rad = 1e-9;
        const Vec3 outward = swing > upright_rad ? parts.swing / swing : any_perpendicular(link.axis);
        three[0].axis = glm::conjugate(turn) * outward;
        three[0].room = {-link.cone->swing - swing, link.cone->swing - swing};
        three[1].axis = glm::conjugate(turn) * (glm::angleAxis(swing / 2, outward) * glm::cross(link.axis, outward));
        three[1].room = {-2 * link.cone->swing, 2 * link.cone->swing};
        three[2].axis = link.axis;
        three[2].room = {link.cone->twist.min - parts.twist, link.cone->twist.max - parts.twist};
        axes = axes * glm::dmat3{three[0].axis, three[1].axis, three[2].axis};
    }
    for (int way = 0; way < 3; ++way) {
        add_motion(three[way], index, axes[way]);
    }
}

bool JacobianMatrix::find_steps(double damping) {
    constexpr int most_rounds = 6;
    for (Column& column : columns_) {
        column.pinned = false;
        column.step = column.drift;
    }
    // A freedom that would pass its limit stops there, and the others are asked again.
    for (int round = 0; round < most_rounds; ++round) {
        if (!solve_for_free_columns(damping)) {
            return false;
        }
        bool pinned_more = false;
        for (Column& column : columns_) {
            if (!column.room.contains(column.step)) {
                column.step = column.room.clamp(column.step);
                column.pinned = pinned_more = true;
            }
        }
        if (!pinned_more) {
            break;
        }
    }
    return true;
}

/// step = drift + J^T (J J^T + damping I)^-1 (errors - J drift): the system's size is that of the goals.
bool JacobianMatrix::solve_for_free_columns(double damping) {
    const int size = static_cast<int>(forces_.size());
    const auto entry_in = [&](const Column& column, int row) -> const Vec3* {
        const bool inside = row >= column.first_row && row < column.first_row + column.row_count;
        return inside ? &entries_[column.first_entry + row - column.first_row] : nullptr;
    };
    for (int row = 0; 3 * row < size; ++row) {
        Vec3 left = errors_[row];
        for (int other = row; 3 * other < size; ++other) {
            glm::dmat3 block{other == row ? damping : 0};
            for (const Column& column : columns_) {
                const Vec3* const own = entry_in(column, row);
                const Vec3* const theirs = entry_in(column, other);
                if (own != nullptr && other == row) {
                    left -= *own * (column.pinned ? column.step : column.drift);
                }
                if (own != nullptr && theirs != nullptr && !column.pinned) {
                    block += glm::outerProduct(*theirs, *own);
                }
            }
            for (int cell = 0; cell < 9; ++cell) {
                gram_[(3 * row + cell / 3) * size + 3 * other + cell % 3] = block[cell / 3][cell % 3];
            }
        }
        std::copy_n(&left.x, 3, &forces_[3 * row]);
    }
    if (!solve_normal_equations(gram_, forces_)) {
        return false;
    }
    for (Column& column : columns_) {
        if (!column.pinned) {
            double step = column.drift;
            const double* force = &forces_[3 * column.first_row];
            for (const Vec3& entry : entries(column)) {
                step += glm::dot(entry, Vec3{force[0], force[1], force[2]});
                force += 3;
            }
            column.step = step;
        }
    }
    return true;
}

void JacobianMatrix::take_steps() {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const int link = columns_[index].link;
        const LinkState& state = linkage_.states[link];
        if (linkage_.links[link].motion != Motion::ball) {
            linkage_.set_value(link, state.value + columns_[index].step);
            continue;
        }
        Vec3 turn{0};
        for (const Column& column : std::span(columns_).subspan(index, 3)) {
            turn += column.axis * column.step;
        }
        linkage_.set_turn(link, state.turn * Quat{1, turn * 0.5}); // Right to second order, with no sine.
        index += 2;
    }
    linkage_.place_all();
}

} // namespace marionette::ik
