#include "ik/solvers/analytic.hpp"

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/swivel.hpp"

#include <marionette/two_bone.hpp>

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double negligible = 1e-12; // In chain lengths.
constexpr double straight_rad = 1e-4;

/// Views a linkage as a shoulder, an optional elbow and an optional wrist. Each is the index of its first link.
class Arm {
public:
    explicit Arm(Linkage& linkage)
        : linkage_(linkage), effector_(linkage.effectors.front()), elbow_(linkage.joint_end(shoulder)),
          wrist_(elbow_ < linkage.size() ? linkage.joint_end(elbow_) : elbow_),
          target_(has_wrist() ? (effector_.target * inverse(effector_.offset)).position : effector_.target.position) {}

    /// A hinged elbow has two solutions for each distance; `flip_elbow` picks the one that is not preferred.
    void reach(bool flip_elbow) {
        if (elbow_ < linkage_.size()) {
            if (linkage_.is_single_hinge(elbow_)) {
                bend_hinge(flip_elbow);
            } else {
                aim();
                bend_ball();
            }
        }
        aim();
        if (const Swivel swivel = swivel_to_pole(linkage_, effector_);
            swivel.angle != 0 && !linkage_.is_single_hinge(shoulder)) {
            apply_swivel(linkage_, swivel, 1);
        }
        if (has_wrist()) {
            turn(wrist_, effector_.target.orientation * glm::conjugate(effector_.current.orientation));
        }
    }

    /// Whether no limit can interfere, so that even a miss is the closest pose. Position outranks orientation.
    [[nodiscard]] bool is_unconstrained() const {
        return is_free_ball(shoulder) &&
               (elbow_ == linkage_.size() || is_free_ball(elbow_) || linkage_.is_single_hinge(elbow_)) &&
               (!has_wrist() || (is_free_ball(wrist_) && glm::length(effector_.offset.position) < negligible));
    }

private:
    static constexpr int shoulder = 0;

    [[nodiscard]] bool has_wrist() const { return wrist_ < linkage_.size(); }
    [[nodiscard]] bool is_free_ball(int link) const {
        return linkage_.links[link].motion == Motion::ball && linkage_.links[link].cone == nullptr;
    }
    [[nodiscard]] Vec3 pivot(int link) const { return linkage_.frames[link].position; }
    [[nodiscard]] Vec3 tip() const { return has_wrist() ? pivot(wrist_) : effector_.current.position; }

    void turn(int link, const Quat& rotation) {
        linkage_.rotate_joint(link, rotation);
        linkage_.update_all();
    }

    void aim() {
        const Vec3 from = tip() - pivot(shoulder);
        const Vec3 to = target_ - pivot(shoulder);
        if (glm::length(from) < negligible || glm::length(to) < negligible) {
            return;
        }
        const Vec3 axis = linkage_.axis_of(shoulder);
        turn(shoulder, linkage_.is_single_hinge(shoulder) ? glm::angleAxis(angle_about(axis, from, to), axis)
                                                          : shortest_arc(from, to));
    }

    void bend_ball() {
        const Limb now{pivot(shoulder), pivot(elbow_), tip()};
        const Vec3 upper = now.middle - now.root;
        const Vec3 lower = now.tip - now.middle;
        // A bent elbow keeps its plane here; `reach` then swivels that plane to the pole vector.
        const bool straight =
            glm::length(glm::cross(upper, lower)) <= straight_rad * glm::length(upper) * glm::length(lower);
        const Limb solved = solve_two_bone(now, {target_, straight ? effector_.pole : Vec3{0}}).limb;
        turn(shoulder, shortest_arc(upper, solved.middle - solved.root));
        turn(elbow_, shortest_arc(tip() - pivot(elbow_), solved.tip - solved.middle));
    }

    /// The law of cosines in the hinge's plane, so the axis need not be perpendicular to the bones.
    void bend_hinge(bool flip_elbow) {
        const Vec3 axis = linkage_.axis_of(elbow_);
        const Vec3 upper = pivot(elbow_) - pivot(shoulder);
        const Vec3 lower = tip() - pivot(elbow_);
        const Vec3 to_target = target_ - pivot(shoulder);
        const double flat_upper = glm::length(across(upper, axis));
        const double flat_lower = glm::length(across(lower, axis));
        if (flat_upper < negligible || flat_lower < negligible) {
            return;
        }
        const double along_axis = glm::dot(upper + lower, axis);
        const double flat_squared = glm::dot(to_target, to_target) - along_axis * along_axis;
        const double cosine =
            (flat_squared - flat_upper * flat_upper - flat_lower * flat_lower) / (2 * flat_upper * flat_lower);
        const double bend = std::acos(std::clamp(cosine, -1.0, 1.0));

        const double value = linkage_.states[elbow_].value;
        const double bend_now = angle_about(axis, upper, lower);
        double direction = std::abs(std::sin(bend_now)) > straight_rad
                               ? std::copysign(1.0, bend_now)
                               : linkage_.open_direction(elbow_) * std::cos(bend_now);
        if (const double side = glm::dot(glm::cross(to_target, axis), effector_.pole);
            linkage_.is_single_hinge(shoulder) && std::abs(side) > negligible * glm::length(effector_.pole)) {
            direction = side;
        }
        const auto value_for = [&](double sign) {
            return nearest_angle(linkage_.links[elbow_].range, value - bend_now + std::copysign(bend, sign), value);
        };
        const auto miss = [&](double sign) { return std::abs(std::cos(value_for(sign) - value + bend_now) - cosine); };
        constexpr double rounding = 1e-9;
        const bool flip = (miss(-direction) < miss(direction) - rounding) != flip_elbow;
        linkage_.set_value(elbow_, value_for(flip ? -direction : direction));
        linkage_.update_all();
    }

    Linkage& linkage_;
    const Effector& effector_;
    int elbow_;
    int wrist_;
    Vec3 target_; ///< For the end of the second bone.
};

} // namespace

std::string_view Analytic::why_unsupported() const {
    if (linkage_.links.empty()) {
        return {};
    }
    if (!linkage_.preferred.empty()) {
        return "the analytic solver takes a pole, not a preferred pose";
    }
    if (linkage_.effectors.size() > 1) {
        return "the analytic solver takes one effector at a time";
    }
    if (linkage_.has_slider()) {
        return "the analytic solver cannot move a slider or a free joint";
    }
    if (linkage_.has_coupled_links()) {
        return "the analytic solver cannot move two joints of which one mimics the other";
    }
    const Effector& effector = linkage_.effectors.front();
    if (effector.orientation_weight > 0) {
        return effector.position_weight > 0 && linkage_.depth == 3
                   ? ""
                   : "the analytic solver takes an orientation only with a position, on two bones and a wrist";
    }
    return linkage_.depth <= 2 ? "" : "the analytic solver moves two bones, and more joints lead to this effector";
}

SolveStats Analytic::solve(SolveMode mode, Budget budget, Descent& fallback) {
    if (linkage_.links.empty()) {
        return {};
    }
    Arm arm(linkage_);
    arm.reach(false);
    if (linkage_.reached() || linkage_.is_at_lower_bound() || arm.is_unconstrained()) {
        return {.iterations = 1};
    }
    if (mode == SolveMode::search) {
        linkage_.restore(linkage_.start);
        arm.reach(true);
        if (linkage_.reached()) {
            return {.iterations = 1};
        }
    }
    linkage_.restore(linkage_.start);
    SolveStats stats = fallback.solve(mode, budget.after(1));
    ++stats.iterations;
    return stats;
}

} // namespace marionette::ik
