// The opponent's attacks, the rules of blocking, and whole bouts.
#include "tests/app/game/bouts.hpp"
#include "tests/support/catch.hpp"

#include <set>

namespace marionette {
using namespace game;
namespace {

using namespace testing;

constexpr Vec3 up{0, 1, 0};
constexpr Rigid head{{0, 1.6, 0}};
constexpr Rigid out_of_the_way{{0.3, 0.9, 0.5}, {0, 0, 1, 0}};
constexpr double dt = 1.0 / 90;

Script standing(const Rigid& eyes) {
    return [=](const Sparring&, std::span<const Clash>, double) {
        return FlailPose{eyes, Rigid{eyes.position - head.position} * out_of_the_way};
    };
}

const Flail& flail_named(std::string_view name) {
    return *std::ranges::find(flails(), name, &Flail::name);
}

/// Plays until the opponent's first cut from the player's right has its outcome. `guard` gives the grip and the
/// other hand, from the time since the cut began.
Clash first_outcome(Rung rung, bool buckler, const std::function<std::array<Rigid, 2>(double)>& guard) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Sparring play({.difficulty = Difficulty::easy, .seed = seed, .rung = rung, .buckler = buckler});
        const Opponent& computer = play.duel.computer();
        while (!computer.line()) {
            play.step(head, out_of_the_way, dt);
        }
        if (computer.line() != Line::right) {
            continue;
        }
        const Vec3 away = computer.fencer().place().position;
        const Rigid facing{.orientation = glm::angleAxis(std::atan2(-away.x, -away.z), up)};
        for (double cutting_s = 0; cutting_s < 1; cutting_s += computer.act() == Opponent::Act::wind_up ? 0 : dt) {
            play.off_hand = facing * guard(cutting_s)[1];
            for (const Clash& clash : play.step(head, facing * guard(cutting_s)[0], dt)) {
                if (clash.wounds() || clash.stops()) {
                    return clash;
                }
            }
        }
    }
    FAIL("no bout opened with a cut from the right");
    return {};
}

TEST_CASE("a block must cross the cut, and one that is swung into it parries") {
    const auto against = [](Rung rung, double lean_deg, double along, double speed) {
        return first_outcome(rung, false, [=](double time) {
            const Quat turn = glm::angleAxis(glm::radians(lean_deg), Vec3{0, 0, 1}) * shortest_arc({0, 0, -1}, up);
            const Vec3 meeting{0.22 + speed * std::max(time - 0.18, 0.0), 1.36, -0.42};
            return std::array{Rigid{meeting - turn * Vec3{0, 0, -along}, turn}, out_of_the_way};
        });
    };
    CHECK(against(Rung::sabre, 0, 0.3, 0).kind == Clash::Kind::block);
    CHECK(against(Rung::sabre, 45, 0.3, 0).kind == Clash::Kind::block);
    CHECK(against(Rung::sabre, 0, 0.3, 2.2).kind == Clash::Kind::parry);
    CHECK(against(Rung::sabre, 0, 0.3, -0.5).kind == Clash::Kind::block);
    const Clash slid = against(Rung::sabre, 72, 0.3, 0);
    CHECK(slid.kind == Clash::Kind::hit);
    CHECK(slid.cause == Cause::parallel);
    CHECK(slid.line == Line::right);

    // Only the two-handed sword beats the foible aside.
    CHECK(against(Rung::sabre, 0, 0.75, 0).kind == Clash::Kind::block);
    CHECK(against(Rung::longsword, 0, 0.3, 0).kind == Clash::Kind::block);
    const Clash beaten = against(Rung::longsword, 0, 0.75, 0);
    CHECK(beaten.cause == Cause::foible);
    CHECK(beaten.damage == 34);
}

TEST_CASE("a buckler blocks, for a player who has one") {
    const bool buckler = GENERATE(true, false);
    const Clash clash = first_outcome(Rung::sabre, buckler, [](double) {
        return std::array{out_of_the_way, Rigid{{0.22, 1.36, -0.35}, shortest_arc(-up, {1, 0, -1})}};
    });
    CHECK(clash.kind == (buckler ? Clash::Kind::block : Clash::Kind::hit));
    CHECK(clash.on_buckler == buckler);
}

