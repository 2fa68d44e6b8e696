#pragma once

#include "app/game/fencer.hpp"

#include <marionette/body.hpp>

namespace marionette::game {

/// Every joint of a fighter, from its posture, by the same Body solver that poses the user. It is only drawn: the
/// fight does not depend on it.
class FencerBody {
public:
    /// With `fits_hands`, a fist is turned on its hilt to suit the arm, as the computer's postures give only a sword.
    FencerBody(const Weapons& weapons, bool fits_hands, double eye_height = fencer_eye_height);

    const BodyPose& step(const Posture& posture, SolverKind solver, double dt);
    /// The next posture does not follow on from the last.
    void reset();
    /// The same, for a fighter with other weapons.
    void rearm(const Weapons& weapons);

    [[nodiscard]] const BodyPose& pose() const { return pose_; }
    [[nodiscard]] const Proportions& proportions() const { return proportions_; }

private:
    [[nodiscard]] Rigid fist_on(const Rigid& hilt, const Rigid& chest, std::size_t side) const;

    Weapons weapons_;
    bool fits_hands_;
    Proportions proportions_;
    Body body_;
    BodyPose pose_;
    bool is_posed_ = false;
};

} // namespace marionette::game
