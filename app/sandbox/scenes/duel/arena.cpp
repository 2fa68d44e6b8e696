#include "app/sandbox/scenes/duel/arena.hpp"

#include "app/scenery/amphitheatre.hpp"
#include "app/scenery/landscape.hpp"

namespace marionette::sandbox::duel {
namespace {

using glm::vec3;

constexpr vec3 court_colour{0.31F, 0.225F, 0.135F};
constexpr vec3 apron_colour{0.2F, 0.2F, 0.21F};
constexpr vec3 inlay_colour{0.43F, 0.335F, 0.215F};
constexpr vec3 line_colour{0.6F, 0.52F, 0.36F};

constexpr float medallion_m = 1.5F;
constexpr float ring_m = 4.6F;
constexpr float line_width_m = 0.12F;
constexpr float paved_m = scenery::court_radius + 0.1F; // The paving runs on under the wall.
constexpr int sectors = 48;

/// What is laid on the paving lies this far above it, which depth buffers can tell apart from across the court.
constexpr float overlay_height_m = 0.003F;

/// Anticlockwise from above.
vec3 outward(int sector) {
    const auto angle = static_cast<float>(full_turn * (sector % sectors) / sectors);
    return {std::sin(angle), 0, std::cos(angle)};
}

/// Paves between two closed curves, each of which gives its point for a sector. They may touch.
void add_band(Mesh& mesh, const auto& inner, const auto& outer) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int sector = 0; sector <= sectors; ++sector) {
        mesh.positions.insert(mesh.positions.end(), {inner(sector), outer(sector)});
    }
    for (std::uint32_t at = first; at < first + 2 * sectors; at += 2) {
        if (mesh.positions[at + 2] != mesh.positions[at + 3]) {
            mesh.indices.insert(mesh.indices.end(), {at + 1, at + 3, at + 2});
        }
        if (mesh.positions[at] != mesh.positions[at + 2] && mesh.positions[at] != mesh.positions[at + 1]) {
            mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + 2});
        }
    }
    mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
}

auto circle(float radius) {
    return [radius](int sector) { return radius * outward(sector); };
}

/// A compass rose, with long points along the axes and short ones between.
vec3 rose(int sector) {
    constexpr int eighth = sectors / 8;
    const int point = (sector + eighth / 2) / eighth;
    const vec3 tip = (point % 2 == 0 ? medallion_m : 0.7F * medallion_m) * outward(point * eighth);
    const int past = sector - point * eighth;
    const vec3 notch = 0.3F * medallion_m * outward(sectors + point * eighth + (past < 0 ? -eighth : eighth) / 2);
    return glm::mix(tip, notch, static_cast<float>(std::abs(past)) / (0.5F * eighth));
}

/// The crescent that the wall shades. It is too far out for the shadow map.
Mesh wall_shadow() {
    const vec3 toward_sun = Arena::lighting().toward_sun;
    const vec3 cast = vec3{-toward_sun.x, 0, -toward_sun.z} * (scenery::court_wall_height / toward_sun.y);
    const auto edge = [&](int sector) {
        // Where a ray from the middle leaves the circle of the wall's top, as the sun casts it on the floor.
        const float along = glm::dot(outward(sector), cast);
        const float reach = along + std::sqrt(along * along - glm::dot(cast, cast) + paved_m * paved_m);
        return std::min(reach, paved_m) * outward(sector);
    };
    Mesh shadow;
    add_band(shadow, edge, circle(paved_m));
    return shadow;
}

} // namespace

Arena::Arena(MeshLease& meshes) {
    const auto add = [&](Mesh mesh, const vec3& colour, Shading shading) -> DrawItem& {
        return items_.emplace_back(DrawItem{
            .mesh = meshes.add({std::move(mesh)}), .colour = colour, .shading = shading, .cameras = seen_by::viewers});
    };
    add(scenery::amphitheatre_mesh(lighting()), {}, Shading::baked);

    DrawItem& shadow = add(wall_shadow(), apron_colour, Shading::floor);
    shadow.glow = -1;
    shadow.world_from_mesh[3].y = overlay_height_m;

    // The colours of the paving lie side by side, so that no pixel is shaded twice.
    Mesh court;
    Mesh inlay;
    Mesh line;
    Mesh apron;
    add_band(inlay, circle(0), rose);
    add_band(court, rose, circle(medallion_m));
    add_band(inlay, circle(medallion_m), circle(medallion_m + line_width_m / 2));
    add_band(court, circle(medallion_m + line_width_m / 2), circle(ring_m));
    add_band(line, circle(ring_m), circle(ring_m + line_width_m));
    add_band(apron, circle(ring_m + line_width_m), circle(paved_m));
    add(std::move(court), court_colour, Shading::floor);
    add(std::move(inlay), inlay_colour, Shading::floor);
    add(std::move(line), line_colour, Shading::floor);
    add(std::move(apron), apron_colour, Shading::floor);

    add(scenery::highland_mesh(), {}, Shading::backdrop);
}

void Arena::draw(DrawList& list) const {
    list.items.insert(list.items.end(), items_.begin(), items_.end());
}

const Lighting& Arena::lighting() {
    return scenery::highland_lighting();
}

} // namespace marionette::sandbox::duel
