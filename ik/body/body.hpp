#pragma once

#include "ik/body/arm.hpp"
#include "ik/body/torso.hpp"

namespace marionette {

/// In the space of the head and the grips.
struct BodyPose {
    Rigid torso;                 ///< At the neck's pivot. With no turn it is upright and faces -Z.
    std::array<ArmPose, 2> arms; ///< Left, then right.
};

/// OpenXR grip poses, left first. A hand that is not tracked has none.
using Grips = std::array<std::optional<Rigid>, 2>;

/// A torso and two arms from a head and two hands.
class Body {
public:
    explicit Body(const Profile& profile = {}) : profile_(profile) {}

    /// `seconds` since the last step may be zero. A hand that is lost holds its place for a moment and then sinks to
    /// the side; so does one that is not finite. The first step settles the proportions, and later ones allocate
    /// nothing.
    const BodyPose& step(const Rigid& head, const Grips& grips, SolverKind solver, double seconds);

    /// Forgets the past, as after a recentre, but not the proportions.
    void reset();

    /// The defaults, until the first step.
    [[nodiscard]] const Proportions& proportions() const { return proportions_; }

    /// The way that the head has been facing, glances aside.
    [[nodiscard]] Rigid steady_neck() const { return steady_neck_; }

private:
    struct Hand {
        std::optional<Rigid> last_seen; ///< The wrist, from the steady neck.
        double seconds_lost = 0;
        double presence = 1; ///< Goes to 0 as it sinks, and back to 1 once it is found.
        std::optional<Quat> calm_turn;
    };

    void start(const Rigid& head);
    [[nodiscard]] Rigid wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds);

    Profile profile_;
    Proportions proportions_;
    std::optional<std::array<Arm, 2>> arms_; ///< The left one is solved in a mirror.
    std::optional<double> upright_neck_height_;
    SteadyHeading heading_;
    Rigid steady_neck_;
    std::array<Hand, 2> hands_;
    BodyPose pose_;
};

} // namespace marionette
