#pragma once

#include "app/sandbox/scenes/duel/weapons.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::duel {

/// How a blade is lit from within, to show a rule.
struct Glow {
    glm::vec3 colour{0};
    double strength = 0; ///< From 0 to 1.
};

/// The meshes of every weapon, and their drawing.
class Armoury {
public:
    /// The lease must outlive it.
    explicit Armoury(MeshLease& meshes);

    void draw_sword(SwordShape shape, const Rigid& grip, const Glow& glow, const scenery::Shapes& shapes,
                    DrawList& list) const;
    /// Where the player's hand really is, while the sword is kept from it.
    void draw_ghost(const Rigid& grip, const scenery::Shapes& shapes, DrawList& list) const;
    void draw_buckler(const Rigid& grip, const glm::vec3& colour, DrawList& list) const;

private:
    struct Sword {
        MeshId blade = 0;
        MeshId hilt = 0;
        double length = 0;
    };

    std::array<Sword, 3> swords_; ///< In the order of SwordShape.
    MeshId board_;
    MeshId boss_;
};

} // namespace marionette::sandbox::duel
