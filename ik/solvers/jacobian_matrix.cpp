#include "ik/solvers/jacobian_matrix.hpp"

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/normal_equations.hpp"

#include <cmath>

namespace marionette::ik {

constexpr std::size_t max_rows = max_equations / 3;

JacobianMatrix::JacobianMatrix(Linkage& linkage) : linkage_(linkage) {
    const std::size_t rows = std::min(max_rows, 2 * linkage.effectors.capacity());
    rows_.reserve(rows);
    first_rows_.reserve(rows + 1);
    columns_.reserve(linkage.links.capacity());
    entries_.reserve(rows * columns_.capacity());
    errors_.reserve(rows);
    gram_.reserve(9 * rows * rows);
    forces_.reserve(3 * rows);
}

bool JacobianMatrix::has_capacity() const {
    std::size_t rows = 0;
    for (const Effector& effector : linkage_.effectors) {
        rows += effector.position_weight > 0 && effector.orientation_weight > 0 ? 2 : 1;
    }
    return rows <= max_rows;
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
        const bool coupled = linkage_.is_coupled(index);
        if (coupled && link.leader != index) {
            continue;
        }
        const int first = coupled ? 0 : first_rows_[link.first_effector];
        const int end = coupled ? first_rows_.back() : first_rows_[link.first_effector + link.effector_count];
        for (int dof = 0; dof < (link.motion == Motion::ball ? 3 : 1); ++dof) {
            const Vec3 axis = link.motion == Motion::ball ? unit_axis(dof) : link.axis;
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

void JacobianMatrix::evaluate() {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const Rigid& current = rows_[index].effector->current;
        const Rigid& target = rows_[index].effector->target;
        errors_[index] = rows_[index].scale * (rows_[index].is_orientation
                                                   ? chord_of(target.orientation * glm::conjugate(current.orientation))
                                                   : target.position - current.position);
    }
    std::fill(entries_.begin(), entries_.end(), Vec3{0});
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        const MovingLink& link = linkage_.links[column.link];
        if (link.motion == Motion::ball) {
            evaluate_ball(std::span(columns_).subspan(index).first<3>());
            index += 2;
            continue;
        }
        const double value = linkage_.states[column.link].value;
        column.step_range = {link.range.min - value, link.range.max - value};
        add_motion(column, column.link, linkage_.axis_of(column.link));
        for (int coupled = link.next_coupled; coupled != no_link; coupled = linkage_.links[coupled].next_coupled) {
            add_motion(column, coupled,
                       linkage_.axis_of(coupled) *
                           (linkage_.links[coupled].mimic_map.multiplier / link.mimic_map.multiplier));
        }
    }
}

void JacobianMatrix::use_exact_gradient() {
    constexpr double min_cosine = 0.05; // The exact gradient vanishes half a turn from the goal.
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (const Row& row = rows_[index]; row.is_orientation) {
            const double cosine = glm::dot(row.effector->target.orientation, row.effector->current.orientation);
            errors_[index] *= std::max(std::abs(cosine), min_cosine);
        }
    }
}

inline void JacobianMatrix::add_motion(const Column& column, int link, const Vec3& axis) {
    const MovingLink& mover = linkage_.links[link];
    const int end = first_rows_[mover.first_effector + mover.effector_count];
    for (int index = first_rows_[mover.first_effector]; index < end; ++index) {
        const Row& row = rows_[index];
        Vec3& entry = entries_[column.first_entry + index - column.first_row];
        if (mover.motion == Motion::slider) {
            entry += row.is_orientation ? Vec3{0} : axis * row.scale;
        } else if (row.is_orientation) {
            entry += axis * row.scale;
        } else {
            entry += glm::cross(axis, row.effector->current.position - linkage_.frames[link].position) * row.scale;
        }
    }
}

