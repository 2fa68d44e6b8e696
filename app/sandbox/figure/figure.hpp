#pragma once

#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/figure/mannequin.hpp"
#include "app/sandbox/figure/motion_capture.hpp"
#include "engine/input/rig_state.hpp"

namespace marionette::figure {

struct HandPose {
    Rigid grip;
    float trigger = 0;
    float squeeze = 0;
    const HandJoints* joints = nullptr; ///< Of a bare hand. They take the place of the two buttons.
    /// The wrist and the hand's turn in the grip, as for a right hand. If empty, they are the profile's.
    std::optional<Rigid> wrist;
};

/// As for a right hand that is turned by `hand_in_grip`.
[[nodiscard]] FingerTurns fingers_of(std::size_t side, const HandPose& hand, const Quat& hand_in_grip);

/// The user's body, estimated from the head, the hands and any trackers, and drawn as our mannequin or as their avatar.
class Figure {
public:
    /// Reads its meshes from the folder `meshes` in `assets`. An `avatar` must outlive it. Throws Failure.
    Figure(MeshLibrary& meshes, const std::filesystem::path& assets, const Humanoid* avatar = nullptr);

    /// Resets the body: what the profile leaves out is guessed at the next step.
    void set_profile(const Profile& profile);

    /// Left is side 0, and `dt` may be 0. Only the first step allocates.
    void step(const Rigid& head, const std::array<HandPose, 2>& hands, SolverKind solver, double dt,
              const Trackers& trackers = {});

    /// Forgets the past, as after a recentre.
    void reset();

    /// Puts on this avatar, or with null the mannequin, in the pose of the last step. Gives the one that it wore.
    std::unique_ptr<Avatar> wear(std::unique_ptr<Avatar> avatar);

    void draw(DrawList& list) const;
    [[nodiscard]] ArmJoints arm(std::size_t side) const;
    [[nodiscard]] const Body& body() const { return body_; }
    [[nodiscard]] const BodyPose& pose() const { return moment_.body; }
    [[nodiscard]] const Moment& moment() const { return moment_; }
    /// Of the avatar if one is worn, and else of the body.
    [[nodiscard]] BodyJoints joints() const { return avatar_ ? avatar_->retarget().joints() : moment_.body.joints; }

private:
    void pose_worn(double dt);

    Body body_;
    Moment moment_;
    Rigid grip_in_wrist_{-wrist_in_right_grip}; ///< By the profile.
    std::array<Vec3, 2> grip_shifts_{};         ///< From the grips that the body was given to the true ones.
    bool fitted_ = false;
    Mannequin mannequin_;
    std::unique_ptr<Avatar> avatar_;
};

} // namespace marionette::figure
