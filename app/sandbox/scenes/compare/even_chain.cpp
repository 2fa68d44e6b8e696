#include "app/sandbox/scenes/compare/even_chain.hpp"

#include <fmt/format.h>

namespace marionette::sandbox::compare {

Skeleton make_even_chain(int joints) {
    const Transform after_a_bone{.position = {0, chain_length / joints, 0}};
    Skeleton chain;
    for (int index = 0; index < joints; ++index) {
        chain.add({.name = fmt::format("joint_{}", index + 1),
                   .parent = index - 1,
                   .kind = JointKind::ball,
                   .origin = index == 0 ? Transform{} : after_a_bone});
    }
    chain.add({.name = fmt::format("joint_{}_end", joints), .parent = joints - 1, .origin = after_a_bone});
    return chain;
}

Frames frames_of(const Skeleton& chain, const Pose& pose) {
    Frames frames(pose.size());
    forward_kinematics(chain, pose, frames);
    return frames;
}

} // namespace marionette::sandbox::compare
