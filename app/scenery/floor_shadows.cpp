#include "app/scenery/floor_shadows.hpp"

#include <glm/gtc/matrix_access.hpp>

namespace marionette::scenery {
namespace {

constexpr float reach_m = 0.3F;  // Higher things darken the floor too little to see.
constexpr float widest_m = 0.7F; // From its middle. Anything wider is part of the setting.
constexpr float darkest = 0.72F;
constexpr float above_floor_m = 0.005F;
constexpr std::size_t most_patches = 64;

/// An ellipse on the floor, whose points are `centre + axes * v` for unit vectors v.
struct Patch {
    glm::vec2 centre{0};
    glm::mat2 axes{1};
    float darkness = 0;
};

std::optional<Patch> patch_under(const Bounds& box, const glm::mat4& world_from_mesh) {
    const glm::vec4 centre = world_from_mesh * glm::vec4(box.centre, 1);
    const auto extent = [&](int axis) { return glm::vec3(glm::row(world_from_mesh, axis)) * box.half_size; };
    const float gap = std::max(centre.y - glm::length(extent(1)), 0.0F);
    if (!(gap < reach_m)) {
        return std::nullopt;
    }
    const glm::vec3 x = extent(0);
    const glm::vec3 z = extent(2);
    const float width = std::max(glm::length(x), glm::length(z));
    if (!(width < widest_m)) {
        return std::nullopt;
    }
    // The footprint of the ellipsoid in the box, blurred, by the Cholesky factor of its covariance.
    const float blur = 0.035F + 0.3F * gap;
    const float across = std::sqrt(glm::dot(x, x) + blur * blur);
    const float slant = glm::dot(x, z) / across;
    const float along = std::sqrt(std::max(glm::dot(z, z) - slant * slant, 0.0F) + blur * blur);
    const float nearness = 1 - gap / reach_m;
    constexpr float spread = 2.3F; // The shading is half as dark at 1 / 2.2 of its radius.
    return Patch{{centre.x, centre.z},
                 spread * glm::mat2(across, slant, 0, along),
                 nearness * nearness * std::min(width / blur, 1.0F)};
}

/// A foot may be a sock, a shoe and a sole. Patches that lie on each other share the darkness of one.
float crowding(const Patch& patch, std::span<const Patch> all) {
    const glm::mat2 to_unit = glm::inverse(patch.axes);
    float sum = 0;
    for (const Patch& other : all) {
        const glm::vec2 away = to_unit * (other.centre - patch.centre);
        const float inside = std::max(1 - glm::dot(away, away), 0.0F);
        sum += other.darkness * inside * inside * inside;
    }
    return std::max(sum, 1.0F);
}

} // namespace

void add_contact_shadows(const MeshLibrary& meshes, const Shapes& shapes, DrawList& list) {
    std::array<Patch, most_patches> patches;
    std::size_t count = 0;
    for (const DrawItem& item : list.items) {
        if ((item.cameras & seen_by::light) == 0 || count == most_patches) {
            continue;
        }
        for (const Bounds& box : meshes[item.mesh].bounds) {
            if (const auto patch = patch_under(box, list.world_from_bounds(item, box)); patch && count < most_patches) {
                patches[count++] = *patch;
            }
        }
    }
    for (const Patch& patch : std::span(patches).first(count)) {
        DrawItem& item = list.items.emplace_back(shapes.sheet({}, {1, 1}, {}, Shading::contact));
        item.world_from_mesh = {glm::vec4(2 * patch.axes[0].x, 0, 2 * patch.axes[0].y, 0),
                                glm::vec4(0, 0, -2 * patch.axes[1].y, 0), glm::vec4(0, 1, 0, 0),
                                glm::vec4(patch.centre.x, above_floor_m, patch.centre.y, 1)};
        item.glow = darkest * patch.darkness / crowding(patch, std::span(patches).first(count));
    }
}

Rect shadowed_area(const MeshLibrary& meshes, const DrawList& list, const glm::vec3& toward_sun) {
    constexpr float margin_m = 0.15F; // A vertex that follows several joints can leave its box.
    const glm::vec2 slant = -glm::vec2(toward_sun.x, toward_sun.z) / toward_sun.y;
    const glm::mat4x2 floor_from_world{{1, 0}, slant, {0, 1}, {0, 0}};
    glm::vec2 low(1e6F);
    glm::vec2 high(-1e6F);
    for (const DrawItem& item : list.items) {
        if ((item.cameras & seen_by::light) == 0) {
            continue;
        }
        for (const Bounds& box : meshes[item.mesh].bounds) {
            const glm::mat4x2 cast = floor_from_world * list.world_from_bounds(item, box);
            const glm::vec2 centre = cast * glm::vec4(box.centre, 1);
            const glm::vec2 reach =
                glm::mat3x2(glm::abs(cast[0]), glm::abs(cast[1]), glm::abs(cast[2])) * box.half_size;
            low = glm::min(low, centre - reach - margin_m);
            high = glm::max(high, centre + reach + margin_m);
        }
    }
    return {low, high - low};
}

} // namespace marionette::scenery
