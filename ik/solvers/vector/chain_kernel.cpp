// Damped least squares on one short chain. Each block of four joints shares a SIMD vector.
#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/least_squares.hpp"

// Inlining everything speeds up only the AVX2 build, and triples the portable build's compile time.
#ifdef __AVX2__
#define MARIONETTE_FLATTEN [[gnu::flatten]]
#else
#define MARIONETTE_FLATTEN
#endif

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

constexpr int equations = 6; // Three of position, then three of orientation.

Lanes yzx(Lanes xyz) {
    return __builtin_shufflevector(xyz, xyz, 1, 2, 0, 3);
}

template <int Blocks>
class ChainSolve {
public:
    ChainSolve(const ChainTable& table, const ChainTask& task) : table_(table), task_(task) {}

    MARIONETTE_FLATTEN ChainResult run(std::byte* pose) {
        if (!read(pose)) {
            return {ChainOutcome::invalid_pose, 0, 0, 0};
        }
        const bool reached = task_.is_search ? search() : follow();
        if (iterations_ > 0 && (reached || task_.is_search)) {
            write(pose);
        }
        return {reached ? ChainOutcome::reached : ChainOutcome::missed, iterations_, __builtin_sqrt(squared_distance_),
                __builtin_sqrt(squared_sine_)};
    }

private:
    struct Values {
        Lanes block[Blocks];
    };

    static Lanes block_of(const double* numbers, int block) { return load(numbers + lane_count * block); }
    [[nodiscard]] Mask hinges(int block) const { return block_of(table_.turn_rate, block) > 0; }
    [[nodiscard]] Lanes clamped(Lanes values, int block) const {
        return min(max(values, block_of(table_.min, block)), block_of(table_.max, block));
    }
    /// For hinges, the same angle within half a period of `near`.
    [[nodiscard]] Lanes wrapped(Lanes values, Lanes near, double period, int block) const {
        return values + round((near - values) * (1 / period)) * (period * block_of(table_.turn_rate, block));
    }

    bool read(const std::byte* pose) {
        constexpr double rounding = 1e-13;
        Mask valid = ~Mask{};
        for (int block = 0; block < Blocks; ++block) {
            Lanes numbers[4];
            for (int lane = 0; lane < lane_count; ++lane) {
                numbers[lane] = load(pose + table_.byte[lane_count * block + lane]);
            }
            transpose(numbers);
            Lanes a{};
            Lanes b{};
            Lanes squared_size{};
            for (int k = 0; k < 4; ++k) {
                squared_size +=
                    k < 3 ? numbers[k] * numbers[k] : numbers[k] * numbers[k] * block_of(table_.turn_rate, block);
                numbers[k] -= block_of(table_.zero[k], block);
                a += numbers[k] * block_of(table_.first[k], block);
                b += numbers[k] * block_of(table_.second[k], block);
            }
            Lanes squared_residual{};
            for (int k = 0; k < 4; ++k) {
                const Lanes residual =
                    numbers[k] - a * block_of(table_.first[k], block) - b * block_of(table_.second[k], block);
                squared_residual += residual * residual;
            }
            const Lanes value =
                wrapped(hinges(block) ? 2 * atan2(b, a) : a, block_of(table_.middle, block), 4 * pi, block);
            ambiguous_[block] = abs(value - block_of(table_.middle, block)) > block_of(table_.ambiguous_beyond, block);
            values_.block[block] = ambiguous_[block] ? value : clamped(value, block);
            fourth_.block[block] = b;
            const Lanes excess = value - values_.block[block];
            valid &= squared_residual + excess * excess <= rounding * rounding * squared_size;
        }
        return !any(~valid);
    }

