#include "bindings/c/boundary.hpp"
#include "bindings/common/person.hpp"

using namespace marionette;
using namespace marionette::c;

struct MarionetteBody {
    common::Person person;
};

struct MarionetteAvatar {
    common::Wearing wearing;
};

namespace marionette::c {
namespace {

static_assert(MARIONETTE_TRACKER_COUNT == tracker_names.size() &&
              MARIONETTE_BODY_JOINT_COUNT == body_joint_names.size());

constexpr std::array lengths{std::pair{&MarionetteProfile::eye_height, &Profile::eye_height},
                             std::pair{&MarionetteProfile::shoulder_width, &Profile::shoulder_width},
                             std::pair{&MarionetteProfile::upper_arm, &Profile::upper_arm},
                             std::pair{&MarionetteProfile::forearm, &Profile::forearm},
                             std::pair{&MarionetteProfile::thigh, &Profile::thigh},
                             std::pair{&MarionetteProfile::shin, &Profile::shin},
                             std::pair{&MarionetteProfile::foot, &Profile::foot},
                             std::pair{&MarionetteProfile::hip_width, &Profile::hip_width}};

void read_all(std::span<const MarionetteOptionalPose> given, std::span<std::optional<Rigid>> poses,
              std::string_view what) {
    std::ranges::transform(given, poses.begin(), [&](const MarionetteOptionalPose& one) { return read(one, what); });
}

Profile read_profile(const MarionetteProfile& given) {
    Profile profile{.seated = given.seated != 0};
    for (const auto& [from, to] : lengths) {
        profile.*to = given.*from != 0 ? std::optional(given.*from) : std::nullopt;
    }
    if (const std::optional<Rigid> hand = read(given.hand_in_grip, "hand_in_grip")) {
        profile.wrist_in_grip = hand->position;
        profile.hand_in_grip = hand->orientation;
    }
    read_all(given.mounts, profile.mounts, "a mount");
    return profile;
}

} // namespace
} // namespace marionette::c

MarionetteError marionette_calibrate(const MarionettePose* head, const MarionettePose* left_grip,
                                     const MarionettePose* right_grip, MarionetteProfile* profile) {
    return guarded([&] {
        const auto pose = [](const MarionettePose* given, std::string_view what) {
            return read(at(given, what), what);
        };
        const std::optional<Profile> found =
            calibrate(pose(head, "the head"), {pose(left_grip, "the left grip"), pose(right_grip, "the right grip")});
        if (!found) {
            common::refuse("this", common::no_t_pose);
        }
        MarionetteProfile& out = at(profile, "the profile") = {};
        for (const auto& [to, from] : lengths) {
            out.*to = ((*found).*from).value_or(0);
        }
    });
}

const char* marionette_body_joint_name(int32_t joint) {
    return joint >= 0 && joint < MARIONETTE_BODY_JOINT_COUNT ? body_joint_names[joint].data() : nullptr;
}

MarionetteError marionette_body_create(const MarionetteProfile* profile, MarionetteBody** body) {
    return create(body, [&] { return MarionetteBody{common::Person(read_profile(at(profile, "the profile")))}; });
}

void marionette_body_destroy(MarionetteBody* body) {
    delete body;
}

MarionetteError marionette_body_step(MarionetteBody* body, const MarionetteBodyInput* input, double seconds,
                                     MarionettePose* joints, size_t joint_count) {
    return guarded([&] {
        const MarionetteBodyInput& given = at(input, "the input");
        require_count(joint_count, joints == nullptr ? 0 : MARIONETTE_BODY_JOINT_COUNT, "joint_count");
        BodyInput sensed{
            .head = read(given.head, "the head"), .floor = given.floor, .travel = read(given.travel, "travel")};
        read_all(given.grips, sensed.grips, "a grip");
        read_all(given.trackers, sensed.trackers, "a tracker");
        const BodyPose& pose = at(body, "the body").person.step(sensed, seconds);
        std::ranges::transform(std::span(pose.joints).first(joint_count), joints,
                               [](const Rigid& one) { return written(one); });
    });
}

MarionetteError marionette_body_teleport(MarionetteBody* body, const MarionettePose* new_from_old) {
    return guarded([&] { at(body, "the body").person.teleport(read(at(new_from_old, "the pose"), "the pose")); });
}

MarionetteError marionette_body_reset(MarionetteBody* body) {
    return guarded([&] { at(body, "the body").person.reset(); });
}

MarionetteError marionette_avatar_create(const MarionetteSkeleton* skeleton, const MarionetteBone* bones,
                                         size_t bone_count, const MarionetteBody* body, int32_t stretch,
                                         MarionetteAvatar** avatar) {
    return create(avatar, [&] {
        Model model{skeleton_of(skeleton)};
        for (const MarionetteBone& bone : array(bones, bone_count, "the array of bones")) {
            const std::string name = common::checked_bone(&at(bone.name, "a bone's name"));
            model.humanoid[name] = common::joint_of(model.skeleton, bone.joint, "the joint of " + name);
        }
        return MarionetteAvatar{common::Wearing(model, at(body, "the body").person, stretch != 0)};
    });
}

void marionette_avatar_destroy(MarionetteAvatar* avatar) {
    delete avatar;
}

MarionetteError marionette_avatar_bone(const MarionetteAvatar* avatar, const char* name, int32_t* joint) {
    return guarded([&] {
        const BoneMap& bones = at(avatar, "the avatar").wearing.bones();
        const auto found = bones.find(common::checked_bone(&at(name, "the name")));
        at(joint, "the joint") = found == bones.end() ? no_joint : found->second;
    });
}

MarionetteError marionette_avatar_placement(const MarionetteAvatar* avatar, MarionetteTransform* placement) {
    return guarded([&] { at(placement, "the placement") = written(at(avatar, "the avatar").wearing.placement()); });
}

MarionetteError marionette_avatar_step(MarionetteAvatar* avatar, const MarionetteBody* body,
                                       const MarionetteFingers* fingers, MarionetteTransform* pose,
                                       size_t joint_count) {
    return guarded([&] {
        common::Wearing& wearing = at(avatar, "the avatar").wearing;
        require_count(joint_count, wearing.joint_count(), "joint_count");
        at(pose, "the pose");
        const common::Curls curls =
            fingers == nullptr ? common::Curls{}
                               : common::Curls{std::to_array(fingers->trigger), std::to_array(fingers->squeeze)};
        write_pose(wearing.step(at(body, "the body").person, curls), pose, joint_count);
    });
}
