#pragma once

#include "app/sandbox/rig/ik_rig.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox {

inline constexpr glm::vec3 rig_blue{0.03F, 0.22F, 0.62F};

/// A box for each joint that has one, in two shades of `colour`.
void draw_rig(const IkRig& rig, const glm::vec3& colour, const scenery::Shapes& shapes, DrawList& list);
/// The same for any skeleton, with its `frames` in world space.
void draw_skeleton(const Skeleton& skeleton, const Pose& pose, std::span<const Transform> frames,
                   const glm::vec3& colour, const scenery::Shapes& shapes, DrawList& list);

/// A cube `side` metres across, and a line over any gap to its effector.
void draw_target(const Target& target, double side, const scenery::Shapes& shapes, DrawList& list);

/// Each as draw_target, smaller if they are many.
void draw_targets(std::span<const Target> targets, const scenery::Shapes& shapes, DrawList& list);

/// The edges of a box from a joint to `tip`, which is in its frame. They show through skin.
void draw_wire_bone(const Rigid& joint, const Vec3& tip, const glm::vec3& colour, const scenery::Shapes& shapes,
                    DrawList& list);

/// How far below the given place a stand's top is, in metres.
inline constexpr double stand_clearance = 0.015;

/// A post from the floor, with a top `width` metres across.
void draw_stand(const Rigid& place, double width, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox
