#include "ik/solvers/textbook_chain.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {

TextbookChain::TextbookChain(Linkage& linkage) : linkage_(linkage) {
    first_links_.reserve(linkage.links.capacity() + 1);
}

void TextbookChain::lay_out() {
    first_links_.clear();
    for (int link = 0; link < linkage_.size();) {
        first_links_.push_back(link);
        link = linkage_.links[link].motion == Motion::slider ? link + 1 : linkage_.joint_end(link);
    }
    first_links_.push_back(linkage_.size());
}

Vec3 TextbookChain::bone(int joint) const {
    const Rigid& end =
        joint + 1 < joint_count() ? linkage_.links[first_links_[joint + 1]].offset : linkage_.effectors.front().offset;
    return frame(joint).orientation * end.position;
}

Vec3 TextbookChain::turn(int joint, const Vec3& from, const Vec3& to) {
    const int link = first_links_[joint];
    const bool is_hinge = linkage_.is_single_hinge(link);
    const Vec3 axis = is_hinge ? linkage_.axis_of(link) : Vec3{0};
    // A vector with no length, or one along a hinge's axis, has only rounding error to give it a direction.
    constexpr double negligible = 1e-12; // In chain lengths.
    if (glm::length(across(from, axis)) < negligible || glm::length(across(to, axis)) < negligible) {
        return from;
    }
    const Vec3 carried = glm::inverse(frame(joint).orientation) * from;
    if (is_hinge) {
        linkage_.set_value(link, linkage_.states[link].value + angle_about(axis, from, to));
    } else {
        linkage_.rotate_joint(link, shortest_arc(from, to));
    }
    place(joint);
    return frame(joint).orientation * carried;
}

Vec3 TextbookChain::slide(int joint, const Vec3& shift) {
    const int link = first_links_[joint];
    const Vec3 axis = linkage_.axis_of(link);
    const double before = linkage_.states[link].value;
    linkage_.set_value(link, before + glm::dot(shift, axis) / glm::dot(axis, axis));
    place(joint);
    return axis * (linkage_.states[link].value - before);
}

void TextbookChain::place(int joint) {
    for (int link = first_links_[joint]; link < first_links_[joint + 1]; ++link) {
        linkage_.update_frame(link);
    }
}

} // namespace marionette::ik
