#include "app/game/coach.hpp"

#include "app/game/duel.hpp"

#include <fmt/format.h>

namespace marionette::game {
namespace {

using Phase = Bout::Phase;

constexpr double longest_lesson_s = 10;
constexpr double remark_s = 2;

struct Wording {
    std::string_view headset;
    std::string_view mouse;

    [[nodiscard]] std::string_view operator()(bool by_mouse) const { return by_mouse ? mouse : headset; }
};

/// In the order of Lesson.
constexpr std::array<Wording, 5> lessons{
    {{"When its blade glows red, hold yours across the cut",
      "When its blade glows red, move the mouse to that side, with no button down"},
     {"Swing into its cut to parry, then strike at once",
      "Flick the mouse out into its cut to parry, then strike at once"},
     {"Draw your sword well back, then cut at the fencer",
      "To cut at the fencer, hold the left button to one side and drag across it"},
     {"Feint: start a cut on one side, finish on another",
      "Feint: drag part of the way in, then round and in from another side"},
     {}}};
constexpr Wording beat_the_thrust{"A thrust! Sweep your blade across its point",
                                  "A thrust! Move the mouse sideways, across its point"};

/// The rule that a clash shows, if the player may not know it.
std::string_view remark_on(const Clash& clash, const Fighter& own) {
    constexpr double slowest_attempt = 1.5; // Metres a second.
    constexpr double recovering_s = 1;      // On its way back from a blow, a blade may graze and mean nothing by it.
    if (clash.by == player && clash.kind == Clash::Kind::graze && own.since_outcome_s() > recovering_s &&
        clash.speed() > slowest_attempt && clash.blow.commitment == 0) {
        return "Too light: commit to a blow with your arm";
    }
    if (clash.by == player && clash.wounds() && clash.blow.edge < 0.5) {
        return "That was the flat: lead with the edge";
    }
    if (clash.by == opponent && clash.wounds() && clash.cause == Cause::parallel) {
        return "Your blade lay along that cut: a block must cross it";
    }
    if (clash.kind == Clash::Kind::beat && clash.cause == Cause::foible) {
        return "It beat your tip aside: block nearer the hilt";
    }
    return {};
}

} // namespace

void Coach::step(const Duel& duel, std::span<const Clash> clashes, bool focused, bool by_mouse, double dt) {
    const Bout& bout = duel.bout();
    remark_left_s_ = bout.phase() == Phase::salute ? 0 : remark_left_s_ - dt;
    for (const Clash& clash : clashes) {
        const std::string_view remark = remark_on(clash, duel.fighter(player));
        if (!remark.empty() && !duel.fighter(player).is_wild() &&
            (bout.mode() != Mode::drill || clash.by == opponent)) {
            remark_ = remark;
            remark_left_s_ = remark_s;
        }
    }
    if (bout.phase() == Phase::fight) {
        advance_lesson(clashes, dt);
    }

    prompt_.clear();
    const auto out = std::back_inserter(prompt_);
    const int round = 1 + bout.tally().rounds[player] + bout.tally().rounds[opponent];
    if (duel.paused()) {
        prompt_ = focused ? "Paused until your head and sword hand are tracked" : "Paused";
    } else if (bout.phase() == Phase::salute && bout.mode() == Mode::drill) {
        prompt_ = "On guard! Block as many as you can: four hits end the drill";
    } else if (bout.phase() == Phase::salute && round == 1 && duel.rung() != Rung::sabre) {
        fmt::format_to(out, "{}: on guard! {}", duel.computer().style().title, duel.computer().style().hint);
    } else if (bout.phase() == Phase::salute) {
        constexpr Wording change_hands{" A trigger takes the sword into that hand", " Tab changes hands"};
        fmt::format_to(out, "Round {}: on guard!{}", round, round == 1 ? change_hands(by_mouse) : "");
    } else if (bout.phase() == Phase::round_over) {
        prompt_ = bout.tally().health[opponent] == 0 ? "The round is yours" : "You lose the round";
    } else if (bout.is_over()) {
        lesson_ = bout.phase() == Phase::won ? Lesson::done : lesson_;
        write_result(duel, by_mouse);
    } else {
        prompt_ = advice(duel, by_mouse);
    }
}

/// It moves to the next lesson when the player has done this one, or after a timeout.
void Coach::advance_lesson(std::span<const Clash> clashes, double dt) {
    const bool done = std::any_of(clashes.begin(), clashes.end(), [&](const Clash& clash) {
        const bool own = clash.by == player;
        return (lesson_ == Lesson::block && own && clash.stops()) ||
               (lesson_ == Lesson::parry && own && clash.kind == Clash::Kind::parry) ||
               (lesson_ == Lesson::cut && (own ? clash.wounds() : clash.stops())) ||
               (lesson_ == Lesson::feint && own && clash.wounds());
    });
    lesson_s_ += dt;
    if (lesson_ != Lesson::done && (done || lesson_s_ > longest_lesson_s)) {
        lesson_ = static_cast<Lesson>(static_cast<int>(lesson_) + 1);
        lesson_s_ = 0;
    }
}

/// What matters most in the thick of it.
std::string_view Coach::advice(const Duel& duel, bool by_mouse) const {
    const Bout& bout = duel.bout();
    const auto lesson = [&](Lesson which) { return lessons[static_cast<std::size_t>(which)](by_mouse); };
    const bool is_learning = bout.mode() == Mode::drill ? bout.tally().score < 3 : lesson_ != Lesson::done;
    if (duel.fighter(player).is_wild()) {
        return Wording{"A wild blade neither wounds nor blocks. Hold it still for a second",
                       "A wild blade neither wounds nor blocks. Hold the mouse still for a second"}(by_mouse);
    }
    if (duel.computer().act() == Opponent::Act::open) {
        return Wording{"Parried! Strike now", "Parried! Strike now: hold the left button, and drag across"}(by_mouse);
    }
    if (bout.phase() == Phase::fight && duel.computer().reads_rhythm()) {
        return "It has read your rhythm, and rolls with your blows: change your timing";
    }
    if (is_learning && duel.computer().line() == Line::thrust) {
        return beat_the_thrust(by_mouse);
    }
    if (remark_left_s_ > 0) {
        return remark_;
    }
    if (bout.mode() == Mode::practice) {
        return bout.tally().hits[player] + bout.tally().blocks[opponent] == 0 ? lesson(Lesson::cut) : "";
    }
    return is_learning ? lesson(bout.mode() == Mode::drill ? Lesson::block : lesson_) : "";
}

void Coach::write_result(const Duel& duel, bool by_mouse) {
    const Bout& bout = duel.bout();
    const auto out = std::back_inserter(prompt_);
    const std::string_view best = duel.is_best_score() ? ", your best" : "";
    const std::string_view press = Wording{"Pull a trigger", "Press F"}(by_mouse);
    if (bout.mode() == Mode::drill) {
        fmt::format_to(out, "You blocked {}{}. {} to try again", bout.tally().score, best, press);
        return;
    }
    const bool is_at_top =
        duel.options().scores.ladder[static_cast<std::size_t>(duel.options().difficulty)] == rung_names.size();
    const bool won = bout.phase() == Phase::won;
    fmt::format_to(out, "You {} with {} points{}. ", won ? "win" : "lose", bout.tally().score, best);
    if (duel.climbs()) {
        fmt::format_to(out, "{} is next. {} to fight",
                       style_of(static_cast<Rung>(static_cast<int>(duel.rung()) + 1)).title, press);
    } else {
        fmt::format_to(out, "{}{} to fight again", won && is_at_top ? "You have beaten them all. " : "", press);
    }
}

std::string_view explain(Cause cause) {
    constexpr std::array<std::string_view, cause_names.size()> reasons{
        "Nothing was in the way", "Your blade lay along the cut", "You blocked with the tip", "Your blade was wild",
        "You followed its feint", "It parried you, and riposted", "You were attacking"};
    return reasons[static_cast<std::size_t>(cause)];
}

std::string_view describe(Line line) {
    constexpr std::array<std::string_view, line_names.size()> words{
        "above", "high left", "left", "low left", "below", "low right", "right", "high right", "thrust"};
    return words[static_cast<std::size_t>(line)];
}

} // namespace marionette::game
