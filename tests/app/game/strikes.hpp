#pragma once

#include "app/game/duel.hpp"

#include <functional>

namespace marionette::testing {

/// From a blade's surface to the nearest capsule's. Negative inside one.
[[nodiscard]] inline double clearance(const game::Segment& blade, std::span<const game::Capsule> body) {
    double least = std::numeric_limits<double>::infinity();
    for (const game::Capsule& part : body) {
        const game::Segment across = game::closest_points(blade, part.axis);
        least = std::min(least, glm::distance(across.from, across.to) - part.radius - game::blade_thickness / 2);
    }
    return least;
}

/// A duel whose player is always tracked, with the sword in the right hand.
struct Sparring {
    explicit Sparring(game::DuelOptions chosen) : options(std::move(chosen)) {}

    std::span<const game::Clash> step(const Rigid& head, const Rigid& grip, double dt) {
        input.head = head;
        time += dt;
        return duel.step(input, {off_hand, grip}, dt, by_mouse);
    }

    game::DuelOptions options;
    game::Duel duel{options};
    Input input{.focused = true, .head_tracked = true, .hands = {{{.tracked = true}, {.tracked = true}}}};
    Rigid off_hand{{-0.3, 0.9, 0.1}};
    bool by_mouse = false;
    double time = 0;
};

enum class StrikeKind : std::uint8_t { cut, feint, waggle, thrust, unusual };

/// A scripted attack on the practising opponent, starting from rest.
struct Strike {
    Rigid head;
    std::function<Rigid(double)> grip;
    double begins = 0; ///< The end of the wind-up.
    double ends = 0;
    double rate = 90;
};

/// Players vary in height, distance, hand and frame rate, and strikes in line, aim point, pivot, arc and timing. Every
/// kind but a waggle reaches the body unless it is blocked.
[[nodiscard]] Strike make_strike(StrikeKind kind, game::Dice& dice);

struct Results {
    int strikes = 0;
    int blocked = 0;
    int landed = 0;
    int repeated = 0; ///< Strikes with more than one outcome.
};

/// Called for each frame, which it must run by calling `step`. It may time that, or inspect the result.
using Watcher = std::function<void(const game::Duel& duel, double dt, const std::function<void()>& step)>;

[[nodiscard]] Results hold_tournament(StrikeKind kind, game::Difficulty difficulty, int strikes,
                                      const Watcher& watcher = {}, game::Rung rung = game::Rung::sabre);

} // namespace marionette::testing
