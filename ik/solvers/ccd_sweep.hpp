#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// Applies `fraction` of the single-link move that brings `effectors` closest to their targets, and leaves the link's
/// frame stale. Of links coupled by a mimic, only the leader acts: it moves them all, for all their end effectors.
void move_link(Linkage& linkage, int index, std::span<const Effector> effectors, double fraction, double damping);

/// One CCD sweep, from the root outward. `damping`, from 0 to 1, slows links with a short lever arm. Updates frames.
void sweep(Linkage& linkage, double damping);

/// Whether the linkage has one goal, a position, and neither sliders nor coupled links, as `stretch` needs.
[[nodiscard]] bool can_stretch(const Linkage& linkage);

/// The chain's length minus the distance from its root to `place`.
[[nodiscard]] double slack_at(const Linkage& linkage, const Rigid& place);

/// Aims the chain at the target, and scales each bone's sideways offset from that line by `bend`; 0 straightens it.
void stretch(Linkage& linkage, double bend);

} // namespace marionette::ik
