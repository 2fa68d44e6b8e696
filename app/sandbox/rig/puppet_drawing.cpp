#include "app/sandbox/rig/puppet_drawing.hpp"

#include "app/sandbox/rig/drawing.hpp"

namespace marionette::sandbox {
namespace {

constexpr glm::vec3 near_colour{1.0F, 0.72F, 0.16F};
constexpr glm::vec3 held_colour{1.0F, 0.36F, 0.02F};
constexpr glm::vec3 pin_colour{0.75F, 0.015F, 0.02F};
constexpr glm::vec3 needle_colour{0.6F, 0.62F, 0.66F};
constexpr double shown_gap_m = 0.01;

std::optional<glm::vec3> light_on(const Target& target) {
    return target.held_by ? held_colour : target.highlighted ? std::optional(near_colour) : std::nullopt;
}

/// Tints the meshes that are attached to this joint. False if there are none, as with a skin.
bool tint(const Model& model, int joint, const glm::vec3& colour, std::span<DrawItem> items) {
    bool found = false;
    for (std::size_t index = 0; items.size() == model.parts.size() && index < items.size(); ++index) {
        if (model.parts[index].joint == joint && !model.parts[index].skin) {
            items[index].colour = colour;
            items[index].material.reset();
            found = true;
        }
    }
    return found;
}

void outline(const Capsule& capsule, const glm::vec3& colour, const scenery::Shapes& shapes, DrawList& list) {
    const Vec3 axis = capsule.to - capsule.from;
    const Vec3 end = capsule.radius * (glm::length(axis) > 0 ? glm::normalize(axis) : Vec3{0, 1, 0});
    draw_wire_bone({capsule.from - end}, axis + 2.0 * end, colour, shapes, list);
}

/// A map pin, stuck in from above, from the front and from the part's own side, where the body does not hide it.
void draw_pin(const Capsule& capsule, const Rigid& stage, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double needle_m = 0.03;
    constexpr double head_m = 0.016;
    const double side = (inverse(stage) * capsule.middle()).x < 0 ? -1 : 1;
    const Vec3 outward = stage.orientation * glm::normalize(Vec3{0.6 * side, 0.7, 0.55});
    const Vec3 head = capsule.middle() + outward * (capsule.radius + needle_m);
    list.items.push_back(shapes.line(capsule.middle(), head, 0.002, needle_colour));
    list.items.push_back(shapes.ball(head, head_m, pin_colour));
    list.items.back().glow = 0.3F;
}

} // namespace

void draw_handling(const Puppet& puppet, const Model& model, std::span<DrawItem> model_items,
                   const scenery::Shapes& shapes, DrawList& list) {
    // First, as adding to the list may move its items.
    std::array<const Target*, 2> untinted{};
    for (std::size_t part = 0, count = 0; part < puppet.parts().size(); ++part) {
        const Target& target = puppet.targets()[part];
        const std::optional<glm::vec3> light = light_on(target);
        if (light && !tint(model, puppet.parts()[part].joint, *light, model_items) && count < untinted.size()) {
            untinted[count++] = &target;
        }
    }
    for (std::size_t part = 0; part < puppet.parts().size(); ++part) {
        const Target& target = puppet.targets()[part];
        if (std::ranges::count(untinted, &target) > 0) {
            outline(*target.capsule, *light_on(target), shapes, list);
        }
        if (puppet.is_pinned(part)) {
            const std::optional<Vec3> pivot = puppet.pivot(part);
            draw_pin(pivot ? Capsule{*pivot, *pivot, target.capsule->radius} : *target.capsule, puppet.stage(), shapes,
                     list);
        }
        if (glm::distance(target.effector, target.pose.position) > shown_gap_m) {
            list.items.push_back(shapes.line(target.effector, target.pose.position, 0.002, held_colour));
        }
    }
}

} // namespace marionette::sandbox