    void write(std::byte* pose) const {
        for (int block = 0; block < Blocks; ++block) {
            const SinCos half = sin_cos(values_.block[block] / 2);
            const Lanes a = hinges(block) ? half.cosine : values_.block[block];
            const Lanes b = hinges(block) ? half.sine : fourth_.block[block];
            Lanes numbers[4];
            for (int k = 0; k < 4; ++k) {
                numbers[k] = block_of(table_.zero[k], block) + a * block_of(table_.first[k], block) +
                             b * block_of(table_.second[k], block);
            }
            transpose(numbers);
            for (int lane = 0; lane < lane_count && lane_count * block + lane < table_.count; ++lane) {
                store(pose + table_.byte[lane_count * block + lane], numbers[lane]);
            }
        }
    }

    /// Forward kinematics and the errors. Returns whether they are within the tolerances.
    bool update() {
        double cosines[lane_count * Blocks];
        double sines[lane_count * Blocks];
        double slides[lane_count * Blocks];
        for (int block = 0; block < Blocks; ++block) {
            const Lanes value = values_.block[block];
            const SinCos circle = sin_cos(value * block_of(table_.turn_rate, block) + block_of(table_.turn, block));
            store(cosines + lane_count * block, circle.cosine);
            store(sines + lane_count * block, circle.sine);
            store(slides + lane_count * block, value * block_of(table_.slide_rate, block));
        }
        Lanes x = load(table_.base[0]);
        Lanes y = load(table_.base[1]);
        Lanes z = load(table_.base[2]);
        Lanes position{};
#pragma GCC unroll 16
        for (int joint = 0; joint < lane_count * Blocks; ++joint) {
            if (joint < table_.count) {
                const Lanes shift =
                    z * table_.shift[2][joint] + x * table_.shift[0][joint] + y * table_.shift[1][joint];
                const Lanes tilted_y = y * table_.tilt_cosine[joint] + z * table_.tilt_sine[joint];
                z = z * table_.tilt_cosine[joint] - y * table_.tilt_sine[joint];
                y = tilted_y * cosines[joint] - x * sines[joint];
                x = tilted_y * sines[joint] + x * cosines[joint];
                position += shift + z * slides[joint];
            }
            axes_[joint] = z;
            pivots_[joint] = position;
        }
        tip_ = position + z * table_.tip[2] + x * table_.tip[0] + y * table_.tip[1];
        return measure_errors(x, y, z);
    }

    bool measure_errors(Lanes x, Lanes y, Lanes z) {
        const Lanes to_x = load(task_.axes[0]);
        const Lanes to_y = load(task_.axes[1]);
        const Lanes to_z = load(task_.axes[2]);
        position_error_ = (load(task_.position) - tip_) * task_.position_weight;
        // Half the sum of the axes' cross products is the rotation error's axis times the sine of its angle.
        rotation_error_ =
            yzx((x * yzx(to_x) - yzx(x) * to_x) + (y * yzx(to_y) - yzx(y) * to_y) + (z * yzx(to_z) - yzx(z) * to_z)) *
            (task_.angle_weight > 0 ? 0.5 : 0);
        const Lanes totals = sums(position_error_ * position_error_, rotation_error_ * rotation_error_,
                                  x * to_x + y * to_y + z * to_z, Lanes{});
        squared_distance_ = totals[0];
        squared_sine_ = totals[1];
        const double cosine = (totals[2] - 1) / 2;
        const double squared_weight = task_.angle_weight * task_.angle_weight;
        if (cosine > small_angle_cosine || squared_weight == 0) {
            rotation_error_ *= task_.angle_weight;
            squared_error_ = squared_distance_ + squared_weight * squared_sine_;
            return squared_distance_ <= task_.position_tolerance * task_.position_tolerance &&
                   squared_sine_ <= task_.sine_tolerance * task_.sine_tolerance;
        }
        // For large angles use the chord, which unlike the sine keeps growing up to half a turn.
        constexpr double rounding = 1e-12;
        rotation_error_ *= task_.angle_weight / __builtin_sqrt((1 + cosine) / 2 + rounding);
        squared_error_ = squared_distance_ + squared_weight * (2 - 2 * cosine);
        return false;
    }

