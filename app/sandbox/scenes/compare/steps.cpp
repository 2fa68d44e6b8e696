#include "app/sandbox/scenes/compare/steps.hpp"

#include "ik/solvers/fabrik_textbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::compare {
namespace {

using Ink = Stroke::Ink;

std::string degrees(double radians) {
    const double value = glm::degrees(radians);
    return fmt::format("{:.{}f}°", value, value < 9.95 ? 1 : 0);
}

std::string millimetres(double metres) {
    const double value = 1e3 * metres;
    return fmt::format("{:.{}f} mm", value, value < 0.995 ? 2 : value < 9.95 ? 1 : 0);
}

/// What a joint did about the angle `wanted`, between its lines to the tip and to the target.
std::string describe_turn(double turn, double wanted) {
    if (degrees(turn) != degrees(wanted)) {
        return fmt::format("turned {} of the {} between tip and target", degrees(turn), degrees(wanted));
    }
    return degrees(turn) == degrees(0) ? "already has tip and target in line"
                                       : fmt::format("turned the whole {} between tip and target", degrees(turn));
}

double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// Marks the angle at `corner` between two directions.
void add_arc(Step& step, const Vec3& corner, const Vec3& from, const Vec3& to) {
    constexpr double largest_radius_m = 0.05;
    constexpr double piece_rad = 0.2;
    const double radius = std::min({largest_radius_m, 0.6 * glm::length(from), 0.6 * glm::length(to)});
    if (radius == 0) {
        return;
    }
    const double angle = angle_between(from, to);
    const Vec3 axis = glm::axis(shortest_arc(from, to));
    const int pieces = static_cast<int>(std::ceil(angle / piece_rad));
    const auto at = [&](int piece) {
        return corner + glm::angleAxis(angle * piece / pieces, axis) * glm::normalize(from) * radius;
    };
    for (int piece = 0; piece < pieces; ++piece) {
        step.strokes.push_back({at(piece), at(piece + 1), Ink::change});
    }
}

/// Builds the steps one after another. Each starts as the one before it ended.
class Narrator {
public:
    explicit Narrator(const Iteration& iteration)
        : iteration_(iteration), target_(iteration.target), joints_(iteration.chain.size() - 1),
          before_(frames_of(iteration.chain, iteration.before)), after_(frames_of(iteration.chain, iteration.after)) {}

    std::vector<Step> tell() {
        if (stands_still()) {
            tell_standstill();
        } else if (iteration_.solver == SolverKind::analytic) {
            tell_triangle();
        } else if (!is_textbook() && is_in_line(before_, target_)) {
            tell_escape();
        } else if (iteration_.solver == SolverKind::jacobian) {
            tell_columns();
        } else if (const std::vector<Vec3> dragged = first_pass(); !dragged.empty()) {
            tell_passes(dragged);
        } else {
            tell_sweep();
        }
        steps_.back().pose = iteration_.after;
        steps_.back().frames = after_;
        steps_.back().ends_iteration = true;
        return std::move(steps_);
    }

private:
    [[nodiscard]] const Frames& frames() const { return steps_.empty() ? before_ : steps_.back().frames; }
    [[nodiscard]] std::string miss(const Frames& frames) const {
        return millimetres(glm::distance(frames.back().position, target_));
    }
    [[nodiscard]] double turn_of(int joint) const {
        return marionette::angle_between(iteration_.before[joint].orientation, iteration_.after[joint].orientation);
    }

    [[nodiscard]] bool is_textbook() const {
        return iteration_.solver == SolverKind::ccd_textbook || iteration_.solver == SolverKind::fabrik_textbook;
    }
    [[nodiscard]] bool stands_still() const {
        constexpr double rounding_m = 1e-9;
        return std::ranges::equal(before_, after_, [](const Transform& a, const Transform& b) {
            return glm::distance(a.position, b.position) < rounding_m;
        });
    }

    Step& add_step(int joint) {
        return steps_.emplace_back(Step{steps_.empty() ? iteration_.before : steps_.back().pose, frames(), joint});
    }

    /// Gives one joint the rotation that it has after the iteration, and leaves an outline of what that moved.
    Step& add_turn(int joint) {
        Step& step = add_step(joint);
        step.strokes = outline_of({step.frames.begin() + joint, step.frames.end()});
        step.pose[joint] = iteration_.after[joint];
        step.frames = frames_of(iteration_.chain, step.pose);
        return step;
    }

    void tell_standstill() {
        constexpr double arrived_m = 1e-4;
        add_step(no_joint).sentence =
            glm::distance(after_.back().position, target_) < arrived_m
                ? "The tip is on the target, so there is nothing to do."
                : fmt::format("Nothing moved, with {} to go: {}.", miss(after_),
                              glm::length(target_) > chain_length ? "the target is out of reach"
                              : iteration_.solver != SolverKind::analytic && is_in_line(after_, target_)
                                  ? "chain and target are in line, a singularity"
                                  : "this solver can get no nearer");
    }

