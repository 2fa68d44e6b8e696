#include "app/sandbox/scenes/skinning/subjects.hpp"

#include "app/sandbox/figure/mannequin.hpp"
#include "engine/formats/readers.hpp"

namespace marionette::sandbox::skinning {
namespace {

constexpr float bone_length = 0.17F;
constexpr float radius = 0.045F;
constexpr std::uint32_t sides = 32;
constexpr std::uint32_t rings = 41;

/// Each ring is joined to the one before.
void add_ring(Mesh& mesh, float height, float ring_radius, float facing_up) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t side = 0; side <= sides; ++side) {
        const double around = static_cast<double>(side) / sides;
        const glm::vec3 outward(std::sin(full_turn * around), 0, std::cos(full_turn * around));
        mesh.positions.push_back(ring_radius * outward + glm::vec3(0, height, 0));
        mesh.normals.push_back(facing_up == 0 ? outward : glm::vec3(0, facing_up, 0));
        mesh.uvs.emplace_back(6 * around, 4 * height / bone_length + 0.01F);
        if (const std::uint32_t at = first + side; first > 0 && side > 0) {
            mesh.indices.insert(mesh.indices.end(), {at, at - 1, at - sides - 2, at, at - sides - 2, at - sides - 1});
        }
    }
}

/// A stripe along the cylinder, crossed by a thin line round it.
Texture stripes() {
    constexpr int size = 32;
    Texture texture{size, size};
    for (int pixel = 0; pixel < size * size; ++pixel) {
        glm::u8vec3 colour = pixel % size < size / 2 ? glm::u8vec3(232, 228, 216) : glm::u8vec3(52, 128, 196);
        colour = pixel / size < 2 ? glm::u8vec3(glm::vec3(colour) * 0.6F) : colour;
        texture.pixels.insert(texture.pixels.end(), {colour.r, colour.g, colour.b, 255});
    }
    return texture;
}

} // namespace

Model make_cylinder() {
    Part part{.colour = glm::vec3(0.85F), .name = "cylinder", .texture = 0};
    add_ring(part.mesh, 0, 0, -1);
    add_ring(part.mesh, 0, radius, -1);
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        add_ring(part.mesh, 2 * bone_length * static_cast<float>(ring) / (rings - 1), radius, 0);
    }
    add_ring(part.mesh, 2 * bone_length, radius, 1);
    add_ring(part.mesh, 2 * bone_length, 0, 1);

    const Range bend{glm::radians(-135.0), glm::radians(135.0)};
    const Range tilt{glm::radians(-45.0), glm::radians(45.0)};
    const Range twist{-half_turn, half_turn};
    const Transform along{.position = {0, bone_length, 0}};
    return {
        .skeleton = Skeleton(
            {{.name = "lower", .kind = JointKind::ball, .limits = {tilt, twist, tilt}},
             {.name = "upper", .parent = 0, .kind = JointKind::ball, .origin = along, .limits = {bend, twist, bend}},
             {.name = "upper_end", .parent = 1, .origin = along}}),
        .parts = {std::move(part)},
        .textures = {stripes()}};
}

Model load_arm(const std::filesystem::path& assets) {
    Model arm = load_model(assets / "meshes/arm.skel", {.shapes = false}).or_throw();
    arm.parts = {{.mesh = formats::read_obj(assets / "meshes/arm.obj").or_throw(), .colour = figure::skin_colour},
                 {.mesh = formats::read_obj(assets / "meshes/nails.obj").or_throw(), .colour = figure::nail_colour}};
    return arm;
}

} // namespace marionette::sandbox::skinning
