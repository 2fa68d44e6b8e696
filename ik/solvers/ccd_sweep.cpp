#include "ik/solvers/ccd_sweep.hpp"

#include "ik/skeleton/rotation.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace marionette::ik {
namespace {

/// Pairs of vectors that a turn should bring together. Turning by t about the unit vector a lowers their weighted
/// squared distances by 2 (S sin t + C cos t) plus a constant, where S = a . torque and C = trace(M) - a . M a with
/// M the sum of weight * to * from^T. So the best turn is atan2(S, C). (Welman's closed form for CCD.)
class Pull {
public:
    /// An orientation pulls as the three axes of its frame.
    Pull(std::span<const Effector> effectors, const Vec3& pivot, double least_lever) {
        for (const Effector& effector : effectors) {
            const Vec3 from = effector.placed.position - pivot;
            add(from, effector.target.position - pivot, effector.position_weight);
            lever_ += from * effector.position_weight;
            least_stiffness_ += effector.position_weight * least_lever * least_lever;
            if (effector.orientation_weight > 0) {
                const glm::dmat3 axes = glm::mat3_cast(effector.placed.orientation);
                const glm::dmat3 target_axes = glm::mat3_cast(effector.target.orientation);
                for (int column = 0; column < 3; ++column) {
                    add(axes[column], target_axes[column], effector.orientation_weight / 2);
                }
            }
        }
    }

    /// With little leverage a large turn gains little, so it is damped in favour of the other joints.
    [[nodiscard]] double best_angle(const Vec3& axis) const {
        const double sine = glm::dot(axis, torque_);
        const double cosine = moments_[0][0] + moments_[1][1] + moments_[2][2] - glm::dot(axis, moments_ * axis);
        const double stiffness = std::sqrt(sine * sine + cosine * cosine);
        if (stiffness < negligible) {
            return 0;
        }
        return std::atan2(sine, cosine) * std::min(1.0, stiffness / std::max(least_stiffness_, negligible));
    }

    /// A swing and a twist about the mean lever, taken apart because a twist meets far less resistance.
    [[nodiscard]] Quat best_turn(double share, bool may_twist) const {
        const double lever_length = glm::length(lever_);
        const Vec3 along = may_twist && lever_length > negligible ? lever_ / lever_length : Vec3{0};
        const Vec3 swing_torque = across(torque_, along);
        const double strength = glm::length(swing_torque);
        const Vec3 axis = strength > negligible ? swing_torque / strength : any_perpendicular(lever_);
        const Quat swing = glm::angleAxis(share * best_angle(axis), axis);
        return along == Vec3{0} ? swing : swing * glm::angleAxis(share * best_angle(along), along);
    }

private:
    static constexpr double negligible = 1e-15;

    void add(const Vec3& from, const Vec3& to, double weight) {
        torque_ += glm::cross(from, to) * weight;
        moments_ += glm::outerProduct(to * weight, from);
    }

    Vec3 torque_{0};
    Vec3 lever_{0};
    glm::dmat3 moments_{0};
    double least_stiffness_ = 0;
};

double best_shift(std::span<const Effector> effectors, const Vec3& axis) {
    double pull = 0;
    double stiffness = 0;
    for (const Effector& effector : effectors) {
        pull += effector.position_weight * glm::dot(axis, effector.target.position - effector.placed.position);
        stiffness += effector.position_weight * glm::dot(axis, axis);
    }
    return stiffness > 0 ? pull / stiffness : 0;
}

/// Tied links have no closed form, so this is a damped Gauss-Newton step in the leader's value.
double best_tied_step(Linkage& linkage, int leader) {
    linkage.place_all();
    double pull = 0;
    double stiffness = linkage.error() * linkage.error();
    for (int place = 0; place < static_cast<int>(linkage.effectors.size()); ++place) {
        const Effector& effector = linkage.effectors[place];
        Vec3 shift{0};
        Vec3 turn{0};
        for (int index = leader; index != no_link; index = linkage.links[index].next_tied) {
            const MovingLink& link = linkage.links[index];
            if (place < link.first_effector || place >= link.first_effector + link.effector_count) {
                continue;
            }
            const Vec3 axis = linkage.axis_of(index) * (link.tie.multiplier / linkage.links[leader].tie.multiplier);
            const bool slides = link.motion == Motion::slider;
            shift += slides ? axis : glm::cross(axis, effector.placed.position - linkage.frames[index].position);
            turn += slides ? Vec3{0} : axis;
        }
        pull += effector.position_weight * glm::dot(shift, effector.target.position - effector.placed.position) +
                effector.orientation_weight *
                    glm::dot(turn, chord_of(effector.target.orientation * glm::conjugate(effector.placed.orientation)));
        stiffness +=
            effector.position_weight * glm::dot(shift, shift) + effector.orientation_weight * glm::dot(turn, turn);
    }
    return stiffness > 0 ? pull / stiffness : 0;
}

} // namespace