    void tell_escape() {
        Step& step = add_step(no_joint);
        step.strokes = outline_of(before_);
        step.sentence =
            fmt::format("Chain and target were in line, a singularity, so it was bent; {} to go.", miss(after_));
    }

    /// CCD turns each joint once in a sweep, so applying its rotations in its order gives the poses that it went
    /// through.
    void tell_sweep() {
        const bool textbook = iteration_.solver == SolverKind::ccd_textbook;
        for (int count = 0; count < joints_; ++count) {
            const int joint = textbook ? joints_ - 1 - count : count;
            const Vec3 pivot = frames()[joint].position;
            const Vec3 to_tip = frames().back().position - pivot;
            Step& step = add_turn(joint);
            step.strokes.push_back({pivot, pivot + to_tip, Ink::present, true});
            step.strokes.push_back({pivot, target_, Ink::wanted, true});
            add_arc(step, pivot, to_tip, step.frames.back().position - pivot);
            step.sentence = fmt::format(
                "{} {} {}; {} to go.", iteration_.solver == SolverKind::fabrik ? "Stalled, so by CCD joint" : "Joint",
                joint + 1, describe_turn(turn_of(joint), angle_between(to_tip, target_ - pivot)), miss(step.frames));
        }
    }

    [[nodiscard]] bool skips_first_pass() const {
        return iteration_.solver == SolverKind::fabrik_textbook && glm::length(target_) > chain_length;
    }

    /// Where FABRIK's first pass put the pivots and the tip. Empty if the iteration was not FABRIK's, as when ours
    /// stalls and hands over to CCD.
    [[nodiscard]] std::vector<Vec3> first_pass() const {
        if (iteration_.solver != SolverKind::fabrik && iteration_.solver != SolverKind::fabrik_textbook) {
            return {};
        }
        std::vector<Vec3> points(before_.size(), target_);
        if (!skips_first_pass()) {
            std::ranges::transform(before_, points.begin(), &Transform::position);
            ik::drag_to_target(points, target_);
        }
        constexpr double rounding_rad = 1e-6;
        for (int joint = 0; joint < joints_ && iteration_.solver == SolverKind::fabrik; ++joint) {
            const Vec3& pivot = after_[joint].position;
            if (angle_between(after_[joint + 1].position - pivot, points[joint + 1] - pivot) > rounding_rad) {
                return {};
            }
        }
        return points;
    }

    void tell_passes(const std::vector<Vec3>& dragged) {
        for (int bone = joints_ - 1; bone >= 0 && !skips_first_pass(); --bone) {
            Step& step = add_step(bone);
            const Vec3 old_start = before_[bone].position;
            const Quat turn = shortest_arc(before_[bone + 1].position - old_start, dragged[bone + 1] - dragged[bone]);
            step.frames[bone] = {dragged[bone], turn * before_[bone].orientation};
            step.frames.back().position = target_;
            step.strokes = outline_of(before_);
            step.strokes.push_back({old_start, dragged[bone + 1], Ink::wanted});
            step.strokes.push_back({before_[bone + 1].position, dragged[bone + 1], Ink::change, true});
            step.sentence = bone == 0
                                ? fmt::format("Inward pass: bone 1 followed, which pulled the root {} off its base.",
                                              millimetres(glm::length(dragged[0])))
                                : fmt::format("Inward pass: bone {} was dragged by its far end onto {}.", bone + 1,
                                              bone == joints_ - 1 ? "the target" : fmt::format("bone {}", bone + 2));
        }
        const Frames after_first_pass = frames();
        for (int bone = 0; bone < joints_; ++bone) {
            Step& step = add_step(bone);
            step.frames[bone] = after_[bone];
            step.strokes = outline_of(after_first_pass);
            step.strokes.push_back({after_[bone].position, dragged[bone + 1], Ink::wanted});
            step.strokes.push_back({after_first_pass[bone].position, after_[bone].position, Ink::change, true});
            if (skips_first_pass()) {
                step.sentence = fmt::format("The target is out of reach, so bone {} points straight at it.", bone + 1);
            } else if (bone == joints_ - 1) {
                step.sentence = fmt::format("Outward pass: bone {} followed, and pulled the tip {} off the target.",
                                            bone + 1, miss(after_));
            } else {
                step.sentence = fmt::format("Outward pass: bone {} was dragged by its near end onto {}.", bone + 1,
                                            bone == 0 ? "the base" : fmt::format("bone {}", bone));
            }
        }
    }

    struct Column {
        Vec3 tip_motion{0}; ///< For each radian.
        double turn = 0;    ///< What the solver chose, in radians.
    };