    void update_jacobian() {
        for (int block = 0; block < Blocks; ++block) {
            Lanes axis[4];
            Lanes arm[4];
            for (int lane = 0; lane < lane_count; ++lane) {
                axis[lane] = axes_[lane_count * block + lane];
                arm[lane] = tip_ - pivots_[lane_count * block + lane];
            }
            transpose(axis);
            transpose(arm);
            const Lanes step_scale = block_of(table_.step_scale, block);
            const Lanes turning = step_scale * block_of(table_.turn_rate, block);
            const Lanes swinging = turning * task_.position_weight;
            const Lanes sliding = step_scale * block_of(table_.slide_rate, block) * task_.position_weight;
            for (int k = 0; k < 3; ++k) {
                const Lanes swing = axis[(k + 1) % 3] * arm[(k + 2) % 3] - axis[(k + 2) % 3] * arm[(k + 1) % 3];
                jacobian_[k][block] = swing * swinging + axis[k] * sliding;
                jacobian_[k + 3][block] = axis[k] * (turning * task_.angle_weight);
            }
        }
    }

    /// J^T (J J^T + damping I)^-1 errors, in units of `step_scale`.
    [[nodiscard]] Values damped_step(double damping) const {
        Lanes products[24];
        products[21] = products[22] = products[23] = Lanes{};
#pragma GCC unroll 6
        for (int row = 0; row < equations; ++row) {
#pragma GCC unroll 6
            for (int column = 0; column <= row; ++column) {
                Lanes product = row == column ? broadcast(damping / lane_count) : Lanes{};
                for (int block = 0; block < Blocks; ++block) {
                    product += jacobian_[row][block] * jacobian_[column][block];
                }
                products[row * (row + 1) / 2 + column] = product;
            }
        }
        double gram[24];
#pragma GCC unroll 6
        for (int cell = 0; cell < 24; cell += lane_count) {
            store(gram + cell, sums(products[cell], products[cell + 1], products[cell + 2], products[cell + 3]));
        }
        double forces[equations]{position_error_[0], position_error_[1], position_error_[2],
                                 rotation_error_[0], rotation_error_[1], rotation_error_[2]};
        solve_symmetric(gram, forces);
        Values step{};
        for (int block = 0; block < Blocks; ++block) {
#pragma GCC unroll 6
            for (int row = equations - 1; row >= 0; --row) {
                step.block[block] += jacobian_[row][block] * forces[row];
            }
        }
        return step;
    }

    /// A joint that would pass its limit is clamped there, and the step is solved again for the others. In a search, a
    /// hinge may instead wrap round to the other end of its range.
    void step(double damping_factor) {
        const double damping = damping_factor * squared_error_ + min_damping * table_.length * table_.length;
        ++iterations_;
        update_jacobian();
        for (int round = 0;; ++round) {
            const Values steps = damped_step(damping);
            Values next;
            Mask stopped[Blocks];
            Mask any_stopped{};
            for (int block = 0; block < Blocks; ++block) {
                Lanes wanted = values_.block[block] + steps.block[block] * block_of(table_.step_scale, block);
                if (task_.is_search) {
                    wanted = wrapped(wanted, block_of(table_.middle, block), 2 * pi, block);
                } else if (any(ambiguous_[block])) { // Choose the end from which this step leads inward.
                    wanted =
                        ambiguous_[block] ? wrapped(wanted, block_of(table_.middle, block), 4 * pi, block) : wanted;
                }
                next.block[block] = clamped(wanted, block);
                stopped[block] = next.block[block] != wanted;
                if (task_.is_search) { // Solve again only for joints that were already at a limit: it is quicker.
                    stopped[block] &= next.block[block] == values_.block[block];
                }
                any_stopped |= stopped[block];
            }
            if (!any(any_stopped) || round == (task_.is_search ? 1 : 3)) {
                values_ = next;
                return;
            }
            clamp_joints(stopped, next);
        }
    }

