#include "ik/solvers/swivel.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {

constexpr double negligible = 1e-6; // In chain lengths.

Swivel swivel_to_pole(const Linkage& linkage, const Effector& effector) {
    const auto in_limb = [&](int link) { return link != no_link && linkage.links[link].effector_count == 1; };
    if (effector.pole == Vec3{0} || !in_limb(effector.link)) {
        return {};
    }
    int root = no_link;
    for (int link = effector.link; in_limb(link); link = linkage.links[link].parent) {
        root = linkage.links[link].motion == Motion::slider ? root : link;
    }
    if (root == no_link) {
        return {};
    }
    const Vec3& from = linkage.frames[root].position;
    const Vec3& tip = (effector.orientation_weight > 0 ? linkage.frames[effector.link] : effector.current).position;
    if (glm::distance(from, tip) < negligible) {
        return {};
    }

    const Vec3 line = glm::normalize(tip - from);
    Vec3 bend{0};
    Vec3 hinge_side{0}; // The side to which the hinges would bend a straight limb.
    for (int link = effector.link; link != root; link = linkage.links[link].parent) {
        const MovingLink& own = linkage.links[link];
        const Vec3& pivot = linkage.frames[link].position;
        if (linkage.links[own.parent].joint == own.joint || glm::distance(pivot, from) < negligible ||
            glm::distance(pivot, tip) < negligible) {
            continue;
        }
        bend += across(pivot - from, line);
        if (linkage.is_single_hinge(link)) {
            hinge_side += glm::cross(line, linkage.axis_of(link)) * linkage.open_direction(link);
        }
    }
    constexpr double straight = 1e-4;
    const Vec3 side = glm::length(bend) > straight ? bend : hinge_side;
    const bool pole_is_clear = glm::length(across(effector.pole, line)) > negligible * glm::length(effector.pole);
    return {root, line, pole_is_clear && glm::length(side) > straight ? angle_about(line, side, effector.pole) : 0};
}

void apply_swivel(Linkage& linkage, const Swivel& swivel, double fraction) {
    Quat remaining = glm::angleAxis(swivel.angle * fraction, swivel.line);
    const Vec3 pivot = linkage.frames[swivel.root].position;
    for (int link = swivel.root; link < linkage.size(); link = linkage.joint_end(link)) {
        const bool follows_on = link == swivel.root || linkage.links[link].parent == link - 1;
        if (!follows_on || glm::distance(linkage.frames[link].position, pivot) > negligible) {
            break;
        }
        const Rigid& last = linkage.frames[linkage.joint_end(link) - 1];
        const Quat wanted = remaining * last.orientation;
        linkage.rotate_joint(link, remaining);
        linkage.update_all();
        remaining = wanted * glm::conjugate(last.orientation);
    }
}

} // namespace marionette::ik
