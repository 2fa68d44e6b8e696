#pragma once

#include "ik/body/fingers.hpp"

namespace marionette::ik {

/// A digit at rest, in the frame that FingerTurns has for a right hand, with the wrist at the origin.
struct RestingDigit {
    std::array<std::optional<Vec3>, 3> joints; ///< Those that it has.
    std::optional<Vec3> tip;
};

using RestingHand = std::array<RestingDigit, digit_names.size()>;

/// Poses a hand of any proportions, whose fingers may rest splayed or curled.
class HandFit {
public:
    HandFit() = default;
    explicit HandFit(const RestingHand& hand);

    /// For each bone, the rotation in the hand's frame that takes it from rest to where `fingers` point it. As the hand
    /// closes, its thumb is led to lie over the fingers.
    [[nodiscard]] FingerTurns turns_from_rest(FingerTurns fingers) const;

private:
    struct Digit {
        std::optional<Vec3> base;
        std::array<Quat, 3> frames{{{1, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}}}; ///< At rest, each along its -Y.
        std::array<double, 3> lengths{};                                        ///< 0 for a bone that it lacks.
    };

    static Digit fit_digit(const RestingDigit& resting, const Quat& usual_frame);
    void fit_thumb_to_fist();

    std::array<Digit, digit_names.size()> digits_;
    std::size_t finger_under_thumb_ = 1;
    Quat thumb_swing_{1, 0, 0, 0}; ///< In a fist, it is added at the thumb's base.
    double thumb_bend_ = 0;        ///< Likewise at each of its other joints, in radians.
};

} // namespace marionette::ik
