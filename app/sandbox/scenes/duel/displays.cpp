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

void draw_scoreboard(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double width = 0.5;
    const Rigid& place = duel.swordplay().fencer().place();
    const Rigid board = Rigid{{place.position.x, 1.72, place.position.z}, place.orientation * ik::yawed(half_turn)};
    for (std::size_t fighter = 0; fighter < 2; ++fighter) {
        const Rigid middle = board * Rigid{{fighter == 0 ? -0.68 : 0.68, 0, -0.3}};
        const auto bar = [&](const Vec3& centre, const glm::dvec2& size, const glm::vec3& colour) {
            list.items.push_back(shapes.sheet(middle * Rigid{centre}, size, colour, Material::glowing));
        };
        list.items.push_back(canvas_sheet(shapes, middle * Rigid{{0, 0.1, 0}}, width, label_area(fighter)));
        if (duel.phase() == game::Duel::Phase::practice) {
            continue;
        }
        const double filled = (width - 0.016) * duel.tally().health[fighter] / game::full_health;
        bar({0, 0, 0}, {width, 0.06}, empty_colour);
        if (filled > 0) {
            bar({(filled - width) / 2 + 0.008, 0, 0.004}, {filled, 0.044}, fighter_colours[fighter]);
        }
        for (int round = 0; round < game::rounds_to_win; ++round) {
            bar({0.07 * round - 0.035, -0.06, 0}, {0.055, 0.03},
                round < duel.tally().rounds[fighter] ? round_colour : empty_colour);
        }
    }
}

void draw_overlay(const game::Swordplay& play, const scenery::Shapes& shapes, DrawList& list) {
    const Rigid& place = play.fencer().place();
    const auto line = [&](const game::Segment& own, double width, const glm::vec3& colour) {
        list.items.push_back(shapes.line(place * own.from, place * own.to, width, colour));
    };
    const game::Threat& threat = play.opponent().threat();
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
    const Rigid guard = game::sword_in(play.opponent().goal());
    line(game::blade_of(guard), 0.03, guard_colour);
    list.items.back().material = Material::ghost;
    list.items.back().glow = 1;
    list.items.push_back(shapes.ball(place * guard.position, 0.04, target_colour));
    list.items.back().material = Material::x_ray;
    list.items.back().cameras = seen_by::viewers;
}

} // namespace marionette::sandbox::duel