/// In a cone, the three axes swing outward, swing around and twist, so that each limit bounds one column.
void JacobianMatrix::evaluate_ball(std::span<Column, 3> ball) {
    const int index = ball[0].link;
    const MovingLink& link = linkage_.links[index];
    glm::dmat3 axes = glm::mat3_cast(linkage_.frames[index].orientation);
    if (link.cone != nullptr) {
        const Quat& rotation = linkage_.states[index].rotation;
        const SwingTwist parts = nearest_in_cone(*link.cone, link.axis, rotation);
        const double swing = glm::length(parts.swing);
        constexpr double upright_rad = 1e-9;
        const Vec3 outward = swing > upright_rad ? parts.swing / swing : any_perpendicular(link.axis);
        ball[0].axis = glm::conjugate(rotation) * outward;
        ball[0].step_range = {-link.cone->swing - swing, link.cone->swing - swing};
        ball[1].axis = glm::conjugate(rotation) * (glm::angleAxis(swing / 2, outward) * glm::cross(link.axis, outward));
        ball[1].step_range = {-2 * link.cone->swing, 2 * link.cone->swing};
        ball[2].axis = link.axis;
        ball[2].step_range = {link.cone->twist.min - parts.twist, link.cone->twist.max - parts.twist};
        axes = axes * glm::dmat3{ball[0].axis, ball[1].axis, ball[2].axis};
    }
    for (int dof = 0; dof < 3; ++dof) {
        add_motion(ball[dof], index, axes[dof]);
    }
}

bool JacobianMatrix::find_steps(double damping) {
    constexpr int max_rounds = 6;
    for (Column& column : columns_) {
        column.clamped = false;
        column.step = column.bias;
    }
    // Active set: clamp each joint that would pass its limit, and solve again for the others.
    for (int round = 0; round < max_rounds; ++round) {
        if (!solve_for_free_columns(damping)) {
            return false;
        }
        bool clamped_more = false;
        for (Column& column : columns_) {
            if (!column.step_range.contains(column.step)) {
                column.step = column.step_range.clamp(column.step);
                column.clamped = clamped_more = true;
            }
        }
        if (!clamped_more) {
            break;
        }
    }
    return true;
}

/// step = bias + J^T (J J^T + damping I)^-1 (errors - J bias), so the system's size depends only on the goals.
bool JacobianMatrix::solve_for_free_columns(double damping) {
    const int size = static_cast<int>(forces_.size());
    std::fill(gram_.begin(), gram_.end(), 0.0);
    for (int row = 0; 3 * row < size; ++row) {
        Vec3 residual = errors_[row];
        for (const Column& column : columns_) {
            const int own = row - column.first_row;
            if (own < 0 || own >= column.row_count) {
                continue;
            }
            const Vec3 entry = entries_[column.first_entry + own];
            residual -= entry * (column.clamped ? column.step : column.bias);
            if (column.clamped) {
                continue;
            }
            double* cell = &gram_[3 * row * size + 3 * row];
            for (const Vec3 other : entries(column).subspan(own)) {
                for (int k = 0; k < 3; ++k) {
                    cell[k * size] += entry[k] * other.x;
                    cell[k * size + 1] += entry[k] * other.y;
                    cell[k * size + 2] += entry[k] * other.z;
                }
                cell += 3;
            }
        }
        std::copy_n(&residual.x, 3, &forces_[3 * row]);
    }
    for (int index = 0; index < size; ++index) {
        gram_[index * size + index] += damping;
    }
    if (!solve_normal_equations(gram_, forces_)) {
        return false;
    }
    for (Column& column : columns_) {
        if (!column.clamped) {
            double step = column.bias;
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
        Vec3 rotation{0};
        for (const Column& column : std::span(columns_).subspan(index, 3)) {
            rotation += column.axis * column.step;
        }
        // The exponential map to second order, which needs no sine.
        linkage_.set_rotation(link, state.rotation * Quat{1, rotation * 0.5});
        index += 2;
    }
    linkage_.update_all();
}

} // namespace marionette::ik
