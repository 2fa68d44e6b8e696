#include <marionette/mesh.hpp>

#include <utility>

namespace marionette {

Mesh mirrored(Mesh mesh) {
    for (glm::vec3& position : mesh.positions) {
        position.x = -position.x;
    }
    for (glm::vec3& normal : mesh.normals) {
        normal.x = -normal.x;
    }
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
    }
    return mesh;
}

} // namespace marionette
