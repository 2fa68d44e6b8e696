#pragma once

#include "ik/body/footwork.hpp"
#include "ik/body/stance_network.hpp"

namespace marionette::ik {

/// The trunk and the feet, before bones are fitted between them.
struct StancePose {
    Rigid hips;
    Quat chest{1, 0, 0, 0};
    std::array<Rigid, 2> ankles;
    std::array<Vec3, 2> hinges{}; ///< Each knee's axis, toward the right.
};

/// Runs the network and the footwork at their own fixed rate, and smooths what they give for each frame.
class Stance {
public:
    Stance(const Proportions& body, bool is_seated);

    /// `floor` and `travel` are as in BodyInput, and `seen` is in the same space.
    [[nodiscard]] StancePose step(Observation seen, double floor, const Vec3& travel, double seconds);

    void teleport(const Rigid& new_from_old) { world_from_stage_ = new_from_old * world_from_stage_; }

private:
    /// A control point of the spline.
    struct Knot {
        Rigid hips; ///< Its position is from the neck's pivot.
        Quat chest{1, 0, 0, 0};
        std::array<Foothold, 2> feet;
        std::array<Vec3, 2> hinges{};
    };

    void start(const Observation& seen);
    void tick(const Observation& seen, const Vec3& ground_shift);
    [[nodiscard]] Vec3 limited_reach(std::size_t side, const FootAim& aim, const Vec3& hips);
    void settle(const StanceGuess& guess, const Observation& seen);
    void match_knee_bends(const StanceGuess& guess, const std::array<PlacedFoot, 2>& feet, const Observation& seen,
                          Knot& knot) const;

    Proportions body_;
    bool is_seated_;
    FootShape foot_;
    /// The stage has the floor at y = 0, and goes along with the joystick, so the network sees only real motion.
    Rigid world_from_stage_;
    std::optional<StanceNetwork> network_;
    Footwork footwork_;
    Observation last_seen_;
    Vec3 neck_at_tick_{0};
    std::array<std::optional<Vec3>, 2> reaches_;
    double settled_ = 0;        ///< Nears 1 while the body stays balanced over its feet.
    double phase_ = 0;          ///< The time since the last tick, in ticks.
    std::array<Knot, 3> knots_; ///< The oldest is first.
};

} // namespace marionette::ik
