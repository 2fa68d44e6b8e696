#include "engine/simulator/layer_shapes.hpp"

#include <array>
#include <cmath>

namespace marionette::simulator {
namespace {

/// Written so that infinity or NaN, as from a layer of zero size, counts as outside.
std::optional<ImagePoint> if_inside(const glm::dvec2& place) {
    return place.x >= 0 && place.x <= 1 && place.y >= 0 && place.y <= 1 ? std::optional(ImagePoint{place})
                                                                        : std::nullopt;
}

/// Where the ray leaves a sphere about the origin, divided by the radius. `round` is 1 on each axis that the surface
/// curves along, so a 0 in it makes a cylinder.
std::optional<Vec3> exit_point(const Vec3& eye, const Vec3& direction, double radius, const Vec3& round) {
    const Vec3 start = radius > 0 ? eye / radius : Vec3(0);
    const double a = glm::dot(direction * round, direction);
    const double half_b = glm::dot(start * round, direction);
    const double c = glm::dot(start * round, start) - 1;
    const double along = (std::sqrt(half_b * half_b - a * c) - half_b) / a; // NaN for a miss.
    return along > 0 ? std::optional(start + direction * along) : std::nullopt;
}

double longitude_of(const Vec3& point) {
    return std::atan2(point.x, -point.z);
}

} // namespace

std::optional<ImagePoint> ViewShape::hit(const Vec3& /*eye*/, const Vec3& direction) const {
    const glm::dvec2 corner(tangents.left, tangents.up);
    const glm::dvec2 span = glm::dvec2(tangents.right, tangents.down) - corner;
    return direction.z < 0 ? if_inside((glm::dvec2(direction) / -direction.z - corner) / span) : std::nullopt;
}

std::optional<ImagePoint> QuadShape::hit(const Vec3& eye, const Vec3& direction) const {
    const glm::dvec2 point(eye + direction * (eye.z / -direction.z));
    return eye.z > 0 && direction.z < 0 ? if_inside(glm::dvec2(point.x, -point.y) / size + 0.5) : std::nullopt;
}

std::optional<ImagePoint> CylinderShape::hit(const Vec3& eye, const Vec3& direction) const {
    const std::optional<Vec3> point = exit_point(eye, direction, radius, {1, 0, 1});
    return point ? if_inside(glm::dvec2(longitude_of(*point), -point->y * aspect_ratio) / central_angle + 0.5)
                 : std::nullopt;
}

SphereShape SphereShape::spanning(double radius, double longitude, double upper, double lower) {
    return {radius,
            {2 * half_turn / longitude, half_turn / (upper - lower)},
            {0.5 - half_turn / longitude, (upper - half_turn / 2) / (upper - lower)}};
}

std::optional<ImagePoint> SphereShape::hit(const Vec3& eye, const Vec3& direction) const {
    const std::optional<Vec3> point = exit_point(eye, direction, radius, Vec3(1));
    if (!point) {
        return std::nullopt;
    }
    const double latitude = std::asin(glm::clamp(point->y, -1.0, 1.0));
    return if_inside((glm::dvec2(longitude_of(*point) / 2, -latitude) / half_turn + 0.5) * scale + bias);
}

std::optional<ImagePoint> CubeShape::hit(const Vec3& /*eye*/, const Vec3& direction) {
    const Vec3& d = direction;
    const Vec3 size = glm::abs(d);
    const int axis = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
    const int face = 2 * axis + (d[axis] < 0 ? 1 : 0);
    const std::array<glm::dvec2, 6> on_face{
        {{-d.z, -d.y}, {d.z, -d.y}, {d.x, d.z}, {d.x, -d.z}, {d.x, -d.y}, {-d.x, -d.y}}};
    return ImagePoint{on_face[static_cast<std::size_t>(face)] / (2 * size[axis]) + 0.5, face};
}

} // namespace marionette::simulator
