#pragma once

#include "app/game/fighter.hpp"

namespace marionette::game {

/// What the rules ask of a fighter. A person is only told, by a prompt.
enum class Order : std::uint8_t {
    stand,  ///< Defend, on the spot.
    follow, ///< Defend, and keep your distance.
    fight,
    drill, ///< Attack without pause.
    fall
};

struct Situation {
    double now = 0;
    Order order = Order::fight;
    double pace = 1; ///< How much faster than its first attack a drill has become.
    /// The other fighter up to the last tick. A controller with a reaction time must look that far back.
    const Sightings& seen;
    const Weapons& faced;
    bool hit_pause = false;
};

/// Moves a fighter: a person's tracked poses, or the computer.
class Controller {
public:
    Controller() = default;
    Controller(const Controller&) = default;
    Controller& operator=(const Controller&) = default;
    virtual ~Controller() = default;

    /// Called once for each tick.
    virtual Intent step(const Situation& situation) = 0;
    /// Contact is felt at once. `own` is whether its fighter is the clash's `by`.
    virtual void on_clash(const Clash& /*clash*/, bool /*own*/) {}
};

} // namespace marionette::game
