#include "engine/render/reflection.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace marionette::render {
namespace {

Rect bounds_in_image(const glm::dmat4& clip_from_glass) {
    glm::dvec2 low(1);
    glm::dvec2 high(0);
    int corners_behind = 0;
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5}) {
            const glm::dvec4 corner = clip_from_glass * glm::dvec4(x, y, 0, 1);
            const glm::dvec2 in_image = glm::clamp(glm::dvec2(corner) / corner.w / 2.0 + 0.5, 0.0, 1.0);
            low = glm::min(low, in_image);
            high = glm::max(high, in_image);
            corners_behind += corner.w <= 0 ? 1 : 0;
        }
    }
    return corners_behind == 0 ? Rect{low, high - low} : Rect{{0, 0}, glm::dvec2(corners_behind < 4 ? 1 : 0)};
}

} // namespace

std::optional<Reflection> reflection_in(const glm::dmat4& world_from_glass, const Camera& camera) {
    constexpr double nearest_m = 0.01;
    const glm::dmat4 glass_from_world = glm::inverse(world_from_glass);
    glm::dvec4 plane = glm::row(glass_from_world, 2);
    plane /= glm::length(Vec3(plane));
    const glm::dvec4 eye(camera.pose.position, 1);
    const glm::dmat4 direct = clip_from_world(camera);
    const Rect glass = bounds_in_image(direct * world_from_glass);
    if (glm::dot(plane, eye) < nearest_m || !(glm::min(glass.size.x, glass.size.y) > 0)) {
        return std::nullopt;
    }
    const glm::dmat4 flip = world_from_glass * glm::scale(glm::dmat4(1), {1, 1, -1}) * glass_from_world;
    // Depth is the distance from the glass divided by the distance along the view, which makes the glass the near
    // plane. That ratio is at most 1 / cos(angle off axis), so dividing by 4 keeps it below 1 out to 75 degrees.
    return Reflection{glm::row(direct * flip, 2, plane / 4.0), flip * eye, glass};
}

} // namespace marionette::render
