#include "app/editor/document/rest_layout.hpp"

#include "ik/model/tree_walk.hpp"

namespace marionette::editor {

RestLayout::RestLayout(const Skeleton& skeleton)
    : skeleton_(skeleton), world_(world_matrices(skeleton, rest_pose(skeleton))), children_(ik::children_of(skeleton)) {
    Box box;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        box = joint == 0 ? Box{place(0), place(0)}
                         : Box{glm::min(box.min, place(joint)), glm::max(box.max, place(joint))};
        if (skeleton[joint].parent == no_joint) {
            roots_.push_back(joint);
        }
    }
    size_ = glm::distance(box.min, box.max);
    rounding_ = 1e-9 * size_;
}

Vec3 RestLayout::in_frame_of(int joint, const Vec3& point) const {
    const bool usable = joint != no_joint && glm::determinant(world_[joint]) != 0;
    return usable ? Vec3(glm::inverse(world_[joint]) * glm::dvec4(point, 1)) : point;
}

Vec3 RestLayout::direction_in_frame_of(int joint, const Vec3& direction) const {
    const bool usable = joint != no_joint && glm::determinant(world_[joint]) != 0;
    return usable ? glm::normalize(glm::inverse(glm::dmat3(world_[joint])) * direction) + 0.0 : direction;
}

bool RestLayout::is_at_fork(int joint) const {
    const int parent = skeleton_[joint].parent;
    return std::ranges::any_of(children(parent), [&](int sibling) {
        return sibling != joint && (coincide(sibling, joint) || (parent != no_joint && coincide(parent, joint)));
    });
}

int RestLayout::link_count(int joint, int without) const {
    int first_end = no_joint;
    for (const int child : children(joint)) {
        if (child == without || coincide(child, joint)) {
            continue;
        }
        if (first_end != no_joint && !coincide(child, first_end)) {
            return 2;
        }
        first_end = child;
    }
    return first_end == no_joint ? 0 : 1;
}

bool RestLayout::is_link_joint(int joint) const {
    return is_articulated(skeleton_[joint]) && link_count(joint) == 1;
}

bool RestLayout::starts_new_link(int parent, int joint) const {
    return !coincide(parent, joint) &&
           std::ranges::none_of(children(parent), [&](int child) { return coincide(child, joint); });
}

} // namespace marionette::editor
