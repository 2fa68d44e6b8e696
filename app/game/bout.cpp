#include "app/game/bout.hpp"

namespace marionette::game {
namespace {

constexpr double salute_s = 2.5;
constexpr double round_over_s = 3;
constexpr double aftermath_s = 1.2; // The replay goes on this long after the last blow, to show the fall.
constexpr double pace_a_block = 0.07;

int points_for(Clash::Kind kind) {
    switch (kind) {
    case Clash::Kind::block:
        return 25;
    case Clash::Kind::parry:
        return 75;
    case Clash::Kind::hit:
        return 100;
    case Clash::Kind::riposte:
        return 250;
    default:
        return 0;
    }
}

} // namespace

Bout::Bout(const std::array<Entrant, 2>& entrants, Mode mode)
    : swordplay_(entrants, mode != Mode::practice), mode_(mode),
      phase_(mode == Mode::practice ? Phase::practice : Phase::salute) {}

void Bout::advance(double seconds, std::vector<Clash>& clashes) {
    for (swordplay_.pass(seconds); swordplay_.is_tick_due();) {
        const std::size_t first = clashes.size();
        swordplay_.tick({order_for(player), order_for(opponent)}, pace_, clashes);
        const std::span<const Clash> fresh = std::span(clashes).subspan(first);
        for (const Clash& clash : fresh) {
            score(clash);
        }
        if (mode_ != Mode::practice && (!is_over() || phase_s_ < aftermath_s)) {
            replay_.record(swordplay_, fresh);
        }
        phase_s_ += tick_s;
        advance_phase();
    }
}

bool Bout::is_over() const {
    return phase_ == Phase::won || phase_ == Phase::lost || phase_ == Phase::drill_over;
}

Order Bout::order_for(std::size_t fighter) const {
    if (phase_ == Phase::practice) {
        return Order::stand;
    }
    if (tally_.health[fighter] == 0) {
        return Order::fall;
    }
    if (phase_ != Phase::fight && phase_ != Phase::drill) {
        return Order::follow;
    }
    return phase_ == Phase::drill ? Order::drill : Order::fight;
}

void Bout::score(const Clash& clash) {
    const bool counts = phase_ == Phase::fight || phase_ == Phase::drill || phase_ == Phase::practice;
    if (!counts || !(clash.wounds() || clash.stops())) {
        return;
    }
    ++(clash.wounds() ? tally_.hits : tally_.blocks)[clash.by];
    if (phase_ == Phase::practice) {
        return;
    }
    int& health = tally_.health[1 - clash.by];
    health = std::max(health - clash.damage, 0);
    if (clash.by == player) {
        tally_.score += phase_ == Phase::drill ? 1 : points_for(clash.kind);
        pace_ += phase_ == Phase::drill ? pace_a_block : 0;
    } else if (clash.wounds() && clash.line) {
        ++wounds_[static_cast<std::size_t>(clash.cause)][static_cast<std::size_t>(*clash.line)];
    }
}

void Bout::advance_phase() {
    const bool is_decided = std::min(tally_.health[player], tally_.health[opponent]) == 0;
    if (phase_ == Phase::salute && phase_s_ > salute_s) {
        enter(mode_ == Mode::drill ? Phase::drill : Phase::fight);
    } else if (phase_ == Phase::round_over && phase_s_ > round_over_s) {
        tally_.health = {full_health, full_health};
        enter(Phase::salute);
    } else if (phase_ == Phase::drill && is_decided) {
        enter(Phase::drill_over);
    } else if (phase_ == Phase::fight && is_decided) {
        const std::size_t winner = tally_.health[opponent] == 0 ? player : opponent;
        if (winner == player) {
            tally_.score += 5 * tally_.health[player] + 10 * std::max(45 - static_cast<int>(phase_s_), 0);
        }
        const bool goes_on = ++tally_.rounds[winner] < rounds_to_win;
        enter(goes_on ? Phase::round_over : winner == player ? Phase::won : Phase::lost);
    }
}

void Bout::enter(Phase phase) {
    phase_ = phase;
    phase_s_ = 0;
}

} // namespace marionette::game
