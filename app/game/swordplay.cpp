#include "app/game/swordplay.hpp"

namespace marionette::game {

Swordplay::Swordplay(const std::array<Entrant, 2>& entrants, bool punishes_flailing)
    : controllers_{&entrants[0].controller, &entrants[1].controller}, open_s_{entrants[0].open_s, entrants[1].open_s},
      fighters_{Fighter(entrants[0].weapons, punishes_flailing), Fighter(entrants[1].weapons, punishes_flailing)} {
    // One tick at time 0 gives each fighter a pose, before any time has passed.
    std::vector<Clash> none;
    ticks_ = -1;
    tick({Order::stand, Order::stand}, 1, none);
}

bool Swordplay::is_tick_due() const {
    constexpr double rounding_s = 1e-6; // So that a frame rate that divides the ticks' always gets as many.
    return now() + tick_s <= time_ + rounding_s;
}

void Swordplay::tick(const std::array<Order, 2>& orders, double pace, std::vector<Clash>& clashes) {
    ++ticks_;
    for (std::size_t index = 0; index < fighters_.size(); ++index) {
        const Fighter& other = fighters_[1 - index];
        const Situation situation{now(),           orders[index],        pace, other.sightings(),
                                  other.weapons(), now() < paused_until_};
        fighters_[index].intend(controllers_[index]->step(situation), now(), other);
    }
    const std::size_t first = clashes.size();
    resolve_contacts(fighters_, open_s_, clashes);
    for (const Clash& clash : std::span(clashes).subspan(first)) {
        paused_until_ = clash.wounds() ? now() + hit_pause_s : paused_until_;
        for (std::size_t index = 0; index < fighters_.size(); ++index) {
            controllers_[index]->on_clash(clash, clash.by == index);
        }
    }
}

Posture Swordplay::shown(std::size_t index) const {
    return fighters_[index].posture_at(std::clamp((time_ - now()) / tick_s, 0.0, 1.0));
}

} // namespace marionette::game
