// People crane their neck to see their feet, but in a headset they only tip their head, and would see their chest. So
// for their own eyes the trunk is drawn back, while the hands and the feet stay where they are.
#pragma once

#include <marionette/body.hpp>

namespace marionette::figure {

/// How far the chest is drawn back, in the world. It is zero unless the head looks well down.
[[nodiscard]] Vec3 setback(const Rigid& head, const BodyPose& body);

/// Moves the trunk and the tops of the legs, which are left to be solved again.
[[nodiscard]] BodyPose drawn_back(BodyPose body, const Vec3& setback);

} // namespace marionette::figure
