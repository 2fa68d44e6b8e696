#pragma once

#include "app/game/fencer.hpp"

#include <marionette/body.hpp>

namespace marionette::game {

/// Every joint of a fighter, from its posture, by the same Body solver that poses the user. It is only drawn: the
/// fight does not depend on it.
class PosedFighter {
public:
    /// For a Fencer. Its postures say only where the hilt is, so each fist is turned on that to suit the arm.
    explicit PosedFighter(const Weapons& weapons);
    /// For a person.
    PosedFighter(const Weapons& weapons, double eye_height);

    const BodyPose& step(const Posture& posture, SolverKind solver, double dt);
    /// The next posture does not follow on from the last.
    void reset();
    /// For a person, who may hold the sword in the left hand (0).
    void rearm(const Weapons& weapons, std::size_t sword_hand);

    [[nodiscard]] const Weapons& weapons() const { return weapons_; }
    [[nodiscard]] const BodyPose& pose() const { return pose_; }
    [[nodiscard]] const Proportions& proportions() const { return proportions_; }

private:
    [[nodiscard]] Rigid fist_on(const Rigid& hilt, const Rigid& chest, std::size_t side) const;

    Weapons weapons_;
    std::size_t sword_hand_ = 1;
    bool fits_hands_ = false;
    Proportions proportions_;
    Body body_;
    BodyPose pose_;
    bool is_posed_ = false;
};

} // namespace marionette::game
