#include "app/scenery/shapes.hpp"

#include "engine/formats/readers.hpp"
#include "ik/model/primitives.hpp"

namespace marionette::scenery {
namespace {

Mesh square() {
    return {.positions = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}},
            .normals = {4, glm::vec3{0, 0, 1}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

DrawItem item(MeshId mesh, const Rigid& centre, const Vec3& size, const glm::vec3& colour) {
    constexpr double thinnest_m = 1e-4; // A flat box would have no normals.
    const glm::mat3 turn = glm::mat3_cast(glm::quat(centre.orientation));
    const glm::vec3 scale = glm::max(size, thinnest_m);
    return {mesh,
            {glm::vec4(turn[0] * scale.x, 0), glm::vec4(turn[1] * scale.y, 0), glm::vec4(turn[2] * scale.z, 0),
             glm::vec4(centre.position, 1)},
            colour};
}

} // namespace

Shapes::Shapes(MeshLibrary& meshes, const std::filesystem::path& assets)
    : cube_(meshes.add({formats::read_obj(assets / "meshes/cube.obj").or_throw()})),
      sphere_(meshes.add({formats::read_obj(assets / "meshes/sphere.obj").or_throw()})),
      square_(meshes.add({square()})), bone_(meshes.add({ik::bone_mesh()})) {}

DrawItem Shapes::box(const Rigid& centre, const Vec3& size, const glm::vec3& colour) const {
    return item(cube_, centre, size, colour);
}

DrawItem Shapes::ball(const Vec3& centre, double diameter, const glm::vec3& colour) const {
    return item(sphere_, {centre}, Vec3(diameter), colour);
}

DrawItem Shapes::bone(const Rigid& joint, const Vec3& tip, const glm::vec3& colour) const {
    const double length = glm::length(tip);
    const double width = std::min(0.5 * length, 0.008 + 0.14 * length);
    return item(bone_, joint * Rigid{.orientation = shortest_arc({0, 1, 0}, tip)}, {width, length, width}, colour);
}

DrawItem Shapes::sheet(const Rigid& centre, const glm::dvec2& size, const glm::vec3& colour, Shading shading) const {
    DrawItem sheet = item(square_, centre, {size, 1}, colour);
    sheet.shading = shading;
    sheet.cameras = seen_by::viewers;
    return sheet;
}

DrawItem Shapes::line(const Vec3& from, const Vec3& to, double width, const glm::vec3& colour) const {
    DrawItem line =
        box({(from + to) / 2.0, shortest_arc({0, 0, 1}, to - from)}, {width, width, glm::distance(from, to)}, colour);
    line.shading = Shading::glowing;
    line.cameras = seen_by::viewers;
    return line;
}

} // namespace marionette::scenery
