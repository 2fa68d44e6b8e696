#include "app/sandbox/scenes/duel/displays.hpp"

#include "app/sandbox/canvas.hpp"
#include "ik/body/heading.hpp"

namespace marionette::sandbox::duel {
namespace {

constexpr std::array<glm::vec3, 2> fighter_colours{{{0.08F, 0.42F, 1.0F}, {0.95F, 0.07F, 0.05F}}};
constexpr glm::vec3 empty_colour{0.02F, 0.024F, 0.032F};
constexpr glm::vec3 round_colour{1.0F, 0.66F, 0.1F};
constexpr glm::vec3 arc_colour{1.0F, 0.5F, 0.02F};
constexpr glm::vec3 guard_colour{0.9F, 0.95F, 1.0F};
constexpr glm::vec3 target_colour{0.1F, 0.6F, 1.0F};

} // namespace

void Scoreboard::follow(const game::Duel& duel, bool jumps, double dt) {
    constexpr double lag_s = 4;
    const Vec3 eyes = duel.posture(game::player).head.position;
    const Vec3 away = eyes - duel.computer().fencer().place().position;
    viewpoint_ =
        blend(viewpoint_, {eyes, ik::yawed(std::atan2(away.x, away.z))}, jumps ? 1 : 1 - std::exp(-dt / lag_s));
}

void Scoreboard::draw(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list) const {
    constexpr double width = 0.56;
    const game::Bout& bout = duel.bout();
    for (const std::size_t fighter : {game::player, game::opponent}) {
        const Rigid middle = viewpoint_ * Rigid{{fighter == game::player ? -0.78 : 0.78, 0.12, -2.1}};
        const auto bar = [&](const Vec3& centre, const glm::dvec2& size, const glm::vec3& colour) {
            list.items.push_back(shapes.sheet(middle * Rigid{centre}, size, colour, Shading::glowing));
        };
        list.items.push_back(canvas_sheet(shapes, middle * Rigid{{0, 0.1, 0}}, width, label_area(fighter)));
        if (bout.mode() == game::Mode::practice || (bout.mode() == game::Mode::drill && fighter == game::opponent)) {
            continue;
        }
        const auto gauge = [&](double y, double height, double share, const glm::vec3& colour) {
            constexpr double rim = 0.008;
            const double filled = (width - 2 * rim) * std::min(share, 1.0);
            bar({0, y, 0}, {width, height}, empty_colour);
            if (filled > 0) {
                bar({(filled - width) / 2 + rim, y, 0.004}, {filled, height - 2 * rim}, colour);
            }
        };
        gauge(0, 0.06, static_cast<double>(bout.tally().health[fighter]) / game::full_health, fighter_colours[fighter]);
        if (fighter == game::player) {
            gauge(-0.046, 0.032, duel.fighter(fighter).wildness(), wild_colour);
        }
        for (int round = 0; round < game::rounds_to_win && bout.mode() == game::Mode::bout; ++round) {
            bar({0.07 * round - 0.035, -0.09, 0}, {0.055, 0.03},
                round < bout.tally().rounds[fighter] ? round_colour : empty_colour);
        }
    }
}

void draw_overlay(const game::Opponent& opponent, const scenery::Shapes& shapes, DrawList& list) {
    const Rigid& place = opponent.fencer().frame();
    const auto line = [&](const game::Segment& own, double width, const glm::vec3& colour) {
        list.items.push_back(shapes.line(place * own.from, place * own.to, width, colour));
    };
    const game::Threat& threat = opponent.threat();
    if (threat.kind == game::Threat::Kind::cut) {
        constexpr int steps = 14;
        for (int step = 0; step < steps; ++step) {
            const game::Segment near = threat.with_left_to_turn(threat.drawn_back * step / steps);
            const game::Segment far = threat.with_left_to_turn(threat.drawn_back * (step + 1) / steps);
            line({near.to, far.to}, 0.007, arc_colour);
            line({glm::mix(near.from, near.to, 0.55), near.to}, 0.002, arc_colour);
        }
    } else if (threat.kind == game::Threat::Kind::thrust) {
        line(threat.landed, 0.005, arc_colour);
    }
    const Rigid guard = game::sword_in(opponent.goal().stance);
    line(game::blade_of(guard, opponent.style().weapons.length), 0.03, guard_colour);
    list.items.back().shading = Shading::ghost;
    list.items.back().glow = 1;
    list.items.push_back(shapes.ball(place * guard.position, 0.04, target_colour));
    list.items.back().shading = Shading::x_ray;
    list.items.back().cameras = seen_by::viewers;
}

} // namespace marionette::sandbox::duel
