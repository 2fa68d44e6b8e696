#include "ik/solvers/ccd_sweep.hpp"

#include "ik/skeleton/rotation.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace marionette::ik {
namespace {

/// Finds the rotation that best aligns pairs of vectors (Welman's closed form for CCD). Rotating by t about the unit
/// axis a lowers their weighted squared distances by 2 (S sin t + C cos t) plus a constant, where S = a . torque, C =
/// trace(M) - a . M a, and M is the sum of weight * to * from^T. So the best angle is atan2(S, C).
class Alignment {
public:
    /// An orientation goal adds the three axes of its frame as pairs.
    Alignment(std::span<const Effector> effectors, const Vec3& pivot, double min_lever) {
        for (const Effector& effector : effectors) {
            const Vec3 from = effector.current.position - pivot;
            add(from, effector.target.position - pivot, effector.position_weight);
            lever_ += from * effector.position_weight;
            min_stiffness_ += effector.position_weight * min_lever * min_lever;
            if (effector.orientation_weight > 0) {
                const glm::dmat3 axes = glm::mat3_cast(effector.current.orientation);
                const glm::dmat3 target_axes = glm::mat3_cast(effector.target.orientation);
                for (int column = 0; column < 3; ++column) {
                    add(axes[column], target_axes[column], effector.orientation_weight / 2);
                }
            }
        }
    }

    /// Damped when the lever arm is short: a large rotation would gain little, so other joints should do the work.
    [[nodiscard]] double best_angle(const Vec3& axis) const {
        const double sine = glm::dot(axis, torque_);
        const double cosine = moments_[0][0] + moments_[1][1] + moments_[2][2] - glm::dot(axis, moments_ * axis);
        const double stiffness = std::sqrt(sine * sine + cosine * cosine);
        if (stiffness < negligible) {
            return 0;
        }
        return std::atan2(sine, cosine) * std::min(1.0, stiffness / std::max(min_stiffness_, negligible));
    }

