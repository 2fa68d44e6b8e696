#pragma once

#include <marionette/geometry.hpp>

#include <span>

namespace marionette::ik {

class TextbookChain;

/// FABRIK's first pass, on a chain's pivots followed by its tip. It leaves the root off its base.
void drag_to_target(std::span<Vec3> points, const Vec3& target);

/// One iteration of forward and backward reaching IK as it is taught (Aristidou and Lasenby, 2011, algorithm 1).
/// `points` is scratch memory, for one more than the chain has joints.
void iterate_textbook_fabrik(TextbookChain& chain, std::span<Vec3> points);

} // namespace marionette::ik