    /// A ball has a column for each of three axes. The one drawn is for the axis that the solver turned it about, which
    /// in a plane is the only one that matters. As on a blackboard, anticlockwise is positive.
    [[nodiscard]] Column column_of(int joint) const {
        const Quat turn = glm::conjugate(iteration_.before[joint].orientation) * iteration_.after[joint].orientation;
        const Vec3 axis = before_[joint].orientation * glm::axis(turn.w < 0 ? -turn : turn);
        const double sign = axis.z < 0 ? -1 : 1;
        return {glm::cross(sign * axis, before_.back().position - before_[joint].position), sign * turn_of(joint)};
    }

    void tell_columns() {
        constexpr double shown_rad = glm::radians(20.0);
        const Vec3 tip = before_.back().position;
        for (int joint = 0; joint < joints_; ++joint) {
            Step& step = add_step(joint);
            for (int earlier = 0; earlier < joint; ++earlier) {
                step.strokes.push_back({tip, tip + column_of(earlier).tip_motion * shown_rad, Ink::faint, true});
            }
            step.strokes.push_back({before_[joint].position, tip, Ink::present});
            step.strokes.push_back({tip, target_, Ink::wanted, true});
            step.strokes.push_back({tip, tip + column_of(joint).tip_motion * shown_rad, Ink::change, true});
            step.sentence = fmt::format("Column {0}: each degree of joint {0} moves the tip {1} along the arrow.",
                                        joint + 1, millimetres(glm::radians(glm::length(column_of(joint).tip_motion))));
        }
        Step& step = add_step(no_joint);
        step.strokes = outline_of(before_);
        step.strokes.push_back({tip, target_, Ink::wanted, true});
        Vec3 sum = tip;
        for (int joint = 0; joint < joints_; ++joint) {
            step.strokes.push_back({sum, sum + column_of(joint).tip_motion * column_of(joint).turn, Ink::change, true});
            sum = step.strokes.back().to;
        }
        step.sentence =
            fmt::format("All turned at once, so that the arrows add up toward the target; {} to go.", miss(after_));
    }

    /// The elbow alone sets the tip's distance from the root, and the root alone its direction.
    void tell_triangle() {
        const int elbow = elbow_of(iteration_.chain);
        const Vec3 corner = after_[elbow].position;
        const Vec3 tip = after_.back().position;
        const std::string inner = degrees(angle_between(-corner, tip - corner));
        const auto add_triangle = [](Step& step, const Vec3& middle, const Vec3& end) {
            step.strokes.push_back({Vec3{0}, middle, Ink::present});
            step.strokes.push_back({middle, end, Ink::present});
            step.strokes.push_back({Vec3{0}, end, Ink::wanted});
            add_arc(step, middle, -middle, end - middle);
        };

        Step& measured = add_step(elbow);
        add_triangle(measured, corner, tip);
        constexpr double rounding_m = 1e-6;
        measured.sentence =
            glm::distance(tip, target_) < rounding_m
                ? fmt::format("Sides of {:.0f}, {:.0f} and {:.0f} mm: the law of cosines gives {} at the elbow.",
                              1e3 * glm::length(corner), 1e3 * glm::distance(corner, tip), 1e3 * glm::length(tip),
                              inner)
                : fmt::format("No triangle of these bones has a third side of {}; {} comes nearest.",
                              millimetres(glm::length(target_)), inner);

        Step& bent = add_turn(elbow);
        const Vec3 to_tip = bent.frames.back().position;
        add_triangle(bent, bent.frames[elbow].position, to_tip);
        bent.sentence = fmt::format("The elbow bent to {}, which puts the tip {} from the root.", inner,
                                    millimetres(glm::length(to_tip)));

        Step& aimed = add_turn(0);
        aimed.strokes.push_back({Vec3{0}, to_tip, Ink::present, true});
        aimed.strokes.push_back({Vec3{0}, target_, Ink::wanted, true});
        add_arc(aimed, Vec3{0}, to_tip, target_);
        aimed.sentence = fmt::format("The root turned {}, to aim the triangle at the target; {} to go.",
                                     degrees(turn_of(0)), miss(after_));
    }

    const Iteration& iteration_;
    Vec3 target_;
    int joints_;
    Frames before_;
    Frames after_;
    std::vector<Step> steps_;
};

} // namespace

std::vector<Step> steps_of(const Iteration& iteration) {
    return Narrator(iteration).tell();
}

std::vector<Stroke> outline_of(const Frames& frames) {
    std::vector<Stroke> strokes;
    for (std::size_t joint = 1; joint < frames.size(); ++joint) {
        strokes.push_back({frames[joint - 1].position, frames[joint].position});
    }
    return strokes;
}

} // namespace marionette::sandbox::compare
