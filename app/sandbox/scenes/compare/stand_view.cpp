#include "app/sandbox/scenes/compare/stand_view.hpp"

#include "app/sandbox/rig/drawing.hpp"

#include <cmath>

namespace marionette::sandbox::compare {
namespace {

constexpr glm::vec3 pivot_colour{0.06F, 0.07F, 0.09F};

struct Pen {
    glm::vec3 colour;
    double width_m;
};
/// In the order of Stroke::Ink. What is wanted has the cube's colour.
constexpr std::array<Pen, 4> pens{{{{0.2F, 0.22F, 0.24F}, 0.002},
                                   {{0.95F, 0.95F, 0.95F}, 0.0028},
                                   {{1.0F, 0.36F, 0.02F}, 0.0028},
                                   {{0.85F, 0.95F, 0.03F}, 0.0034}}};

void draw_bones(const Stand& stand, const Rigid& place, const scenery::Shapes& shapes, DrawList& list) {
    constexpr int most_drawn_pivots = 24; // More would hide the bones.
    const Step& shown = stand.shown();
    const int joints = stand.chain().size() - 1;
    const int elbow = stand.kind() == SolverKind::analytic ? elbow_of(stand.chain()) : 0;
    const glm::vec3 colour = compared_solvers[stand.solver()].colour;
    const std::array shades{colour, glm::pow(colour, glm::vec3(0.65F))};
    const double length = chain_length / joints;
    const double taper = elbow > 0 ? 0 : 0.3; // Bones that are locked together look like one.
    for (int joint = 0; joint < joints; ++joint) {
        const Rigid frame = place * shown.frames[joint].rigid();
        const double width = std::min(0.022, 0.05 / std::sqrt(joints)) * (1 - taper * joint / joints);
        const bool second_shade = elbow > 0 ? joint >= elbow : joint % 2 == 1;
        list.items.push_back(
            shapes.box(frame * Rigid{{0, length / 2, 0}}, {width, length, 0.45 * width}, shades[second_shade ? 1 : 0]));
        const bool turns = elbow == 0 || joint == 0 || joint == elbow;
        if (const bool lit = joint == shown.joint; lit || (turns && (joints <= most_drawn_pivots || elbow > 0))) {
            list.items.push_back(
                shapes.ball(frame.position, (lit ? 1.5 : 1.2) * width, lit ? pens.back().colour : pivot_colour));
            list.items.back().glow = lit ? 0.5F : 0;
            list.items.back().cameras = seen_by::viewers; // The bones' shadows cover theirs.
        }
    }
}

void draw_stroke(const Stroke& stroke, const Rigid& place, const scenery::Shapes& shapes, DrawList& list) {
    const auto line = [&](const Vec3& from, const Vec3& to) {
        const Pen& pen = pens[static_cast<std::size_t>(stroke.ink)];
        list.items.push_back(shapes.line(place * from, place * to, pen.width_m, pen.colour));
        list.items.back().shading = stroke.ink == Stroke::Ink::faint ? Shading::glowing : Shading::x_ray;
    };
    constexpr double shortest_m = 5e-4;
    const double length = glm::distance(stroke.from, stroke.to);
    if (length < shortest_m) {
        return;
    }
    line(stroke.from, stroke.to);
    if (stroke.is_arrow) {
        const Vec3 back = (stroke.from - stroke.to) * std::min(0.016 / length, 0.4);
        const Vec3 aside = 0.45 * glm::cross(back, Vec3{0, 0, 1});
        line(stroke.to, stroke.to + back + aside);
        line(stroke.to, stroke.to + back - aside);
    }
}

} // namespace

void draw_chain(const Stand& stand, const Rigid& world_from_stand, const scenery::Shapes& shapes, DrawList& list) {
    draw_bones(stand, world_from_stand, shapes, list);
    draw_stand(world_from_stand, 0.06, shapes, list);
    for (const Stroke& stroke : stand.shown().strokes) {
        draw_stroke(stroke, world_from_stand, shapes, list);
    }
}

} // namespace marionette::sandbox::compare