    void clamp_joints(const Mask (&stopped)[Blocks], const Values& next) {
        Lanes done[equations]{};
        for (int block = 0; block < Blocks; ++block) {
            const Lanes travel = wrapped(next.block[block] - values_.block[block], Lanes{}, 2 * pi, block);
            const Lanes scaled_travel = hinges(block) ? travel : travel * (1 / table_.length);
            values_.block[block] = stopped[block] ? next.block[block] : values_.block[block];
            for (int row = 0; row < equations; ++row) {
                done[row] += stopped[block] ? jacobian_[row][block] * scaled_travel : Lanes{};
                jacobian_[row][block] = stopped[block] ? Lanes{} : jacobian_[row][block];
            }
        }
        position_error_ -= sums(done[0], done[1], done[2], Lanes{});
        rotation_error_ -= sums(done[3], done[4], done[5], Lanes{});
    }

    /// Gives up when progress is slow. A step may raise the error, though never above its initial value: that crosses
    /// the curved valleys near a singularity much faster than strict descent.
    bool follow() {
        constexpr double min_damping_factor = 0.05;
        constexpr int max_slow_steps = 20;
        double damping_factor = min_damping_factor;
        bool reached = update();
        const double initial_error = squared_error_;
        for (int slow_steps = 0; !reached && slow_steps < max_slow_steps && iterations_ < task_.budget;) {
            const Values before = values_;
            const double squared_error = squared_error_;
            step(damping_factor);
            reached = update();
            slow_steps += squared_error_ < slow_ratio * squared_error ? 0 : 1;
            if (!reached && !(squared_error_ < initial_error)) {
                values_ = before;
                update();
                damping_factor *= 8;
            } else if (damping_factor > min_damping_factor) {
                damping_factor /= 2;
            }
        }
        return reached;
    }

    bool search() {
        const Values start = values_;
        Values best = start;
        bool reached = update();
        double min_squared_error = squared_error_;
        while (!reached) {
            for (int slow_steps = 0; !reached && slow_steps < search_slow_steps && iterations_ < task_.budget;) {
                const double before = squared_error_;
                step(search_damping_factor);
                reached = update();
                slow_steps += squared_error_ < slow_ratio * before ? 0 : 1;
                if (reached || squared_error_ < min_squared_error) { // The next step may overshoot.
                    min_squared_error = squared_error_;
                    best = values_;
                }
            }
            if (reached || iterations_ >= task_.budget) {
                break;
            }
            randomise();
            reached = update();
            best = reached ? values_ : best;
        }
        for (int block = 0; block < Blocks; ++block) {
            const Lanes nearest = wrapped(best.block[block], start.block[block], 2 * pi, block);
            values_.block[block] = clamped(nearest, block) == nearest ? nearest : best.block[block];
        }
        return reached;
    }

    void randomise() {
        for (int block = 0; block < Blocks; ++block) {
            Lanes fraction{};
            for (int lane = 0; lane < lane_count; ++lane) {
                fraction[lane] = next_fraction(random_);
            }
            values_.block[block] =
                clamped(block_of(table_.middle, block) + fraction * block_of(table_.spread, block), block);
        }
    }

    const ChainTable& table_;
    const ChainTask& task_;
    Values values_;
    Values fourth_; ///< For sliders, the fourth double of ChainTable::byte.
    Mask ambiguous_[Blocks];
    Lanes axes_[lane_count * Blocks];
    Lanes pivots_[lane_count * Blocks];
    Lanes jacobian_[equations][Blocks];
    Lanes tip_;
    Lanes position_error_; ///< The weighted errors.
    Lanes rotation_error_;
    double squared_distance_ = 0;
    double squared_sine_ = 0;
    double squared_error_ = 0;
    int iterations_ = 0;
    unsigned long long random_ = 1;
};

} // namespace

ChainResult solve_chain(const ChainTable& table, const ChainTask& task, std::byte* pose) {
    static_assert(max_chain_joints == 4 * lane_count);
    if (table.count <= 2 * lane_count) {
        return ChainSolve<2>(table, task).run(pose);
    }
    return table.count <= 3 * lane_count ? ChainSolve<3>(table, task).run(pose) : ChainSolve<4>(table, task).run(pose);
}

} // namespace marionette::ik::MARIONETTE_BUILD
