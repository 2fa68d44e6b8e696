#pragma once

#include "app/game/posed_fighter.hpp"
#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/figure/fencer_model.hpp"
#include "app/sandbox/scenes/duel/armoury.hpp"

namespace marionette::sandbox::duel {

inline constexpr glm::vec3 player_buckler_colour{0.03F, 0.1F, 0.36F};

/// A fighter as a figure in livery, with its weapons: an opponent, or the player's stand-in in a replay.
class FighterView {
public:
    /// The library must outlive it.
    FighterView(figure::Livery livery, const game::Weapons& weapons, MeshLibrary& meshes);
    FighterView(const FighterView&) = delete;
    FighterView& operator=(const FighterView&) = delete;

    /// Makes it the stand-in for a person of that height, with these weapons and the sword in that hand.
    void stand_in_for(double eye_height, const game::Weapons& weapons, std::size_t sword_hand);

    void step(const game::Posture& posture, SolverKind solver, double dt);
    /// The next posture does not follow on from the last.
    void reset() { body_.reset(); }

    /// `flash`, from 0 to 1, lights up a figure that has just been hit.
    void draw(const Armoury& armoury, const Glow& blade, double flash, const scenery::Shapes& shapes,
              DrawList& list) const;

    [[nodiscard]] const game::Posture& posture() const { return posture_; }
    [[nodiscard]] const BodyPose& body() const { return body_.pose(); }

private:
    figure::Livery livery_;
    figure::Humanoid humanoid_;
    figure::Avatar avatar_;
    game::PosedFighter body_;
    game::Posture posture_;
};

} // namespace marionette::sandbox::duel
