#pragma once

#include "ik/body/network.hpp"
#include "ik/body/worn_trackers.hpp"

namespace marionette::ik {

/// The network runs at a fixed rate, so that the frame rate does not matter.
inline constexpr double tick_s = 1.0 / 30;

/// It answers for this many ticks ahead, which is the lag of the spline that smooths its answers.
inline constexpr double lead_ticks = 1.5;

/// What is seen of a person, with the floor at y = 0.
struct Observation {
    Rigid head; ///< At the neck's pivot.
    std::array<Rigid, 2> wrists;
    TrackedParts parts;
};

struct LegGuess {
    Rigid ankle;        ///< Its height is left at 0.
    double lift = 0;    ///< Of the foot's lowest point.
    Vec3 hinge{0};      ///< The knee's axis, toward the right.
    double bend = 0;    ///< The knee's distance from the line between the hip and the ankle.
    double contact = 0; ///< The log-odds that the foot bears on the floor.
};

struct StanceGuess {
    Rigid hips; ///< Its position is from the neck's pivot.
    Quat chest{1, 0, 0, 0};
    std::array<LegGuess, 2> legs;
};

/// A recurrent network for the trunk and the legs. Turning, moving or mirroring what it sees does the same to its
/// guess.
class StanceNetwork {
public:
    StanceNetwork(const Proportions& body, bool is_seated, const Observation& first);

    [[nodiscard]] StanceGuess tick(const Observation& now);

    void forget_the_chair() { is_seated_ = false; }

private:
    class Inputs;
    void add_body(const Observation& now, Inputs& inputs);
    void add_trackers(const Observation& now, Inputs& inputs) const;

    double size_;
    double leg_share_;
    bool is_seated_;
    Observation last_;
    int ticks_ = 0; ///< Counts no further than 2.
    Vec3 velocity_{0};
    Vec3 right_; ///< Smoothed, as are the next two.
    Vec3 recent_neck_;
    Vec3 earlier_neck_;
    Twins<112> memory_{};
};

} // namespace marionette::ik
