#include "app/sandbox/scenes/duel/armoury.hpp"

#include "app/game/styles.hpp"

namespace marionette::sandbox::duel {
namespace {

constexpr glm::vec3 steel_colour{0.72F, 0.76F, 0.82F};
constexpr glm::vec3 hilt_colour{0.7F, 0.46F, 0.12F};
constexpr glm::vec3 boss_colour{0.45F, 0.48F, 0.52F};
constexpr glm::vec3 ghost_colour{0.2F, 0.55F, 1.0F};

} // namespace

Armoury::Armoury(MeshLease& meshes)
    : board_(meshes.add({buckler_mesh(game::buckler_radius)})),
      boss_(meshes.add({buckler_boss_mesh(game::buckler_radius)})) {
    for (const SwordShape shape : {SwordShape::sabre, SwordShape::arming_sword, SwordShape::longsword}) {
        const double length =
            shape == SwordShape::longsword ? game::style_of(game::Rung::longsword).weapons.length : game::blade_length;
        swords_[static_cast<std::size_t>(shape)] = {meshes.add({blade_mesh(shape, length)}),
                                                    meshes.add({hilt_mesh(shape)}), length};
    }
}

void Armoury::draw_sword(SwordShape shape, const Rigid& grip, const Glow& glow, const scenery::Shapes& shapes,
                         DrawList& list) const {
    const Sword& sword = swords_[static_cast<std::size_t>(shape)];
    const auto strength = static_cast<float>(glow.strength);
    const glm::mat4 world_from_grip = matrix_of(grip);
    list.items.push_back(
        {sword.blade, world_from_grip, glm::mix(steel_colour, glow.colour, strength), 0.1F + strength});
    list.items.push_back({sword.hilt, world_from_grip, hilt_colour});
    if (strength > 0) {
        // A blade that comes edge first is only a few pixels wide, so its glow has a halo.
        DrawItem& halo = list.items.emplace_back(
            shapes.line(game::tip_of(grip, 0.1), game::tip_of(grip, sword.length), 0.04 * glow.strength, glow.colour));
        halo.shading = Shading::ghost;
        halo.glow = 1;
    }
}

void Armoury::draw_ghost(const Rigid& grip, const scenery::Shapes& shapes, DrawList& list) const {
    const Sword& sword = swords_[static_cast<std::size_t>(SwordShape::arming_sword)];
    for (const MeshId mesh : {sword.blade, sword.hilt}) {
        list.items.push_back({mesh, matrix_of(grip), ghost_colour, 0.6F, Shading::ghost, seen_by::viewers});
    }
    DrawItem& hand = list.items.emplace_back(shapes.ball(grip.position, 0.09, ghost_colour));
    hand.shading = Shading::ghost;
    hand.cameras = seen_by::viewers;
}

void Armoury::draw_buckler(const Rigid& grip, const glm::vec3& colour, DrawList& list) const {
    list.items.push_back({board_, matrix_of(grip), colour});
    list.items.push_back({boss_, matrix_of(grip), boss_colour});
}

} // namespace marionette::sandbox::duel
