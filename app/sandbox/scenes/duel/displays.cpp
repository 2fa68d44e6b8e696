#include "app/sandbox/scenes/duel/displays.hpp"

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/figure/loft.hpp"
#include "ik/body/heading.hpp"
#include "ik/model/surface.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace marionette::sandbox::duel {
namespace {

constexpr std::array<glm::vec3, 2> fighter_colours{{{0.08F, 0.42F, 1.0F}, {0.95F, 0.07F, 0.05F}}};
constexpr glm::vec3 empty_colour{0.02F, 0.024F, 0.032F};
constexpr glm::vec3 round_colour{1.0F, 0.66F, 0.1F};
constexpr glm::vec3 arc_colour{1.0F, 0.5F, 0.02F};
constexpr glm::vec3 guard_colour{0.9F, 0.95F, 1.0F};
constexpr glm::vec3 target_colour{0.1F, 0.6F, 1.0F};

using figure::Ring;

/// Swords are built upright, and then laid along the grip's -Z.
Mesh along_grip(const Mesh& upright) {
    return ik::transformed(upright, glm::rotate(glm::dmat4(1), -half_turn / 2, Vec3{1, 0, 0}));
}

} // namespace

void Sparks::burst(const Vec3& position, double strength, const glm::vec3& colour) {
    const auto chance = [&] { return static_cast<double>(random_()) / std::minstd_rand::max(); };
    for (int count = 2 + static_cast<int>(32 * strength); count > 0; --count) {
        const Vec3 way{chance() - 0.5, chance() - 0.35, chance() - 0.5};
        const glm::vec3 heat = glm::mix(colour, glm::vec3(1), static_cast<float>(0.5 * chance() * chance()));
        sparks_[next_++ % sparks_.size()] = {position + 0.03 * way, way * (2 + 3 * strength), heat,
                                             0.2 + 0.3 * chance()};
    }
}

void Sparks::step(double dt) {
    for (Spark& spark : sparks_) {
        spark.seconds_left -= dt;
        if (spark.seconds_left > 0) {
            spark.velocity = spark.velocity * std::exp(-3 * dt) - Vec3{0, 4 * dt, 0};
            spark.position += spark.velocity * dt;
        }
    }
}

void Sparks::draw(const scenery::Shapes& shapes, DrawList& list) const {
    for (const Spark& spark : sparks_) {
        if (spark.seconds_left > 0) {
            list.items.push_back(shapes.line(spark.position, spark.position + 0.03 * spark.velocity,
                                             0.001 + 0.012 * spark.seconds_left, spark.colour));
        }
    }
}

Mesh blade_mesh() {
    constexpr auto tip = static_cast<float>(game::blade_length);
    Part blade;
    figure::add_tube(blade,
                     std::array{Ring{{0, 0.06, 0}, {0.007, 0.016}}, Ring{{0, tip - 0.06F, 0}, {0.005, 0.009}},
                                Ring{{0, tip, 0}, {0.0005, 0.0005}}},
                     4);
    return along_grip(ik::with_creased_normals(blade.mesh));
}

Mesh hilt_mesh() {
    Part hilt;
    figure::add_tube(hilt, std::array{Ring{{0, -0.07, 0}, {0.011, 0.013}}, Ring{{0, 0.065, 0}, {0.012, 0.015}}}, 8);
    figure::add_ellipsoid(hilt, {0, -0.078, 0}, {0.017, 0.02, 0.02}, 0);
    figure::add_ellipsoid(hilt, {0, 0.068, 0}, {0.012, 0.009, 0.1}, 0);
    figure::add_ellipsoid(hilt, {0, 0.072, 0}, {0.04, 0.012, 0.044}, 0);
    for (const float end : {-0.095F, 0.095F}) {
        figure::add_ellipsoid(hilt, {0, 0.07, end}, glm::vec3(0.012F), 0);
    }
    return along_grip(hilt.mesh);
}

void draw_scoreboard(const game::Duel& duel, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double width = 0.5;
    const Rigid& place = duel.swordplay().fencer().place();
    const Rigid board = Rigid{{place.position.x, 1.72, place.position.z}, place.orientation * ik::yawed(half_turn)};
    for (std::size_t fighter = 0; fighter < 2; ++fighter) {
        const Rigid middle = board * Rigid{{fighter == 0 ? -0.68 : 0.68, 0, -0.3}};
        const auto bar = [&](const Vec3& centre, const glm::dvec2& size, const glm::vec3& colour) {
            list.items.push_back(shapes.sheet(middle * Rigid{centre}, size, colour, Shading::glowing));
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
    list.items.back().shading = Shading::ghost;
    list.items.back().glow = 1;
    list.items.push_back(shapes.ball(place * guard.position, 0.04, target_colour));
    list.items.back().shading = Shading::x_ray;
    list.items.back().cameras = seen_by::viewers;
}

} // namespace marionette::sandbox::duel
