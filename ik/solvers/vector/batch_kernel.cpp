// The search of chain_kernel.cpp, with a target in each lane. A lane whose search ends takes the next target. No number
// passes between lanes, and work that only some need is merged by a mask, so no answer depends on its neighbours.
#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/least_squares.hpp"

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

using Points = Vectors<Lanes>;

[[gnu::always_inline]] inline Lanes dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[gnu::always_inline]] inline Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[gnu::always_inline]] inline Points operator*(const Points& a, double scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}

Points in_all_lanes(const double* xyz) {
    return {broadcast(xyz[0]), broadcast(xyz[1]), broadcast(xyz[2])};
}

void set_lane(Points& points, int lane, const double* xyz) {
    points.x[lane] = xyz[0];
    points.y[lane] = xyz[1];
    points.z[lane] = xyz[2];
}

template <bool Oriented>
class BatchSolve {
public:
    BatchSolve(const ChainTable& table, const ChainQueue& queue) : table_(table), queue_(queue) {}

    void run() {
        for (int lane = 0; lane < lane_count; ++lane) {
            take_job(lane);
        }
        while (any(active_)) {
            const Mask reached = update();
            keep_best(reached);
            const Mask done = active_ & (reached | (iterations_ >= budget_));
            const Mask stuck = active_ & ~done & (slow_steps_ >= search_slow_steps);
            if (const Mask going = active_ & ~done & ~stuck; any(going)) {
                step(going);
            }
            for (int lane = 0; any(done | stuck) && lane < lane_count; ++lane) {
                if (done[lane] != 0) {
                    finish_job(lane, reached[lane] != 0);
                    take_job(lane);
                } else if (stuck[lane] != 0) {
                    restart(lane);
                }
            }
        }
    }

private:
    static constexpr int equations = Oriented ? 6 : 3;
    static constexpr double infinity = __builtin_inf();

    [[nodiscard]] double clamped(double value, int joint) const {
        return value < table_.min[joint] ? table_.min[joint] : value > table_.max[joint] ? table_.max[joint] : value;
    }

    // The three functions on one lane are not inlined, since each copy could fuse its multiplications differently.

    [[gnu::noinline]] void take_job(int lane) {
        ChainJob& job = jobs_[lane];
        active_[lane] = queue_.next(queue_.context, job) ? -1 : 0;
        if (active_[lane] == 0) {
            return;
        }
        for (int joint = 0; joint < table_.count; ++joint) {
            values_[joint][lane] = best_[joint][lane] = job.values[joint];
        }
        set_lane(target_, lane, job.task.position);
        for (int k = 0; Oriented && k < 3; ++k) {
            set_lane(target_axes_[k], lane, job.task.axes[k]);
        }
        angle_weight_[lane] = job.task.angle_weight;
        position_tolerance_[lane] = job.task.position_tolerance;
        sine_tolerance_[lane] = job.task.sine_tolerance;
        budget_[lane] = job.task.budget;
        iterations_[lane] = slow_steps_[lane] = 0;
        min_squared_error_[lane] = previous_squared_error_[lane] = infinity;
        random_[lane] = 1;
    }

    [[gnu::noinline]] void restart(int lane) {
        for (int joint = 0; joint < table_.count; ++joint) {
            values_[joint][lane] =
                clamped(table_.middle[joint] + next_fraction(random_[lane]) * table_.spread[joint], joint);
        }
        slow_steps_[lane] = 0;
        previous_squared_error_[lane] = infinity;
    }

    /// Each hinge ends in the turn nearest to its start, if that is within its limits.
    [[gnu::noinline]] void finish_job(int lane, bool reached) {
        ChainJob& job = jobs_[lane];
        for (int joint = 0; joint < table_.count; ++joint) {
            const double best = best_[joint][lane];
            const double turns = ((job.values[joint] - best) * (1 / (2 * pi)) + rounder) - rounder;
            const double nearest = best + turns * (2 * pi * table_.turn_rate[joint]);
            job.values[joint] = clamped(nearest, joint) == nearest ? nearest : best;
        }
        job.iterations = static_cast<int>(iterations_[lane]);
        job.reached = reached;
        queue_.finish(queue_.context, job);
    }

