#include "app/sandbox/figure/figure.hpp"

#include "engine/input/bare_hand.hpp"
#include "ik/body/fingers.hpp"
#include "ik/body/sides.hpp"

#include <utility>

namespace marionette::figure {
namespace {

/// Each bone's rotation relative to its parent.
FingerTurns tracked_fingers(std::size_t side, const HandJoints& joints) {
    constexpr std::array first_bones{hand_joint::thumb, hand_joint::index + 1, hand_joint::middle + 1,
                                     hand_joint::ring + 1, hand_joint::little + 1};
    const auto frame = [&](std::size_t joint) {
        return ik::as_right(side, joints[joint]).orientation * joint_from_hand;
    };
    FingerTurns turns;
    for (std::size_t digit = 0; digit < turns.size(); ++digit) {
        for (std::size_t bone = 0; bone < turns[digit].size(); ++bone) {
            const std::size_t joint = first_bones[digit] + bone;
            turns[digit][bone] = glm::conjugate(frame(bone == 0 ? hand_joint::palm : joint - 1)) * frame(joint);
        }
    }
    return turns;
}

} // namespace

FingerTurns fingers_of(std::size_t side, const HandPose& hand, const Quat& hand_in_grip) {
    return hand.joints != nullptr ? tracked_fingers(side, *hand.joints)
                                  : ik::curl_round_handle(hand.trigger, hand.squeeze, hand_in_grip);
}

Figure::Figure(MeshLibrary& meshes, const std::filesystem::path& assets, const Humanoid* avatar)
    : mannequin_(meshes, assets / "meshes") {
    if (avatar != nullptr) {
        avatar_ = std::make_unique<Avatar>(*avatar, meshes);
    }
}

void Figure::set_profile(const Profile& profile) {
    body_ = Body(profile);
    fitted_ = false;
    const Proportions stated = proportions_for(profile, 0);
    grip_in_wrist_ = inverse({stated.wrist_in_grip, stated.hand_in_grip});
}

void Figure::step(const Rigid& head, const std::array<HandPose, 2>& hands, SolverKind solver, double dt,
                  const Trackers& trackers) {
    // The body has one way of holding a grip, so it is given the grips that put its hands where these are.
    BodyInput input{.head = head, .trackers = trackers};
    for (const std::size_t side : both_sides) {
        const HandPose& hand = hands[side];
        const Rigid grip = hand.wrist ? hand.grip * ik::as_right(side, *hand.wrist * grip_in_wrist_) : hand.grip;
        grip_shifts_[side] = hand.grip.position - grip.position;
        input.grips[side] = grip;
    }
    auto& [eyes, body, fingers] = moment_;
    eyes = head;
    body = body_.follow(input, dt, solver);
    for (const std::size_t side : both_sides) {
        const HandPose& hand = hands[side];
        fingers[side] = fingers_of(side, hand, hand.wrist ? hand.wrist->orientation : body_.proportions().hand_in_grip);
    }
    pose_worn(dt);
}

void Figure::reset() {
    body_.reset();
    if (avatar_) {
        avatar_->skip_motion();
    }
}

std::unique_ptr<Avatar> Figure::wear(std::unique_ptr<Avatar> avatar) {
    avatar_.swap(avatar);
    fitted_ = false;
    pose_worn(0);
    // The body may have been reset since its last step, and not be measured yet.
    fitted_ = false;
    return avatar;
}

void Figure::pose_worn(double dt) {
    const auto& [head, body, fingers] = moment_;
    if (!avatar_) {
        mannequin_.step(head, body, body_.proportions(), fingers, dt);
        return;
    }
    if (!std::exchange(fitted_, true)) {
        avatar_->fit(body_.proportions());
    }
    avatar_->step(head, body, fingers, dt);
}

void Figure::draw(DrawList& list) const {
    if (avatar_) {
        avatar_->draw(seen_by::onlooker | seen_by::light, seen_by::eyes, list);
    } else {
        mannequin_.draw(list);
    }
}

ArmJoints Figure::arm(std::size_t side) const {
    ArmJoints joints = avatar_ ? avatar_->retarget().arm(side) : mannequin_.arm(side);
    joints.palm += grip_shifts_[side];
    return joints;
}

} // namespace marionette::figure
