#include "app/sandbox/room.hpp"

#include "app/scenery/floor_shadows.hpp"
#include "app/scenery/landscape.hpp"
#include "app/scenery/pavilion.hpp"
#include "ik/body/heading.hpp"

namespace marionette::sandbox {
namespace {

constexpr glm::vec3 plank_colour{0.39F, 0.25F, 0.145F};
constexpr glm::vec3 paving_colour{0.36F, 0.34F, 0.31F};
constexpr glm::vec3 frame_colour{0.06F, 0.04F, 0.03F};

/// Shadows that are laid on the deck lie this far above it, which depth buffers can tell apart from across it.
constexpr float shadow_height_m = 0.003F;

const Quat face_up = ik::pitched(-half_turn / 2);

DrawItem shaded_planks(MeshId mesh, const glm::mat4& world_from_mesh, unsigned cameras) {
    DrawItem item{mesh, world_from_mesh, plank_colour, /*glow=*/-1, Shading::open_deck, cameras};
    item.world_from_mesh[3].y = shadow_height_m;
    return item;
}

/// The shadow of an upright sheet, which is too long for the shadow map.
DrawItem shadow_of(const DrawItem& sheet) {
    const glm::vec3 toward_sun = scenery::landscape_lighting().toward_sun;
    glm::mat4 flatten(1);
    flatten[1] = {-toward_sun.x / toward_sun.y, 0, -toward_sun.z / toward_sun.y, 0};
    glm::mat4 laid = flatten * sheet.world_from_mesh;
    if (glm::cross(glm::vec3(laid[0]), glm::vec3(laid[1])).y < 0) {
        laid[0] = -laid[0];
    }
    return shaded_planks(sheet.mesh, laid, sheet.cameras);
}

} // namespace

Room::Room(MeshLibrary& meshes, const scenery::Shapes& shapes)
    : meshes_(meshes), shapes_(shapes), landscape_{.mesh = meshes.add({scenery::landscape_mesh()}),
                                                   .shading = Shading::backdrop,
                                                   .cameras = seen_by::viewers} {
    scenery::Pavilion pavilion = scenery::make_pavilion(room_half_width);
    timber_ = {
        .mesh = meshes.add({std::move(pavilion.timber)}), .shading = Shading::baked, .cameras = seen_by::viewers};
    timber_shadows_ = shaded_planks(meshes.add({std::move(pavilion.shadows)}), glm::mat4(1), seen_by::viewers);
}

void Room::draw(bool deck, const Lighting* own_sky, DrawList& list) const {
    if (deck) {
        // Only the patch where shadows fall pays for looking them up. Each layer hides part of the next.
        const Rect patch = scenery::shadowed_area(meshes_, list, scenery::landscape_lighting().toward_sun);
        const glm::dvec2 low = glm::clamp(patch.corner, -room_half_width, room_half_width);
        const glm::dvec2 high = glm::clamp(patch.corner + patch.size, low, glm::dvec2(room_half_width));
        const Rigid middle{{(low.x + high.x) / 2, shadow_height_m / 2, (low.y + high.y) / 2}, face_up};
        list.items.insert(list.items.end(),
                          {timber_, timber_shadows_, shapes_.sheet(middle, high - low, plank_colour, Shading::deck),
                           shapes_.sheet({.orientation = face_up}, glm::dvec2(2 * room_half_width), plank_colour,
                                         Shading::open_deck)});
    }
    scenery::add_contact_shadows(meshes_, shapes_, list);
    if (own_sky == nullptr) {
        list.items.push_back(landscape_);
    }
    list.lighting = own_sky != nullptr ? own_sky : &scenery::landscape_lighting();
}

void Room::draw_mirror(const Rigid& eyes, DrawList& list) const {
    constexpr glm::dvec2 glass{1.0, 2.0};
    constexpr double frame_m = 0.04;
    const Rigid middle =
        Rigid{{eyes.position.x, frame_m + glass.y / 2, eyes.position.z}, eyes.orientation} * Rigid{{-0.03, 0, -1.3}};
    const auto add = [&](DrawItem item) {
        item.cameras = seen_by::eyes | seen_by::third_person_in_front;
        list.items.push_back(item);
    };
    add(shapes_.sheet(middle, glass, {}, Shading::mirror));
    for (const double side : {-0.5, 0.5}) {
        const glm::dvec2 outer = glass + 2 * frame_m;
        add(shapes_.box(middle * Rigid{{side * (glass.x + frame_m), 0, 0}}, {frame_m, outer.y, frame_m}, frame_colour));
        add(shapes_.box(middle * Rigid{{0, side * (glass.y + frame_m), 0}}, {glass.x, frame_m, frame_m}, frame_colour));
    }
    add(shapes_.sheet(middle * Rigid{{0, 0, -0.01}, ik::yawed(half_turn)}, glass, frame_colour, Shading::solid));
    add(shadow_of(shapes_.sheet(middle, glass + 2 * frame_m, {}, Shading::deck)));
    list.items.back().cameras |= seen_by::mirror;
}

void draw_plaza(const Rigid& ground, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double across = 68; // Its farthest corner is nearer than the landscape.
    list.items.push_back(
        shapes.sheet(ground * Rigid{.orientation = face_up}, {across, across}, paving_colour, Shading::floor));
}

} // namespace marionette::sandbox
