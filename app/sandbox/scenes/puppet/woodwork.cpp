#include "app/sandbox/scenes/puppet/woodwork.hpp"

#include "app/sandbox/figure/loft.hpp"

namespace marionette::sandbox::puppet {
namespace {

Mesh tube(std::span<const figure::Ring> rings, int sides) {
    Part part;
    figure::add_tube(part, rings, sides);
    return std::move(part.mesh);
}

} // namespace

Mesh turned_piece(std::initializer_list<Section> sections) {
    constexpr int rings_between = 3;
    constexpr int sides = 20;
    const auto at = [&](std::ptrdiff_t index) {
        const Section& each = sections.begin()[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(sections) - 1)];
        return glm::vec4{each.y, each.half_width, each.half_depth > 0 ? each.half_depth : each.half_width, each.z};
    };
    std::vector<figure::Ring> rings;
    for (int ring = 0; ring <= rings_between * (std::ssize(sections) - 1); ++ring) {
        // A Catmull-Rom spline, in Hermite form.
        const int index = ring / rings_between;
        const float u = static_cast<float>(ring % rings_between) / rings_between;
        const glm::vec4 leaving = (at(index + 1) - at(index - 1)) / 2.0F;
        const glm::vec4 arriving = (at(index + 2) - at(index)) / 2.0F;
        const glm::vec4 span = at(index + 1) - at(index);
        const glm::vec4 point =
            at(index) +
            u * (leaving + u * (3.0F * span - 2.0F * leaving - arriving + u * (leaving + arriving - 2.0F * span)));
        rings.push_back({{0, point.x, point.w}, {point.y, point.z}});
    }
    return tube(rings, sides);
}

Mesh ellipsoid(const glm::vec3& centre, const glm::vec3& radii) {
    constexpr int bands = 10;
    std::vector<figure::Ring> rings;
    for (int band = 0; band < bands; ++band) {
        const auto angle = static_cast<float>(half_turn * (band + 0.5) / bands);
        rings.push_back(
            {centre - glm::vec3{0, radii.y * std::cos(angle), 0}, glm::vec2{radii.x, radii.z} * std::sin(angle)});
    }
    return tube(rings, 16);
}

Texture wood_grain() {
    constexpr int side = 128;
    Texture grain{side, side};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const double u = full_turn * column / side;
            const double v = full_turn * row / side;
            // Growth rings of uneven width that wander along the piece, each with a narrow dark edge.
            const double phase =
                9 * u + 2.2 * std::sin(2 * u + 1) + 1.6 * std::sin(v + u) + 0.7 * std::sin(2 * v - 3 * u);
            const double dark =
                std::pow((1 + std::sin(phase)) / 2, 3) * 0.75 + (1 + std::sin(31 * u + std::sin(v))) / 8;
            const glm::u8vec3 colour = glm::mix(Vec3{255, 255, 255}, Vec3{232, 218, 200}, dark);
            grain.pixels.insert(grain.pixels.end(), {colour.r, colour.g, colour.b, 255});
        }
    }
    return grain;
}

Part wooden_part(int joint, Mesh mesh, const glm::vec3& colour) {
    // The grain is projected straight through, as if the piece were cut from a block, and each joint's from another.
    const glm::vec2 block = static_cast<float>(joint) * glm::vec2{0.37F, 0.61F};
    for (const glm::vec3& position : mesh.positions) {
        mesh.uvs.push_back(block + glm::vec2{3.6F * position.x + 2.4F * position.z, 1.3F * position.y});
    }
    return {.joint = joint,
            .mesh = std::move(mesh),
            .colour = colour,
            .texture = 0,
            .material = Material{.name = "wood", .metallic = 0, .roughness = 0.42F}};
}

} // namespace marionette::sandbox::puppet
