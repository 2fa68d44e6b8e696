#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace marionette::formats {

/// Three of a polygon's corners, by their places in its list.
using CornerTriple = std::array<std::uint32_t, 3>;

/// The n - 2 triangles that cover a face of n corners and keep its winding; none if n is below 3. The face may be
/// concave, lie in any plane or near one, and touch itself, as around a hole. A repeated corner gives a triangle with
/// no area. A face that crosses itself has no inside, and may get triangles that overlap. Throws a Failure, with only
/// the cause, for a face of tens of thousands of corners that zigzags so much that it would take many seconds.
[[nodiscard]] std::vector<CornerTriple> triangulate_polygon(std::span<const glm::vec3> corners);

} // namespace marionette::formats
