#include "tests/support/catch.hpp"

#include <marionette/mesh.hpp>

#include <glm/geometric.hpp>

namespace marionette {

TEST_CASE("a mirrored triangle is wound to agree with its mirrored normal") {
    const Mesh facing_right{
        .positions = {{1, 0, 0}, {1, 1, 0}, {1, 0, 1}}, .normals = {3, glm::vec3{1, 0, 0}}, .indices = {0, 1, 2}};
    const Mesh mesh = mirrored(facing_right);
    const auto corner = [&](std::size_t index) { return mesh.positions[mesh.indices[index]]; };
    CHECK(corner(0) == glm::vec3{-1, 0, 0});
    CHECK(mesh.normals[0] == glm::vec3{-1, 0, 0});
    CHECK(glm::cross(corner(1) - corner(0), corner(2) - corner(0)) == mesh.normals[0]);
}

} // namespace marionette
