#pragma once

#include "app/game/controller.hpp"

namespace marionette::game {

/// The controller of a person's fighter. It interpolates the frames' poses to the ticks between them.
class TrackedPlayer : public Controller {
public:
    /// Gives the pose of a frame at `time`, before the fight advances to it. It is not `steady` while it is being
    /// eased, or if it has jumped.
    void track(const Posture& posture, bool steady, double time);

    Intent step(const Situation& situation) override;

    [[nodiscard]] const Posture& posture() const { return to_; }
    /// The newest frame's pose, with the sword at the hand unless `fighter`'s is being kept from it.
    [[nodiscard]] Posture shown(const Fighter& fighter) const;

private:
    Posture from_;
    Posture to_;
    double from_time_ = 0;
    double to_time_ = 0;
    bool has_pose_ = false;
    bool is_steady_ = false;
    bool has_jumped_ = true; ///< Since the last tick, which a short frame may not have.
};

} // namespace marionette::game
