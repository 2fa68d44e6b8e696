// Damped least squares on one short chain. Each block of four joints shares a SIMD vector.
#include "ik/solvers/vector/builds.hpp"
#include "ik/solvers/vector/lanes.hpp"

// Inlining everything speeds up only the AVX2 build, and triples the portable build's compile time.
#ifdef __AVX2__
#define MARIONETTE_FLATTEN [[gnu::flatten]]
#else
#define MARIONETTE_FLATTEN
#endif

namespace marionette::ik::MARIONETTE_BUILD {
namespace {

constexpr int equations = 6; // Three of position, then three of orientation.

Lanes rolled(Lanes xyz) {
    return __builtin_shufflevector(xyz, xyz, 1, 2, 0, 3);
}

/// Solves A x = b in place by L D L^T, where `a` is the lower triangle, row after row.
void solve_symmetric(double* a, double (&x)[equations]) {
    const auto at = [a](int row, int column) -> double& { return a[row * (row + 1) / 2 + column]; };
    double lower[equations][equations];
#pragma GCC unroll 6
    for (int pivot = 0; pivot < equations; ++pivot) {
        const double inverse = 1 / at(pivot, pivot);
#pragma GCC unroll 6
        for (int row = pivot + 1; row < equations; ++row) {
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
    for (int row = equations - 1; row > 0; --row) {
#pragma GCC unroll 6
        for (int column = 0; column < row; ++column) {
            x[column] -= lower[row][column] * x[row];
        }
    }
}

template <int Blocks>
class ChainSolve {
public:
    ChainSolve(const ChainTable& table, const ChainTask& task) : table_(table), task_(task) {}

    MARIONETTE_FLATTEN ChainResult run(std::byte* pose) {
        if (!read(pose)) {
            return {ChainOutcome::unreadable, 0, 0, 0};
        }
        const bool reached = task_.searches ? search() : follow();
        if (iterations_ > 0 && (reached || task_.searches)) {
            write(pose);
        }
        return {reached ? ChainOutcome::reached : ChainOutcome::missed, iterations_, __builtin_sqrt(squared_miss_),
                __builtin_sqrt(squared_sine_)};
    }

private:
    struct Values {
        Lanes block[Blocks];
    };

    static Lanes part(const double* numbers, int block) { return load(numbers + lane_count * block); }
    [[nodiscard]] Mask hinges(int block) const { return part(table_.turn_rate, block) > 0; }
    [[nodiscard]] Lanes clamped(Lanes values, int block) const {
        return min(max(values, part(table_.min, block)), part(table_.max, block));
    }
    /// For hinges, the same angle within half a period of `near`.
    [[nodiscard]] Lanes wrapped(Lanes values, Lanes near, double period, int block) const {
        return values + round((near - values) * (1 / period)) * (period * part(table_.turn_rate, block));
    }

    bool read(const std::byte* pose) {
        constexpr double rounding = 1e-13;
        Mask fine = ~Mask{};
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
                    k < 3 ? numbers[k] * numbers[k] : numbers[k] * numbers[k] * part(table_.turn_rate, block);
                numbers[k] -= part(table_.zero[k], block);
                a += numbers[k] * part(table_.first[k], block);
                b += numbers[k] * part(table_.second[k], block);
            }
            Lanes squared_stray{};
            for (int k = 0; k < 4; ++k) {
                const Lanes stray = numbers[k] - a * part(table_.first[k], block) - b * part(table_.second[k], block);
                squared_stray += stray * stray;
            }
            const Lanes value =
                wrapped(hinges(block) ? 2 * angle_of(b, a) : a, part(table_.middle, block), 4 * pi, block);
            at_seam_[block] = abs(value - part(table_.middle, block)) > part(table_.seam, block);
            values_.block[block] = at_seam_[block] ? value : clamped(value, block);
            kept_.block[block] = b;
            const Lanes beyond = value - values_.block[block];
            fine &= squared_stray + beyond * beyond <= rounding * rounding * squared_size;
        }
        return !any(~fine);
    }

    void write(std::byte* pose) const {
        for (int block = 0; block < Blocks; ++block) {
            const Circle half = circle_at(values_.block[block] / 2);
            const Lanes a = hinges(block) ? half.cosine : values_.block[block];
            const Lanes b = hinges(block) ? half.sine : kept_.block[block];
            Lanes numbers[4];
            for (int k = 0; k < 4; ++k) {
                numbers[k] =
                    part(table_.zero[k], block) + a * part(table_.first[k], block) + b * part(table_.second[k], block);
            }
            transpose(numbers);
            for (int lane = 0; lane < lane_count && lane_count * block + lane < table_.count; ++lane) {
                store(pose + table_.byte[lane_count * block + lane], numbers[lane]);
            }
        }
    }

    /// Forward kinematics and the errors. Returns whether they are within the tolerances.
    bool place() {
        double cosines[lane_count * Blocks];
        double sines[lane_count * Blocks];
        double slides[lane_count * Blocks];
        for (int block = 0; block < Blocks; ++block) {
            const Lanes value = values_.block[block];
            const Circle circle = circle_at(value * part(table_.turn_rate, block) + part(table_.turn, block));
            store(cosines + lane_count * block, circle.cosine);
            store(sines + lane_count * block, circle.sine);
            store(slides + lane_count * block, value * part(table_.slide_rate, block));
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
        return measure(x, y, z);
    }

    bool measure(Lanes x, Lanes y, Lanes z) {
        const Lanes to_x = load(task_.axes[0]);
        const Lanes to_y = load(task_.axes[1]);
        const Lanes to_z = load(task_.axes[2]);
        miss_ = (load(task_.position) - tip_) * task_.position_weight;
        // Half the sum of the axes' cross products is the axis of the turn that is left, times its sine.
        turn_ = rolled((x * rolled(to_x) - rolled(x) * to_x) + (y * rolled(to_y) - rolled(y) * to_y) +
                       (z * rolled(to_z) - rolled(z) * to_z)) *
                (task_.angle_weight > 0 ? 0.5 : 0);
        const Lanes totals = sums(miss_ * miss_, turn_ * turn_, x * to_x + y * to_y + z * to_z, Lanes{});
        squared_miss_ = totals[0];
        squared_sine_ = totals[1];
        const double cosine = (totals[2] - 1) / 2;
        const double squared_weight = task_.angle_weight * task_.angle_weight;
        constexpr double small_angle_cosine = 0.98;
        if (cosine > small_angle_cosine || squared_weight == 0) {
            turn_ *= task_.angle_weight;
            squared_error_ = squared_miss_ + squared_weight * squared_sine_;
            return squared_miss_ <= task_.position_tolerance * task_.position_tolerance &&
                   squared_sine_ <= task_.sine_tolerance * task_.sine_tolerance;
        }
        // The chord, which unlike the sine grows all the way to a half turn.
        constexpr double rounding = 1e-12;
        turn_ *= task_.angle_weight / __builtin_sqrt((1 + cosine) / 2 + rounding);
        squared_error_ = squared_miss_ + squared_weight * (2 - 2 * cosine);
        return false;
    }

    void take_jacobian() {
        for (int block = 0; block < Blocks; ++block) {
            Lanes axis[4];
            Lanes arm[4];
            for (int lane = 0; lane < lane_count; ++lane) {
                axis[lane] = axes_[lane_count * block + lane];
                arm[lane] = tip_ - pivots_[lane_count * block + lane];
            }
            transpose(axis);
            transpose(arm);
            const Lanes stride = part(table_.stride, block);
            const Lanes turning = stride * part(table_.turn_rate, block);
            const Lanes swinging = turning * task_.position_weight;
            const Lanes sliding = stride * part(table_.slide_rate, block) * task_.position_weight;
            for (int k = 0; k < 3; ++k) {
                const Lanes swing = axis[(k + 1) % 3] * arm[(k + 2) % 3] - axis[(k + 2) % 3] * arm[(k + 1) % 3];
                jacobian_[k][block] = swing * swinging + axis[k] * sliding;
                jacobian_[k + 3][block] = axis[k] * (turning * task_.angle_weight);
            }
        }
    }

    /// J^T (J J^T + damping I)^-1 errors, in strides.
    [[nodiscard]] Values damped_step(double damping) const {
        Lanes products[24];
        products[21] = products[22] = products[23] = Lanes{};
#pragma GCC unroll 6
        for (int row = 0; row < equations; ++row) {
#pragma GCC unroll 6
            for (int column = 0; column <= row; ++column) {
                Lanes product = row == column ? all(damping / lane_count) : Lanes{};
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
        double forces[equations]{miss_[0], miss_[1], miss_[2], turn_[0], turn_[1], turn_[2]};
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

    /// A joint that would pass its limit stops there, and the step is solved again for the others.
    /// In a search, a hinge may instead come in from the other end of its range.
    void step(double damping_share) {
        constexpr double least_damping = 1e-14; // Of the squared length.
        const double damping = damping_share * squared_error_ + least_damping * table_.length * table_.length;
        ++iterations_;
        take_jacobian();
        for (int round = 0;; ++round) {
            const Values steps = damped_step(damping);
            Values next;
            Mask stopped[Blocks];
            Mask any_stopped{};
            for (int block = 0; block < Blocks; ++block) {
                Lanes wanted = values_.block[block] + steps.block[block] * part(table_.stride, block);
                if (task_.searches) {
                    wanted = wrapped(wanted, part(table_.middle, block), 2 * pi, block);
                } else if (any(at_seam_[block])) { // It was at the end from which this step leads inward.
                    wanted = at_seam_[block] ? wrapped(wanted, part(table_.middle, block), 4 * pi, block) : wanted;
                }
                next.block[block] = clamped(wanted, block);
                stopped[block] = next.block[block] != wanted;
                if (task_.searches) { // Far from the answer, arriving at a limit is not worth a second solve.
                    stopped[block] &= next.block[block] == values_.block[block];
                }
                any_stopped |= stopped[block];
            }
            if (!any(any_stopped) || round == (task_.searches ? 1 : 3)) {
                values_ = next;
                return;
            }
            pin(stopped, next);
        }
    }

    void pin(const Mask (&stopped)[Blocks], const Values& next) {
        Lanes done[equations]{};
        for (int block = 0; block < Blocks; ++block) {
            const Lanes travel = wrapped(next.block[block] - values_.block[block], Lanes{}, 2 * pi, block);
            const Lanes strides = hinges(block) ? travel : travel * (1 / table_.length);
            values_.block[block] = stopped[block] ? next.block[block] : values_.block[block];
            for (int row = 0; row < equations; ++row) {
                done[row] += stopped[block] ? jacobian_[row][block] * strides : Lanes{};
                jacobian_[row][block] = stopped[block] ? Lanes{} : jacobian_[row][block];
            }
        }
        miss_ -= sums(done[0], done[1], done[2], Lanes{});
        turn_ -= sums(done[3], done[4], done[5], Lanes{});
    }

    /// Never above the error that it starts with, and gives up when slow. Below that a step may lose ground, which
    /// crosses the curved valleys near a singular pose far sooner.
    bool follow() {
        constexpr double least_damping_share = 0.05;
        constexpr int most_poor_steps = 20;
        double damping_share = least_damping_share;
        bool reached = place();
        const double ceiling = squared_error_;
        for (int poor_steps = 0; !reached && poor_steps < most_poor_steps && iterations_ < task_.budget;) {
            const Values before = values_;
            const double squared_error = squared_error_;
            step(damping_share);
            reached = place();
            poor_steps += squared_error_ < good_gain * squared_error ? 0 : 1;
            if (!reached && !(squared_error_ < ceiling)) {
                values_ = before;
                place();
                damping_share *= 8;
            } else if (damping_share > least_damping_share) {
                damping_share /= 2;
            }
        }
        return reached;
    }

    /// A fresh start is cheaper than patience, so an attempt ends after a few poor steps.
    bool search() {
        constexpr double damping_share = 0.03;
        constexpr int most_poor_steps = 3;
        const Values start = values_;
        Values best = start;
        bool reached = place();
        double least_squared_error = squared_error_;
        while (!reached) {
            for (int poor_steps = 0; !reached && poor_steps < most_poor_steps && iterations_ < task_.budget;) {
                const double before = squared_error_;
                step(damping_share);
                reached = place();
                poor_steps += squared_error_ < good_gain * before ? 0 : 1;
            }
            if (reached || squared_error_ < least_squared_error) {
                least_squared_error = squared_error_;
                best = values_;
            }
            if (reached || iterations_ >= task_.budget) {
                break;
            }
            scatter();
            reached = place();
            best = reached ? values_ : best;
        }
        for (int block = 0; block < Blocks; ++block) {
            const Lanes nearest = wrapped(best.block[block], start.block[block], 2 * pi, block);
            values_.block[block] = clamped(nearest, block) == nearest ? nearest : best.block[block];
        }
        return reached;
    }

    void scatter() {
        for (int block = 0; block < Blocks; ++block) {
            Lanes share{};
            for (int lane = 0; lane < lane_count; ++lane) {
                random_ = random_ * 6364136223846793005U + 1442695040888963407U; // Knuth's generator.
                share[lane] = static_cast<int>(random_ >> 33) * 0x1p-31 - 0.5;
            }
            values_.block[block] = clamped(part(table_.middle, block) + share * part(table_.spread, block), block);
        }
    }

    static constexpr double good_gain = 0.81; ///< A tenth off the error, in its square.

    const ChainTable& table_;
    const ChainTask& task_;
    Values values_;
    Values kept_;
    Mask at_seam_[Blocks];
    Lanes axes_[lane_count * Blocks];
    Lanes pivots_[lane_count * Blocks];
    Lanes jacobian_[equations][Blocks];
    Lanes tip_;
    Lanes miss_; ///< The weighted errors.
    Lanes turn_;
    double squared_miss_ = 0;
    double squared_sine_ = 0;
    double squared_error_ = 0;
    int iterations_ = 0;
    unsigned long long random_ = 1;
};

} // namespace

ChainResult solve_chain(const ChainTable& table, const ChainTask& task, std::byte* pose) {
    static_assert(most_chain_joints == 4 * lane_count);
    if (table.count <= 2 * lane_count) {
        return ChainSolve<2>(table, task).run(pose);
    }
    return table.count <= 3 * lane_count ? ChainSolve<3>(table, task).run(pose) : ChainSolve<4>(table, task).run(pose);
}

} // namespace marionette::ik::MARIONETTE_BUILD