TEST_CASE("every attack lands on a player of any height who does nothing, and they come on every line") {
    const double eyes = GENERATE(1.1, 1.6, 2.0);
    const auto rung = GENERATE(Rung::sabre, Rung::buckler, Rung::longsword);
    CAPTURE(eyes, rung);
    std::set<Line> lines;
    int attacks = 0;
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
        const auto watch = [&](const Duel& duel, double, const std::function<void()>& step) {
            const bool was_cutting = duel.computer().act() == Opponent::Act::cut;
            step();
            if (!was_cutting && duel.computer().act() == Opponent::Act::cut) {
                lines.insert(duel.computer().line().value());
                ++attacks;
            }
        };
        const BoutResult result =
            play_bout({.difficulty = static_cast<Difficulty>(seed % 3), .seed = seed, .rung = rung},
                      standing({{0.8, eyes, 0.7}}), watch);
        REQUIRE(result.lost());
        hits += result.tally.hits[opponent];
    }
    CHECK(hits == attacks);
    CHECK(lines.size() == line_names.size());
}

TEST_CASE("it feints only above easy, and opens into a line that is not guarded") {
    const auto level = GENERATE(Difficulty::easy, Difficulty::normal);
    const Rigid upright_on_the_right{{0.35, 1.0, -0.4}, shortest_arc({0, 0, -1}, up)};
    int feints = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Sparring play({.difficulty = level, .seed = seed});
        while (!play.duel.computer().line()) {
            play.step(head, upright_on_the_right, dt);
        }
        CHECK(play.duel.computer().line() != Line::right);
        feints += play.duel.computer().is_feinting() ? 1 : 0;
    }
    CHECK((feints > 0) == (level != Difficulty::easy));
}

TEST_CASE("on hard, no blind motion wins or stops it attacking") {
    std::uint64_t seed = 0;
    for (const Flail& flail : flails()) {
        for (const double hertz : {0.3, 0.8, 2.2}) {
            CAPTURE(flail.name, hertz);
            const BoutResult result = play_bout({Difficulty::hard, false, seed}, flailing(flail, hertz, seed));
            CHECK(result.lost());
            CHECK(result.seconds < 90);
            CHECK(result.longest_peace_s < 5);
            ++seed;
        }
    }
}

TEST_CASE("nor does running away, crowding it, or parrying and hitting it stop it attacking") {
    const auto rung = GENERATE(Rung::sabre, Rung::buckler, Rung::longsword);
    const Script running = [](const Sparring& play, std::span<const Clash>, double) {
        const Rigid eyes{{4 * std::sin(0.7 * play.time), 1.6, 4 - 4 * std::cos(0.7 * play.time)}};
        return FlailPose{eyes, eyes * Rigid{{0.2, -0.4, -0.4}}};
    };
    const Script crowding = [](const Sparring& play, std::span<const Clash>, double step) {
        const Vec3 gap = play.duel.computer().fencer().place() * Vec3{0, 1.6, -0.4} - play.input.head.position;
        const Rigid eyes{play.input.head.position + ik::clamp_length(gap, 2 * step)};
        return FlailPose{eyes, eyes * Rigid{{0.2, -0.4, -0.3}}};
    };
    for (const Script& script : {running, crowding, fencing(1)}) {
        CHECK(play_bout({.difficulty = Difficulty::easy, .rung = rung}, script).longest_peace_s < 5);
    }
}