void move_link(Linkage& linkage, int index, std::span<const Effector> effectors, double share, double caution) {
    constexpr double least_lever_share = 0.3; // Of the link's span.
    const MovingLink& link = linkage.links[index];
    const double value = linkage.states[index].value;
    if (linkage.is_tied(index)) {
        if (link.leader == index) {
            linkage.set_value(index, value + share * best_tied_step(linkage, index));
        }
        return;
    }
    if (link.motion == Motion::slider) {
        linkage.set_value(index, value + share * best_shift(effectors, linkage.axis_of(index)));
        return;
    }
    const Pull pull(effectors, linkage.frames[index].position, caution * least_lever_share * link.span);
    if (link.motion == Motion::hinge) {
        linkage.set_value(index, value + share * pull.best_angle(linkage.axis_of(index)));
    } else {
        const bool may_twist = effectors.size() > 1 || effectors.front().orientation_weight > 0;
        linkage.turn_joint(index, pull.best_turn(share, may_twist));
    }
}

void sweep(Linkage& linkage, double caution) {
    // With whole turns the first joints to move do all the bending, and a long chain curls up. Parts spread it evenly.
    const double part = std::min(1.0, 2.0 / linkage.depth);
    for (int index = 0; index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        linkage.place(index);
        const Rigid before = linkage.frames[index];
        const bool at_root = link.parent == no_link || link.joint == linkage.links.front().joint;
        move_link(linkage, index, linkage.moved_by(link), at_root ? 1 : part, caution);
        if (linkage.is_tied(index)) {
            linkage.place_all();
            continue;
        }
        linkage.place(index);
        // Normalised, or rounding in one frame's length would grow with every link after it.
        Rigid motion = linkage.frames[index] * inverse(before);
        motion.orientation = glm::normalize(motion.orientation);
        for (Effector& effector : linkage.moved_by(link)) {
            effector.placed = {linkage.frames[index].position +
                                   motion.orientation * (effector.placed.position - before.position),
                               motion.orientation * effector.placed.orientation};
        }
    }
    linkage.place_effectors();
}

bool can_stretch(const Linkage& linkage) {
    return linkage.effectors.size() == 1 && linkage.effectors.front().orientation_weight == 0 &&
           linkage.links.front().span > 0 && !linkage.has_slider() && !linkage.has_ties();
}

/// How much longer the chain is than the distance from its root to that place.
double slack_at(const Linkage& linkage, const Rigid& place) {
    return linkage.links.front().span - glm::distance(linkage.frames.front().position, place.position);
}

void stretch(Linkage& linkage, double bend) {
    const Effector& effector = linkage.effectors.front();
    const Vec3 root = linkage.frames.front().position;
    const Vec3 line = glm::normalize(effector.target.position - root);
    const Quat onto_line = shortest_arc(effector.placed.position - root, line);
    for (int first = 0; first < linkage.size(); first = linkage.joint_end(first)) {
        const int end = linkage.joint_end(first);
        const auto bone = [&] {
            return linkage.frames[end - 1].orientation *
                   (end < linkage.size() ? linkage.links[end].offset : effector.offset).position;
        };
        const auto place_joint = [&] {
            for (int link = first; link < end; ++link) {
                linkage.place(link);
            }
        };
        const Vec3 before = onto_line * bone(); // This joint's frames are still as the pass found them.
        const Vec3 wanted = line * glm::length(before) + across(before, line) * bend;
        place_joint();
        if (const Vec3 axis = linkage.axis_of(first); linkage.is_lone_hinge(first)) {
            linkage.set_value(first, linkage.states[first].value + angle_about(axis, bone(), wanted));
        } else {
            linkage.turn_joint(first, shortest_arc(bone(), wanted));
        }
        place_joint();
    }
    linkage.place_effectors();
}

} // namespace marionette::ik