    /// Forward kinematics and the errors. Returns the lanes that are within the tolerances.
    Mask update() {
        SinCos circles[max_chain_joints];
        for (int joint = 0; joint < table_.count; ++joint) {
            circles[joint] = sin_cos(values_[joint] * table_.turn_rate[joint] + table_.turn[joint]);
        }
        Points x = in_all_lanes(table_.base[0]);
        Points y = in_all_lanes(table_.base[1]);
        Points z = in_all_lanes(table_.base[2]);
        Points position{};
        for (int joint = 0; joint < table_.count; ++joint) {
            position = position + z * table_.shift[2][joint] + x * table_.shift[0][joint] + y * table_.shift[1][joint];
            const Points tilted_y = y * table_.tilt_cosine[joint] + z * table_.tilt_sine[joint];
            z = z * table_.tilt_cosine[joint] - y * table_.tilt_sine[joint];
            y = tilted_y * circles[joint].cosine - x * circles[joint].sine;
            x = tilted_y * circles[joint].sine + x * circles[joint].cosine;
            if (table_.turn_rate[joint] == 0) {
                position = position + z * (values_[joint] * table_.slide_rate[joint]);
            }
            axes_[joint] = z;
            pivots_[joint] = position;
        }
        tip_ = position + z * table_.tip[2] + x * table_.tip[0] + y * table_.tip[1];
        return measure_errors(x, y, z);
    }

    Mask measure_errors(const Points& x, const Points& y, const Points& z) {
        const Points miss = target_ - tip_;
        errors_[0] = miss.x;
        errors_[1] = miss.y;
        errors_[2] = miss.z;
        squared_error_ = dot(miss, miss);
        Mask reached = squared_error_ <= position_tolerance_ * position_tolerance_;
        if constexpr (Oriented) {
            // The rotation error's axis times the sine of its angle, and for large angles times the chord.
            constexpr double rounding = 1e-12;
            const auto& [to_x, to_y, to_z] = target_axes_;
            const Points sine = (cross(x, to_x) + cross(y, to_y) + cross(z, to_z)) * 0.5;
            const Lanes cosine = (dot(x, to_x) + dot(y, to_y) + dot(z, to_z) - 1) / 2;
            const Lanes squared_sine = dot(sine, sine);
            const Mask small = cosine > small_angle_cosine;
            const Lanes scale = small ? angle_weight_ : angle_weight_ / sqrt((1 + cosine) / 2 + rounding);
            errors_[3] = sine.x * scale;
            errors_[4] = sine.y * scale;
            errors_[5] = sine.z * scale;
            squared_error_ += angle_weight_ * angle_weight_ * (small ? squared_sine : 2 - 2 * cosine);
            reached &= small & (squared_sine <= sine_tolerance_ * sine_tolerance_);
        }
        return reached;
    }

    void keep_best(Mask reached) {
        const Mask better = reached | (squared_error_ < min_squared_error_);
        for (int joint = 0; joint < table_.count; ++joint) {
            best_[joint] = better ? values_[joint] : best_[joint];
        }
        min_squared_error_ = better ? squared_error_ : min_squared_error_;
        slow_steps_ += squared_error_ < slow_ratio * previous_squared_error_ ? Lanes{} : broadcast(1);
        previous_squared_error_ = squared_error_;
    }

    void update_jacobian() {
        for (int joint = 0; joint < table_.count; ++joint) {
            const Points& axis = axes_[joint];
            const bool slides = table_.turn_rate[joint] == 0;
            const Points linear = slides ? axis * (table_.step_scale[joint] * table_.slide_rate[joint])
                                         : cross(axis, tip_ - pivots_[joint]);
            Lanes* const column = jacobian_[joint];
            column[0] = linear.x;
            column[1] = linear.y;
            column[2] = linear.z;
            if constexpr (Oriented) {
                const Lanes weight = angle_weight_ * table_.turn_rate[joint];
                column[3] = axis.x * weight;
                column[4] = axis.y * weight;
                column[5] = axis.z * weight;
            }
        }
    }