TEST_CASE("a blade that never rests goes wild, is beaten aside, and calms when it is held still") {
    Sparring play({.difficulty = Difficulty::easy});
    const Flail& sweep = flail_named("edge sweep");
    FlailPose pose;
    bool was_knocked_aside = false;
    while (play.time < 9) {
        pose = sweep.at(play.time, 1.2, 0);
        for (const Clash& clash : play.step(pose.head, pose.grip, dt)) {
            CHECK_FALSE((play.time > 2.5 && clash.by == player && (clash.wounds() || clash.stops())));
        }
        was_knocked_aside |= play.duel.fighter(player).is_knocked_aside() &&
                             travel(play.duel.posture(player).sword, play.duel.real_grip()) > 0.5;
        if (play.time > 2.6 && play.duel.bout().phase() == Bout::Phase::fight) {
            REQUIRE_THAT(std::string(play.duel.prompt()), mentions("wild"));
        }
    }
    CHECK(was_knocked_aside);
    while (play.time < 10.3) {
        play.step(pose.head, pose.grip, dt);
    }
    CHECK_FALSE(play.duel.fighter(player).is_wild());
}

TEST_CASE("footwork with a still guard is not flailing") {
    Sparring play({.difficulty = Difficulty::easy});
    while (play.time < 20) {
        const Rigid eyes{{0.3 * std::cos(3 * play.time), 1.6, 0.3 * std::sin(4 * play.time)}};
        play.step(eyes, eyes * Rigid{{0.25, -0.5, -0.2}, shortest_arc({0, 0, -1}, up)}, dt);
        REQUIRE(play.duel.fighter(player).wildness() < 0.3);
    }
}

TEST_CASE("it reads a slow rhythm, says so, parries it and ripostes") {
    int parries = 0;
    int ripostes = 0;
    bool told = false;
    const Script cuts = flailing(flail_named("full cuts"), 0.35, 2);
    const BoutResult result =
        play_bout({.difficulty = Difficulty::easy}, [&](const Sparring& play, auto clashes, double step) {
            for (const Clash& clash : clashes) {
                parries += clash.by == opponent && clash.kind == Clash::Kind::parry ? 1 : 0;
                ripostes += clash.by == opponent && clash.kind == Clash::Kind::riposte ? 1 : 0;
            }
            told |= play.duel.prompt().find("rhythm") != std::string_view::npos;
            REQUIRE_FALSE(play.duel.fighter(player).is_wild());
            return cuts(play, clashes, step);
        });
    CHECK(result.lost());
    CHECK(told);
    CHECK(parries >= 2);
    CHECK(ripostes >= 2);
}

TEST_CASE("a fencer who blocks and ripostes wins less often as it gets harder") {
    const auto level = GENERATE(Difficulty::easy, Difficulty::normal, Difficulty::hard);
    const auto index = static_cast<std::size_t>(level);
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        wins += play_bout({level, false, seed}, fencing(seed)).won() ? 1 : 0;
    }
    // Two standard errors wider than the bounds of scripts/bench-duel, which plays many more.
    CHECK(wins >= std::array{24, 10, 1}[index]);
    CHECK(wins <= std::array{30, 28, 17}[index]);
}

TEST_CASE("two of the computer's fighters finish a bout, and the more skilled wins from either side") {
    const auto rung = GENERATE(Rung::sabre, Rung::buckler, Rung::longsword);
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        wins += play_computers({rung, rung}, {Difficulty::hard, Difficulty::easy}, seed).won() ? 1 : 0;
        wins += play_computers({rung, rung}, {Difficulty::easy, Difficulty::hard}, seed).lost() ? 1 : 0;
    }
    CHECK(wins >= 5);
}

TEST_CASE("the same motion gives the same bout at any frame rate") {
    const auto health_over_time = [](double rate) {
        Sparring play({.seed = 3});
        std::vector<int> health;
        for (int frame = 1; frame <= 20 * rate; ++frame) {
            play.step(head, {{0.3, 1, -0.4}, shortest_arc({0, 0, -1}, up)}, 1 / rate);
            if (std::fmod(frame, rate) == 0) {
                health.push_back(play.duel.bout().tally().health[player]);
            }
        }
        return std::pair{health, play.duel.computer().fencer().place().position};
    };
    const auto [health, place] = health_over_time(90);
    for (const double rate : {30.0, 72.0, 144.0, 400.0}) {
        CAPTURE(rate);
        const auto [other_health, other_place] = health_over_time(rate);
        CHECK(other_health == health);
        CHECK(glm::distance(other_place, place) < 1e-6);
    }
}

} // namespace
} // namespace marionette
