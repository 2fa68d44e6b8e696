#include "app/sandbox/room.hpp"

#include "ik/body/heading.hpp"

namespace marionette::sandbox {
namespace {

constexpr double width = 2 * room_half_width;
constexpr double height = 3.6;
constexpr glm::vec3 floor_colour{0.27F, 0.265F, 0.26F};
constexpr glm::vec3 wall_colour{0.50F, 0.55F, 0.60F};
constexpr glm::vec3 trim_colour{0.035F, 0.045F, 0.06F};
constexpr glm::vec3 lamp_colour{1.0F, 0.97F, 0.90F};
constexpr glm::vec3 daylight_colour{0.78F, 0.89F, 1.0F};

/// Its origin is at the foot of the wall's middle, and +Z points into the room.
Rigid wall_frame(int wall) {
    return Rigid{.orientation = ik::yawed(wall * half_turn / 2)} * Rigid{{0, 0, -room_half_width}};
}

/// Flat fittings stand this far off what they are on, which depth buffers can tell apart from across the room.
constexpr double layer_m = 0.01;

void draw_fittings(const scenery::Shapes& shapes, DrawList& list) {
    for (int wall = 0; wall < 4; ++wall) {
        const Rigid frame = wall_frame(wall);
        const auto add = [&](const Vec3& centre, const glm::dvec2& size, const glm::vec3& colour) {
            list.items.push_back(shapes.sheet(frame * Rigid{centre}, size, colour, Shading::glowing));
        };
        for (const double along : {-3.0, -1.0, 1.0, 3.0}) {
            for (const double pane : {-0.36, 0.36}) {
                add({along + pane, 2.65, 2 * layer_m}, {0.68, 0.7}, daylight_colour);
            }
            add({along, 2.65, layer_m}, {1.5, 0.8}, trim_colour);
        }
        add({0, 0.06, layer_m}, {width, 0.12}, trim_colour);
    }
    for (const double x : {-3.0, -1.0, 1.0, 3.0}) {
        for (const double z : {-3.0, 1.0, 3.0, -1.0}) {
            list.items.push_back(shapes.sheet({{x, height - layer_m, z}, ik::pitched(half_turn / 2)}, {0.9, 0.14},
                                              lamp_colour, Shading::glowing));
        }
    }
}

} // namespace

void draw_room(const scenery::Shapes& shapes, DrawList& list) {
    draw_fittings(shapes, list);
    list.items.push_back(
        shapes.sheet({.orientation = ik::pitched(-half_turn / 2)}, {width, width}, floor_colour, Shading::floor));
    list.items.push_back(
        shapes.sheet({{0, height, 0}, ik::pitched(half_turn / 2)}, {width, width}, wall_colour, Shading::wall));
    for (int wall = 0; wall < 4; ++wall) {
        list.items.push_back(
            shapes.sheet(wall_frame(wall) * Rigid{{0, height / 2, 0}}, {width, height}, wall_colour, Shading::wall));
    }
}

void draw_open_air(const Rigid& ground, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double across = 68; // Its farthest corner is within a camera's range.
    constexpr double sky_height = 22;
    constexpr glm::vec3 sky_colour{0.42F, 0.6F, 0.86F};
    const auto add = [&](const Rigid& place, double tall, const glm::vec3& colour, Shading shading) {
        list.items.push_back(shapes.sheet(ground * place, {across, tall}, colour, shading));
    };
    add({.orientation = ik::pitched(-half_turn / 2)}, across, floor_colour, Shading::floor);
    add({{0, sky_height, 0}, ik::pitched(half_turn / 2)}, across, sky_colour, Shading::glowing);
    for (int side = 0; side < 4; ++side) {
        add(Rigid{.orientation = ik::yawed(side * half_turn / 2)} * Rigid{{0, sky_height / 2, -across / 2}}, sky_height,
            sky_colour, Shading::glowing);
    }
}

void draw_mirror(const Rigid& eyes, const scenery::Shapes& shapes, DrawList& list) {
    constexpr glm::dvec2 glass{1.5, 2.3};
    constexpr double frame_m = 0.04;
    constexpr glm::vec3 tint{0.5F, 0.62F, 0.66F};
    const Rigid middle =
        Rigid{{eyes.position.x, frame_m + glass.y / 2, eyes.position.z}, eyes.orientation} * Rigid{{0.1, 0, -1.3}};
    list.items.push_back(shapes.sheet(middle, glass, tint, Shading::mirror));
    list.items.push_back(
        shapes.box(middle * Rigid{{0, 0, -layer_m - frame_m / 2}}, {glass + 2 * frame_m, frame_m}, trim_colour));
    list.items.back().cameras = seen_by::viewers;
}

} // namespace marionette::sandbox
