#pragma once

#include "app/game/duel.hpp"
#include "app/scenery/shapes.hpp"

#include <random>

namespace marionette::sandbox::duel {

/// These two are in the frame of the grip.
[[nodiscard]] Mesh blade_mesh();
[[nodiscard]] Mesh hilt_mesh();

/// Health and rounds, to either side of the opponent, under the first two of the canvas's labels.
void draw_scoreboard(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list);

/// What the opponent is thinking: the arc that it predicts, the guard that it chose, and the target of its arm's IK.
void draw_overlay(const game::Swordplay& play, const scenery::Shapes& shapes, DrawList& list);

class Sparks {
public:
    /// `strength` is from 0 to 1.
    void burst(const Vec3& position, double strength, const glm::vec3& colour);
    void step(double dt);
    void draw(const scenery::Shapes& shapes, DrawList& list) const;

private:
    struct Spark {
        Vec3 position{0};
        Vec3 velocity{0};
        glm::vec3 colour{0};
        double seconds_left = 0;
    };

    std::array<Spark, 96> sparks_;
    std::size_t next_ = 0;
    std::minstd_rand random_;
};

} // namespace marionette::sandbox::duel
