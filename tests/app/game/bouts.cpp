#include "tests/app/game/bouts.hpp"

#include "tests/app/game/scripted_fencer.hpp"

namespace marionette::testing {
namespace {

using namespace game;

constexpr double longest_bout_s = 300;

BoutResult result_of(const Bout& bout, double longest_peace_s) {
    return {bout.phase(), bout.swordplay().time(), longest_peace_s, bout.tally(), bout.wounds()};
}

} // namespace

BoutResult play_bout(const DuelOptions& options, const Script& script, const Watcher& watcher) {
    const double dt = 1 / std::array{90.0, 72.0, 45.0, 120.0, 60.0}[options.seed % 5];
    Sparring play(options);
    std::span<const Clash> clashes;
    double peace_s = 0;
    double longest_peace_s = 0;
    while (!play.duel.bout().is_over() && play.time < longest_bout_s) {
        const FlailPose pose = script(play, clashes, dt);
        const bool was_cutting = play.duel.computer().act() == Opponent::Act::cut;
        const auto step = [&] { clashes = play.step(pose.head, pose.grip, dt); };
        if (watcher) {
            watcher(play.duel, dt, step);
        } else {
            step();
        }
        const bool attacks = !was_cutting && play.duel.computer().act() == Opponent::Act::cut;
        peace_s = attacks || play.duel.bout().phase() != Bout::Phase::fight ? 0 : peace_s + dt;
        longest_peace_s = std::max(longest_peace_s, peace_s);
    }
    return result_of(play.duel.bout(), longest_peace_s);
}

Script flailing(const Flail& flail, double hertz, std::uint64_t seed) {
    return [=](const Sparring& play, std::span<const Clash>, double) { return flail.at(play.time, hertz, seed); };
}

Script fencing(std::uint64_t seed) {
    return [fencer = ScriptedFencer(seed)](const Sparring& play, std::span<const Clash> clashes, double dt) mutable {
        for (const Clash& clash : clashes) {
            if (clash.by == player && clash.stops()) {
                fencer.on_block(clash.kind == Clash::Kind::parry);
            }
        }
        const Posture other = play.duel.posture(opponent);
        const Opponent& computer = play.duel.computer();
        const Rigid grip = fencer.step(
            {blade_of(other.sword, computer.style().weapons.length), other.head.position, computer.menace() > 0}, dt);
        return FlailPose{fencer.head(), grip};
    };
}

BoutResult play_computers(const std::array<Rung, 2>& rungs, const std::array<Difficulty, 2>& difficulties,
                          std::uint64_t seed) {
    Opponent first(rungs[0], difficulties[0], 2 * seed, {});
    Opponent second(rungs[1], difficulties[1], 2 * seed + 1, opponent_place);
    const auto entrant = [](Opponent& one) { return Entrant{one, one.style().weapons, one.skill().open_s}; };
    Bout bout({entrant(first), entrant(second)}, Mode::bout);
    std::vector<Clash> clashes;
    while (!bout.is_over() && bout.swordplay().time() < longest_bout_s) {
        bout.advance(tick_s, clashes);
    }
    return result_of(bout, 0);
}

} // namespace marionette::testing