    /// Rows `First` up to `End` of the lower triangle of J J^T + damping I.
    template <int First, int End>
    [[gnu::always_inline]] void gram_rows(Lanes damping, Lanes* gram) const {
        Lanes sum[End][End];
#pragma GCC unroll 6
        for (int row = First; row < End; ++row) {
#pragma GCC unroll 6
            for (int column = 0; column <= row; ++column) {
                sum[row][column] = row == column ? damping : Lanes{};
            }
        }
        for (int joint = 0; joint < table_.count; ++joint) {
#pragma GCC unroll 6
            for (int row = First; row < End; ++row) {
#pragma GCC unroll 6
                for (int column = 0; column <= row; ++column) {
                    sum[row][column] += jacobian_[joint][row] * jacobian_[joint][column];
                }
            }
        }
#pragma GCC unroll 6
        for (int row = First; row < End; ++row) {
#pragma GCC unroll 6
            for (int column = 0; column <= row; ++column) {
                gram[row * (row + 1) / 2 + column] = sum[row][column];
            }
        }
    }

    /// Sets `next` to the values after the step J^T (J J^T + damping I)^-1 errors, wrapped and clamped. Returns the
    /// lanes in which a joint pushes against a limit that it is already at.
    Mask damped_step(Lanes (&next)[max_chain_joints]) {
        const Lanes damping = search_damping_factor * squared_error_ + min_damping * table_.length * table_.length;
        Lanes gram[equations * (equations + 1) / 2];
        if constexpr (Oriented) { // In two passes, because 21 sums do not fit in 16 registers.
            gram_rows<0, 4>(damping, gram);
            gram_rows<4, 6>(damping, gram);
        } else {
            gram_rows<0, 3>(damping, gram);
        }
        Lanes forces[equations];
#pragma GCC unroll 6
        for (int row = 0; row < equations; ++row) {
            forces[row] = errors_[row];
        }
        solve_symmetric(gram, forces);

        Mask any_stopped{};
        for (int joint = 0; joint < table_.count; ++joint) {
            Lanes change{};
#pragma GCC unroll 6
            for (int row = equations - 1; row >= 0; --row) {
                change += jacobian_[joint][row] * forces[row];
            }
            Lanes wanted = values_[joint] + change * table_.step_scale[joint];
            wanted += round((table_.middle[joint] - wanted) * (1 / (2 * pi))) * (2 * pi * table_.turn_rate[joint]);
            next[joint] = min(max(wanted, broadcast(table_.min[joint])), broadcast(table_.max[joint]));
            stopped_[joint] = (next[joint] != wanted) & (next[joint] == values_[joint]);
            any_stopped |= stopped_[joint];
        }
        return any_stopped;
    }

    /// Where a joint pushes against its limit, the step is solved once more without it.
    void step(Mask going) {
        update_jacobian();
        Lanes next[max_chain_joints];
        if (const Mask again = going & damped_step(next); any(again)) {
            for (int joint = 0; joint < table_.count; ++joint) {
#pragma GCC unroll 6
                for (Lanes& entry : jacobian_[joint]) {
                    entry = Lanes(Mask(entry) & ~stopped_[joint]);
                }
            }
            Lanes second[max_chain_joints];
            damped_step(second);
            for (int joint = 0; joint < table_.count; ++joint) {
                next[joint] = again ? second[joint] : next[joint];
            }
        }
        for (int joint = 0; joint < table_.count; ++joint) {
            values_[joint] = next[joint];
        }
        iterations_ += going ? broadcast(1) : Lanes{};
    }

    // What `update` and `step` work out.
    Points axes_[max_chain_joints];
    Points pivots_[max_chain_joints];
    Lanes jacobian_[max_chain_joints][equations];
    Mask stopped_[max_chain_joints];
    Points tip_;
    Lanes errors_[equations]; ///< Weighted.
    Lanes squared_error_;

    // Each lane's task, and the state of its search. An idle lane computes on what it last held, or on zeros.
    Mask active_{};
    Points target_{};
    Points target_axes_[3]{};
    Lanes angle_weight_{};
    Lanes position_tolerance_{};
    Lanes sine_tolerance_{};
    Lanes budget_{};
    Lanes values_[max_chain_joints]{};
    Lanes best_[max_chain_joints]{};
    Lanes min_squared_error_{};
    Lanes previous_squared_error_{};
    Lanes slow_steps_{};
    Lanes iterations_{};
    unsigned long long random_[lane_count]{};
    ChainJob jobs_[lane_count];

    const ChainTable& table_;
    const ChainQueue& queue_;
};

} // namespace

void search_batch(const ChainTable& table, const ChainQueue& queue) {
    if (queue.is_oriented) {
        BatchSolve<true>(table, queue).run();
    } else {
        BatchSolve<false>(table, queue).run();
    }
}

} // namespace marionette::ik::MARIONETTE_BUILD
