#pragma once

#include "app/game/duel.hpp"
#include "app/sandbox/feedback.hpp"
#include "app/scenery/shapes.hpp"

#include <random>

namespace marionette::sandbox::duel {

/// The sparks, flashes, sounds and haptic pulses of a fight.
class Effects {
public:
    /// What a Sound's `recipe` indexes.
    [[nodiscard]] static std::span<const audio::SoundRecipe> sounds();

    void step(double dt);
    /// Sparks and sound, and for a wound the flash of whoever took it.
    void show(const game::Clash& clash, Feedback& feedback);
    /// Pulses the hands of a player whose sword is in `sword_hand`.
    static void feel(const game::Clash& clash, std::size_t sword_hand, Feedback& feedback);
    /// After each step of the duel: the bell, and the sounds of the opponent's blade, feet and fall.
    void listen(const game::Duel& duel, Feedback& feedback);

    void draw(const scenery::Shapes& shapes, DrawList& list) const;
    /// A red veil before the eyes of a player who has just been hit.
    void draw_veil(const Rigid& head, const scenery::Shapes& shapes, DrawList& list) const;
    /// From 1, as that fighter is hit, to 0.
    [[nodiscard]] double flash(std::size_t fighter) const { return flashes_[fighter]; }

private:
    struct Spark {
        Vec3 position{0};
        Vec3 velocity{0};
        glm::vec3 colour{0};
        double seconds_left = 0;
    };

    void burst(const Vec3& position, double strength, const glm::vec3& colour);

    std::array<Spark, 96> sparks_;
    std::size_t next_ = 0;
    std::minstd_rand random_;
    std::array<double, 2> flashes_{};
    std::optional<game::Bout::Phase> phase_;
    bool was_cutting_ = false;
    bool was_down_ = false;
    std::array<bool, 2> was_lifted_{};
};

} // namespace marionette::sandbox::duel
