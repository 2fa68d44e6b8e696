// Reads a joint's name, in any of the common schemes, as a side and a part of the body.
#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::ik {

/// What a name says. Some parts, such as `leg`, are one bone in one scheme and another in the next.
enum class NamedPart : std::uint8_t {
    none,
    hips,
    spine,
    head,
    shoulder,
    arm,
    upper_arm,
    lower_arm,
    hand,
    leg,
    upper_leg,
    lower_leg,
    foot,
    thumb,
    index,
    middle,
    ring,
    little,
    numbered_finger, ///< As in 3ds Max and MakeHuman, where a number tells which.
};

struct JointName {
    NamedPart part = NamedPart::none;
    std::optional<std::size_t> side; ///< 0 is the left.
    std::string number;              ///< Its first run of digits after a word for a part.
    std::string affix;               ///< The words that mean nothing to us, such as a character's name.
    int demerits = 0;                ///< Of joints that name one bone, that with the fewest is the likeliest.
    bool is_helper = false;          ///< A twist, roll, IK or other joint that is never a main bone.
    bool is_end = false;             ///< A helper that only marks where its parent's bone ends.
    bool is_metacarpal = false;
};

/// One for each joint.
[[nodiscard]] std::vector<JointName> read_joint_names(const Skeleton& skeleton);

/// Some rigs have a bone twice: one to pose, and one that copies it, as MMD's 左足D does 左足 and Rigify's DEF-spine
/// does ORG-spine. This is the other of such a pair.
[[nodiscard]] std::optional<int> twin_of(const Skeleton& skeleton, int joint);

} // namespace marionette::ik
