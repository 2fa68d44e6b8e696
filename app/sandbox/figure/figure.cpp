#include "app/sandbox/figure/figure.hpp"

#include "ik/body/sides.hpp"

#include <utility>

namespace marionette::figure {
namespace {

/// Each bone's rotation relative to its parent. OpenXR has a bone along -Z with its back toward +Y; ours is along -Y,
/// back to +X.
FingerTurns tracked_fingers(std::size_t side, const HandJoints& joints) {
    constexpr std::array first_bones{hand_joint::thumb, hand_joint::index + 1, hand_joint::middle + 1,
                                     hand_joint::ring + 1, hand_joint::little + 1};
    const Quat openxr_from_ours = glm::quat_cast(glm::dmat3({0, 1, 0}, {0, 0, 1}, {1, 0, 0}));
    const auto frame = [&](std::size_t joint) {
        return ik::as_right(side, joints[joint]).orientation * openxr_from_ours;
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

Figure::Figure(MeshLibrary& meshes, const std::filesystem::path& assets, const Humanoid* avatar)
    : mannequin_(meshes, assets / "meshes") {
    if (avatar != nullptr) {
        avatar_.emplace(*avatar, meshes);
    }
}

void Figure::set_profile(const Profile& profile) {
    body_ = Body(profile);
    fitted_ = false;
}

void Figure::step(const Rigid& head, const std::array<HandPose, 2>& hands, SolverKind solver, double dt) {
    pose_ = body_.step(head, {hands[left].grip, hands[right].grip}, dt, solver);
    std::array<FingerTurns, 2> fingers;
    for (const std::size_t side : both_sides) {
        const HandPose& hand = hands[side];
        fingers[side] =
            hand.joints != nullptr ? tracked_fingers(side, *hand.joints) : curl_fingers(hand.trigger, hand.squeeze);
    }
    if (!avatar_) {
        mannequin_.step(head, pose_, body_.proportions(), fingers, dt);
        return;
    }
    if (!std::exchange(fitted_, true)) {
        avatar_->fit(body_.proportions());
    }
    avatar_->retarget().step(head, pose_, fingers, dt);
}

void Figure::draw(DrawList& list) const {
    if (avatar_) {
        avatar_->draw(seen_by::onlooker | seen_by::light, seen_by::eyes, list);
    } else {
        mannequin_.draw(list);
    }
}

const ArmJoints& Figure::arm(std::size_t side) const {
    return avatar_ ? avatar_->retarget().arm(side) : mannequin_.arm(side);
}

} // namespace marionette::figure
