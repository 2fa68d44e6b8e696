#include "ik/avatar/frames.hpp"

#include "ik/skeleton/rotation.hpp"

#include <marionette/avatar.hpp>

#include <stdexcept>

namespace marionette {

void ik::require_joint(const Skeleton& skeleton, int joint, const char* what) {
    if (joint < 0 || joint >= skeleton.size()) {
        throw std::invalid_argument(std::string(what) + " names no joint of the skeleton");
    }
}

std::vector<bool> ik::carriers_of(const Skeleton& skeleton, std::span<const int> held) {
    std::vector<bool> carries(skeleton.size());
    for (int joint : held) {
        require_joint(skeleton, joint, "a held joint");
        for (; joint != no_joint && !carries[joint]; joint = skeleton[joint].parent) {
            carries[joint] = true;
        }
    }
    return carries;
}

Quat ik::orientation_of(const glm::dmat4& frame) {
    return glm::normalize(Quat(rotation_of(glm::mat4(frame))));
}

Quat local_orientation(const Skeleton& skeleton, std::span<const glm::dmat4> frames, int joint) {
    const int parent = skeleton[joint].parent;
    const glm::dmat4 local = parent == no_joint ? frames[joint] : glm::inverse(frames[parent]) * frames[joint];
    // The joint's own mirroring is no part of its rotation.
    const Vec3 signs = glm::sign(skeleton[joint].origin.scale);
    return ik::orientation_of(local * matrix_of(Transform{.scale = signs}));
}

} // namespace marionette
