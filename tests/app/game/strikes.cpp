#include "tests/app/game/strikes.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette::testing {
namespace {

double progress(double time, double from, double seconds) {
    return std::clamp((time - from) / seconds, 0.0, 1.0);
}

/// A blade rotated away from its aim point: the vector gives the side and the angle. The hand orbits a pivot with it.
struct Swinger {
    Vec3 hand;
    Vec3 aim;
    double arm = 0;      ///< From the pivot to the hand: 0 for a cut from the wrist.
    double fraction = 1; ///< Of the blade's turn that the arm takes.

    [[nodiscard]] Rigid operator()(const glm::dvec2& turned) const {
        const Quat facing = shortest_arc({0, 0, -1}, aim);
        const double angle = glm::length(turned);
        const Vec3 axis = angle > 0 ? Vec3{turned.y, -turned.x, 0} / angle : Vec3{1, 0, 0};
        const Vec3 reach = facing * glm::angleAxis(angle * fraction, axis) * Vec3{0, 0, -arm};
        return {hand - arm * aim + reach, facing * glm::angleAxis(angle, axis)};
    }
};

glm::dvec2 toward(double line) {
    return {std::cos(line), std::sin(line)};
}

/// From a rest with the blade up and near the chest, to where `strike` begins.
void lead_in(Strike& strike, game::Dice& dice, double seconds, const std::function<Rigid(double)>& stroke) {
    const Rigid rest{strike.head.position + Vec3{dice.between(-0.25, 0.25), -0.45, -0.2},
                     glm::angleAxis(dice.between(0.5, 1.5), Vec3{1, 0, 0})};
    const double still = dice.between(0.4, 0.8);
    const double wind_up = dice.between(0.3, 0.6);
    const double begins = strike.begins = still + wind_up + std::max(dice.between(-0.1, 0.4), 0.0);
    strike.ends = begins + seconds + 0.4;
    strike.grip = [=](double time) {
        return time < begins ? blend(rest, stroke(0), glm::smoothstep(0.0, 1.0, progress(time, still, wind_up)))
                             : stroke(time - begins);
    };
}

} // namespace

Strike make_strike(StrikeKind kind, game::Dice& dice) {
    const auto any = [&](double low, double high) { return dice.between(low, high); };
    Strike strike{.head = {{any(-0.2, 0.2), any(1.35, 1.9), any(-0.2, 0.1)}}};
    strike.rate = std::array{45.0, 60.0, 72.0, 90.0, 120.0, 144.0}[dice.below(6)];
    const Vec3 shoulder = strike.head.position + Vec3{dice.below(2) == 0 ? 0.19 : -0.19, any(-0.45, -0.2), 0};
    const Vec3 mark{any(-0.06, 0.06), kind == StrikeKind::unusual ? any(0.6, 1.68) : any(1.15, 1.42), -1.3};
    const Vec3 aim = glm::normalize(mark - shoulder);
    const Swinger swinger{mark - aim * any(0.65, 0.9), aim, std::max(any(-0.1, 0.6), 0.0), any(0.5, 1)};
    const double line = dice.below(8) * full_turn / 8 + any(-0.2, 0.2);
    const double back = glm::radians(kind == StrikeKind::unusual ? any(100, 160) : any(100, 120));
    const double seconds = kind == StrikeKind::unusual ? any(0.2, 0.8) : any(0.35, 0.6);
    const double power = any(1.5, 3);
    const double through = any(0, 0.7);
    const auto left_to_turn = [=](double time) {
        return std::max(back * (1 - std::pow(time / seconds, power)), -through);
    };

    if (kind == StrikeKind::feint) {
        // Part of the way in, it circles to a line at least a quarter turn off, and cuts from there.
        const double change = seconds * any(0.5, 0.75);
        const double finish = any(0.2, 0.35);
        const double circle = any(0.25, 0.5) * full_turn * (dice.below(2) == 0 ? 1 : -1);
        lead_in(strike, dice, change + finish, [=](double time) {
            const double done = progress(time, change, finish);
            return swinger(left_to_turn(std::min(time, change)) * (1 - done * done * done) *
                           toward(line + circle * glm::smoothstep(0.0, 0.7, done)));
        });
    } else if (kind == StrikeKind::thrust) {
        const double depth = any(0.45, 0.65);
        lead_in(strike, dice, seconds, [=](double time) {
            return Rigid{mark - aim * (game::blade_length + depth * (1 - std::pow(progress(time, 0, seconds), 2))),
                         shortest_arc({0, 0, -1}, aim)};
        });
    } else if (kind == StrikeKind::waggle) {
        const Swinger wrist{swinger.hand, aim, 0.08};
        const glm::dvec2 size{any(0.15, 0.8), std::max(any(-0.5, 0.5), 0.0)};
        const double turns = any(2, 9) * full_turn;
        strike.ends = 2;
        strike.grip = [=](double time) {
            return wrist(size.x * std::sin(turns * time) * toward(line) +
                         size.y * std::cos(turns * time) * toward(line + half_turn / 2));
        };
    } else {
        // An unusual cut goes anywhere from the knees to the head, and its line curls on the way.
        const double curl = kind == StrikeKind::unusual ? any(-0.4, 0.4) : 0;
        lead_in(strike, dice, seconds,
                [=](double time) { return swinger(left_to_turn(time) * toward(line + curl * left_to_turn(time))); });
    }
    return strike;
}

Results hold_tournament(StrikeKind kind, game::Difficulty difficulty, int strikes, const Watcher& watcher,
                        game::Rung rung) {
    game::Dice dice(static_cast<std::uint64_t>(kind));
    Results results{strikes};
    for (int bout = 0; bout < strikes; ++bout) {
        const Strike strike = make_strike(kind, dice);
        Sparring play(
            {.difficulty = difficulty, .practice = true, .seed = static_cast<std::uint64_t>(bout), .rung = rung});
        std::vector<game::Clash> outcomes;
        for (int frame = 0; frame < strike.ends * strike.rate; ++frame) {
            const double time = frame / strike.rate;
            const Rigid grip = strike.grip(time);
            const auto step = [&] {
                for (const game::Clash& clash : play.step(strike.head, grip, 1 / strike.rate)) {
                    if (time >= strike.begins && (clash.wounds() || clash.stops())) {
                        outcomes.push_back(clash);
                    }
                }
            };
            if (watcher) {
                watcher(play.duel, 1 / strike.rate, step);
            } else {
                step();
            }
        }
        const bool landed = std::any_of(outcomes.begin(), outcomes.end(), std::mem_fn(&game::Clash::wounds));
        results.landed += landed ? 1 : 0;
        results.blocked += !landed && !outcomes.empty() ? 1 : 0;
        results.repeated += outcomes.size() > 1 ? 1 : 0;
    }
    return results;
}

} // namespace marionette::testing