    /// Swing and twist about the mean lever arm are solved separately, because twist is far less stiff.
    [[nodiscard]] Quat best_rotation(double fraction, bool may_twist) const {
        const double lever_length = glm::length(lever_);
        const Vec3 along = may_twist && lever_length > negligible ? lever_ / lever_length : Vec3{0};
        const Vec3 swing_torque = across(torque_, along);
        const double strength = glm::length(swing_torque);
        const Vec3 axis = strength > negligible ? swing_torque / strength : any_perpendicular(lever_);
        const Quat swing = glm::angleAxis(fraction * best_angle(axis), axis);
        return along == Vec3{0} ? swing : swing * glm::angleAxis(fraction * best_angle(along), along);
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
    double min_stiffness_ = 0;
};

double best_slide(std::span<const Effector> effectors, const Vec3& axis) {
    double gradient = 0;
    double stiffness = 0;
    for (const Effector& effector : effectors) {
        gradient += effector.position_weight * glm::dot(axis, effector.target.position - effector.current.position);
        stiffness += effector.position_weight * glm::dot(axis, axis);
    }
    return stiffness > 0 ? gradient / stiffness : 0;
}

/// Links coupled by a mimic have no closed form, so take a damped Gauss-Newton step in the leader's value.
double best_coupled_step(Linkage& linkage, int leader) {
    linkage.update_all();
    double gradient = 0;
    double stiffness = linkage.error() * linkage.error();
    for (int place = 0; place < static_cast<int>(linkage.effectors.size()); ++place) {
        const Effector& effector = linkage.effectors[place];
        Vec3 shift{0};
        Vec3 rotation{0};
        for (int index = leader; index != no_link; index = linkage.links[index].next_coupled) {
            const MovingLink& link = linkage.links[index];
            if (place < link.first_effector || place >= link.first_effector + link.effector_count) {
                continue;
            }
            const Vec3 axis =
                linkage.axis_of(index) * (link.mimic_map.multiplier / linkage.links[leader].mimic_map.multiplier);
            const bool slides = link.motion == Motion::slider;
            shift += slides ? axis : glm::cross(axis, effector.current.position - linkage.frames[index].position);
            rotation += slides ? Vec3{0} : axis;
        }
        gradient += effector.position_weight * glm::dot(shift, effector.target.position - effector.current.position) +
                    effector.orientation_weight *
                        glm::dot(rotation,
                                 chord_of(effector.target.orientation * glm::conjugate(effector.current.orientation)));
        stiffness += effector.position_weight * glm::dot(shift, shift) +
                     effector.orientation_weight * glm::dot(rotation, rotation);
    }
    return stiffness > 0 ? gradient / stiffness : 0;
}

} // namespace

void move_link(Linkage& linkage, int index, std::span<const Effector> effectors, double fraction, double damping) {
    constexpr double min_lever_fraction = 0.3; // Of the link's span.
    const MovingLink& link = linkage.links[index];
    const double value = linkage.states[index].value;
    if (linkage.is_coupled(index)) {
        if (link.leader == index) {
            linkage.set_value(index, value + fraction * best_coupled_step(linkage, index));
        }
        return;
    }
    if (link.motion == Motion::slider) {
        linkage.set_value(index, value + fraction * best_slide(effectors, linkage.axis_of(index)));
        return;
    }
    const Alignment alignment(effectors, linkage.frames[index].position, damping * min_lever_fraction * link.span);
    if (link.motion == Motion::hinge) {
        linkage.set_value(index, value + fraction * alignment.best_angle(linkage.axis_of(index)));
    } else {
        const bool may_twist = effectors.size() > 1 || effectors.front().orientation_weight > 0;
        linkage.rotate_joint(index, alignment.best_rotation(fraction, may_twist));
    }
}

void sweep(Linkage& linkage, double damping) {
    // With full steps the first joints would do all the bending and a long chain would curl. Partial steps spread it.
    const double part = std::min(1.0, 2.0 / linkage.depth);
    for (int index = 0; index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        linkage.update_frame(index);
        const Rigid before = linkage.frames[index];
        const bool at_root = link.parent == no_link || link.joint == linkage.links.front().joint;
        move_link(linkage, index, linkage.moved_by(link), at_root ? 1 : part, damping);
        if (linkage.is_coupled(index)) {
            linkage.update_all();
            continue;
        }
        linkage.update_frame(index);
        // Normalise, or rounding error in the quaternion's length would compound along the chain.
        Rigid motion = linkage.frames[index] * inverse(before);
        motion.orientation = glm::normalize(motion.orientation);
        for (Effector& effector : linkage.moved_by(link)) {
            effector.current = {linkage.frames[index].position +
                                    motion.orientation * (effector.current.position - before.position),
                                motion.orientation * effector.current.orientation};
        }
    }
    linkage.update_effectors();
}

bool can_stretch(const Linkage& linkage) {
    return linkage.effectors.size() == 1 && linkage.effectors.front().orientation_weight == 0 &&
           linkage.links.front().span > 0 && !linkage.has_slider() && !linkage.has_coupled_links();
}

double slack_at(const Linkage& linkage, const Rigid& place) {
    return linkage.links.front().span - glm::distance(linkage.frames.front().position, place.position);
}

void stretch(Linkage& linkage, double bend) {
    const Effector& effector = linkage.effectors.front();
    const Vec3 root = linkage.frames.front().position;
    const Vec3 line = glm::normalize(effector.target.position - root);
    const Quat onto_line = shortest_arc(effector.current.position - root, line);
    for (int first = 0; first < linkage.size(); first = linkage.joint_end(first)) {
        const int end = linkage.joint_end(first);
        const auto bone = [&] {
            return linkage.frames[end - 1].orientation *
                   (end < linkage.size() ? linkage.links[end].offset : effector.offset).position;
        };
        const auto place_joint = [&] {
            for (int link = first; link < end; ++link) {
                linkage.update_frame(link);
            }
        };
        const Vec3 before = onto_line * bone(); // Its frames are not updated yet, so this is the old bone.
        const Vec3 wanted = line * glm::length(before) + across(before, line) * bend;
        place_joint();
        if (const Vec3 axis = linkage.axis_of(first); linkage.is_single_hinge(first)) {
            linkage.set_value(first, linkage.states[first].value + angle_about(axis, bone(), wanted));
        } else {
            linkage.rotate_joint(first, shortest_arc(bone(), wanted));
        }
        place_joint();
    }
    linkage.update_effectors();
}

} // namespace marionette::ik
