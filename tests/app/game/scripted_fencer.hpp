#pragma once

#include "app/game/dice.hpp"
#include "app/game/sweep.hpp"

#include <deque>

namespace marionette::testing {

/// A stand-in for a competent person, which shares no code with the opponent. It stands still, blocks, tries to time a
/// parry, and ripostes. It sees only the other's blade and head and whether the blade glows, 250 ms late.
class ScriptedFencer {
public:
    struct View {
        game::Segment blade;
        Vec3 head{0};
        bool glows = false;
    };

    explicit ScriptedFencer(std::uint64_t seed);

    /// Gives its grip for a frame of `dt`.
    Rigid step(const View& view, double dt);
    /// It felt its blade stop the other.
    void on_block(bool parried);

    [[nodiscard]] Rigid head() const { return head_; }

private:
    /// In a frame at its eyes that faces the other.
    struct Hold {
        Vec3 hand{0};
        Vec3 blade{0};
    };

    struct Riposte {
        double begins = 0;
        glm::dvec2 side{0};
    };

    [[nodiscard]] Hold guard(const View& seen, const View& earlier);
    [[nodiscard]] Hold cut(const Riposte& riposte) const;
    void move_toward(const Hold& goal, double dt);

    game::Dice dice_;
    Rigid head_;
    double now_ = 0;
    std::deque<std::pair<double, View>> views_;
    Hold hold_{{0.15, -0.45, -0.35}, {0, 1, 0}};
    Vec3 velocity_{0};
    Quat turn_{1, 0, 0, 0};
    glm::dvec2 side_{1, 0}; ///< Where it last saw a cut come from.
    bool faces_thrust_ = false;
    bool saw_glow_ = false;
    double glow_began_ = 0;
    double misjudged_rad_ = 0;
    double parry_at_ = 0;
    double usual_wind_up_s_ = 1;
    std::optional<double> block_felt_;
    std::optional<Riposte> riposte_;
};

} // namespace marionette::testing
