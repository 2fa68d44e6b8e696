#pragma once

#include "app/game/blow.hpp"

#include <optional>
#include <string_view>

namespace marionette::game {

/// The two fighters' indices.
inline constexpr std::size_t player = 0;
inline constexpr std::size_t opponent = 1;
inline constexpr std::array<std::string_view, 2> fighter_names{"player", "opponent"};

/// Where an attack comes from, as the defender sees it. The eight cuts run anticlockwise.
enum class Line : std::uint8_t { high, high_left, left, low_left, low, low_right, right, high_right, thrust };
inline constexpr int cutting_lines = 8;
inline constexpr std::array<std::string_view, 9> line_names{"high",      "high_left", "left",       "low_left", "low",
                                                            "low_right", "right",     "high_right", "thrust"};

/// Why a defence failed.
enum class Cause : std::uint8_t { open_line, parallel, foible, wild, feint, riposte, attacking };
inline constexpr std::array<std::string_view, 7> cause_names{"open_line", "parallel", "foible",   "wild",
                                                             "feint",     "riposte",  "attacking"};

struct Clash {
    enum class Kind : std::uint8_t {
        touch, ///< Blades met, and nothing came of it.
        graze, ///< A blade met a body, too lightly or too wildly to wound.
        beat,  ///< A cut knocked a guard aside, and goes on.
        block,
        parry, ///< A block that leaves the attacker open.
        hit,
        riposte ///< A hit on a fighter who is open.
    };

    Kind kind = Kind::touch;
    std::size_t by = player; ///< Who blocked, or else whose blow it was.
    Vec3 position{0};
    Vec3 velocity{0};    ///< Of the attacking blade there, relative to a blade that it met.
    double fraction = 0; ///< When in its tick, from 0 to 1.
    bool on_buckler = false;

    // The rest are for a hit or a riposte. A graze has a `blow` too, and a beat a `cause`.
    Blow blow;
    int damage = 0;
    std::optional<Line> line; ///< If the attacker declared one.
    Cause cause = Cause::open_line;

    [[nodiscard]] double speed() const { return glm::length(velocity); }
    [[nodiscard]] bool wounds() const { return kind == Kind::hit || kind == Kind::riposte; }
    [[nodiscard]] bool stops() const { return kind == Kind::block || kind == Kind::parry; }
};

} // namespace marionette::game
