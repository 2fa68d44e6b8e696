#include "app/game/replay.hpp"

#include <utility>

namespace marionette::game {

void Replay::record(const Swordplay& play, std::span<const Clash> clashes) {
    for (const Clash& clash : clashes) {
        outcome_ = clash.wounds() || clash.stops() ? clash : outcome_;
    }
    if (ticks_++ % ticks_apart == 0) {
        Frame frame{.outcome = std::exchange(outcome_, std::nullopt)};
        for (const std::size_t index : {player, opponent}) {
            const Fighter& fighter = play.fighter(index);
            frame.moment.postures[index] = fighter.intent().posture;
            frame.moment.postures[index].sword = fighter.sword();
            frame.moment.attacks[index] = fighter.intent().line.has_value();
        }
        frames_.add(frame);
    }
}

Replay::Moment Replay::at(double seconds) const {
    const double back = std::max(this->seconds() - seconds, 0.0) / frames_.interval_s;
    const auto later = static_cast<std::size_t>(back);
    Moment moment = frames_.back(later).moment;
    for (const std::size_t index : {player, opponent}) {
        moment.postures[index] = interpolate(moment.postures[index], frames_.back(later + 1).moment.postures[index],
                                             back - static_cast<double>(later));
    }
    return moment;
}

std::optional<Clash> Replay::outcome_between(double from, double to) const {
    for (std::size_t back = 0; back < frames_.size(); ++back) {
        const double time = seconds() - static_cast<double>(back) * frames_.interval_s;
        if (time > from && time <= to && frames_.back(back).outcome) {
            return frames_.back(back).outcome;
        }
    }
    return std::nullopt;
}

} // namespace marionette::game
