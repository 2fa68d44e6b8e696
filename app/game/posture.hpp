#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <optional>

namespace marionette::game {

/// A fighter's whole pose, as a headset, two controllers and trackers would give it.
struct Posture {
    Rigid head;
    Rigid sword;
    Rigid off_hand;
    Rigid chest; ///< Between the shoulder joints.
    Rigid hips;  ///< Between the hip joints.
    /// At the ankles, left first. Without them, the legs cannot be hit.
    std::optional<std::array<Rigid, 2>> feet;
};

/// Of someone whose trunk hangs straight down from their neck.
[[nodiscard]] Posture upright_posture(const Rigid& head, const Rigid& sword, const Rigid& off_hand);

[[nodiscard]] Posture moved(const Rigid& new_from_old, Posture posture);
[[nodiscard]] Posture interpolate(const Posture& from, const Posture& to, double share);

} // namespace marionette::game
