#pragma once

#include "app/game/fighter.hpp"

#include <vector>

namespace marionette::game {

/// After a hit, the blade sticks and the computer's fighters stand still for this long, which gives the blow weight.
inline constexpr double hit_pause_s = 0.08;

/// Ends a tick of both fighters: finds what their swords meet, judges it, and appends the clashes.
/// `open_s` is how long a parry leaves each of them open.
void resolve_contacts(std::array<Fighter, 2>& fighters, const std::array<double, 2>& open_s,
                      std::vector<Clash>& clashes);

} // namespace marionette::game
