#include "ik/solvers/fabrik_textbook.hpp"

#include "ik/solvers/textbook_chain.hpp"

namespace marionette::ik {

// The tip jumps to the target. Each pivot in turn then moves along the line to the one after it, until the bone between
// them has its length again.
void drag_to_target(std::span<Vec3> points, const Vec3& target) {
    Vec3 end = target; // Where the next bone's far end goes.
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        const Vec3 bone = points[i] - points[i - 1];
        const Vec3 line = end - points[i - 1];
        points[i] = end;
        end -= line == Vec3{0} ? bone : glm::normalize(line) * glm::length(bone);
    }
    points[0] = end;
}

void iterate_textbook_fabrik(TextbookChain& chain, std::span<Vec3> points) {
    double length = 0;
    for (int joint = 0; joint < chain.joint_count(); ++joint) {
        points[joint] = chain.pivot(joint);
        length += glm::length(chain.bone(joint));
    }
    points.back() = chain.tip();

    // First pass, from the tip to the root. A target that is out of reach needs none: every bone just points at it.
    if (glm::distance(points[0], chain.target()) > length) {
        std::ranges::fill(points, chain.target());
    } else {
        drag_to_target(points, chain.target());
    }

    // Second pass, from the root, which is back on its base: each bone points at where its far end was dragged.
    for (int joint = 0; joint < chain.joint_count(); ++joint) {
        chain.place(joint);
        chain.turn(joint, chain.bone(joint), points[joint + 1] - chain.pivot(joint));
    }
    chain.forward_kinematics();
}

} // namespace marionette::ik
