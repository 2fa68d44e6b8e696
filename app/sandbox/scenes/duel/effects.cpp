#include "app/sandbox/scenes/duel/effects.hpp"

#include <utility>

namespace marionette::sandbox::duel {
namespace {

using Kind = game::Clash::Kind;

constexpr glm::vec3 spark_colour{1.0F, 0.62F, 0.1F};
constexpr glm::vec3 parry_colour{0.35F, 0.8F, 1.0F};
constexpr glm::vec3 wound_colour{1.0F, 0.1F, 0.04F};
constexpr double hardest_blow = 12; // Metres a second.
constexpr double heaviest_damage = 38;
constexpr double flash_s = 0.25;

enum SoundIndex : std::uint8_t { clang, ring, thud, whoosh, bell, knock, slice, footfall, collapse };
constexpr std::array<audio::SoundRecipe, 9> recipes{{{0.7, 620, 1, 7, 2.5, 6000, 0.0005, 90},
                                                     {1.2, 930, 1, 3.5, 1.5, 8000, 0.0005, 120},
                                                     {0.4, 62, 1, 14, 9, 500, 0.002, 24},
                                                     {0.4, 0, 0, 0, 1, 900, 0.2, 9},
                                                     {1.8, 330, 1, 2.2, 0.3, 2000, 0.003, 80, /*tuned=*/true},
                                                     {0.3, 190, 1, 24, 4, 1600, 0.0005, 60},
                                                     {0.25, 0, 0, 0, 1, 4200, 0.004, 20},
                                                     {0.15, 85, 0.5, 45, 5, 700, 0.002, 45},
                                                     {0.7, 46, 1, 9, 9, 320, 0.01, 9}}};

/// From 0 to 1: by the damage of a wound, and otherwise by the speed.
double strength_of(const game::Clash& clash) {
    const double force = std::min(clash.wounds() ? clash.damage / heaviest_damage : clash.speed() / hardest_blow, 1.0);
    if (clash.kind == Kind::touch || clash.kind == Kind::graze) {
        return 0.05 + 0.15 * force;
    }
    return glm::mix(clash.wounds() ? 0.5 : 0.25, 1.0, force);
}

} // namespace

std::span<const audio::SoundRecipe> Effects::sounds() {
    return recipes;
}

void Effects::step(double dt) {
    for (Spark& spark : sparks_) {
        spark.seconds_left -= dt;
        if (spark.seconds_left > 0) {
            spark.velocity = spark.velocity * std::exp(-3 * dt) - Vec3{0, 4 * dt, 0};
            spark.position += spark.velocity * dt;
        }
    }
    for (double& flash : flashes_) {
        flash = std::max(flash - dt / flash_s, 0.0);
    }
}

void Effects::show(const game::Clash& clash, Feedback& feedback) {
    const double strength = strength_of(clash);
    const auto loudness = static_cast<float>(strength);
    if (clash.wounds()) {
        flashes_[1 - clash.by] = 1;
        burst(clash.position, strength, wound_colour);
        feedback.sounds.push_back({thud, clash.position, loudness});
        if (clash.blow.edge > 0.5) {
            feedback.sounds.push_back({slice, clash.position, 0.6F * loudness});
        }
    } else if (clash.kind != Kind::graze) {
        const bool parry = clash.kind == Kind::parry;
        burst(clash.position, strength, parry ? parry_colour : spark_colour);
        feedback.sounds.push_back({parry ? ring : clash.on_buckler ? knock : clang, clash.position, loudness});
    }
}

void Effects::feel(const game::Clash& clash, std::size_t sword_hand, Feedback& feedback) {
    const double strength = strength_of(clash);
    const auto pulse = [&](std::size_t hand) {
        if (HapticPulse& strongest = feedback.haptics[hand]; strength > strongest.amplitude) {
            strongest = {static_cast<float>(strength), clash.wounds() ? 0.2 * strength : 0.02 + 0.06 * strength};
        }
    };
    const bool on_own_buckler = clash.on_buckler && clash.by == game::player;
    pulse(on_own_buckler ? 1 - sword_hand : sword_hand);
    if (clash.wounds() && clash.by == game::opponent) {
        pulse(1 - sword_hand);
    }
}

void Effects::listen(const game::Duel& duel, Feedback& feedback) {
    const game::Fencer& fencer = duel.computer().fencer();
    const game::Posture& posture = fencer.posture();
    const game::Bout::Phase phase = duel.bout().phase();
    if (std::exchange(phase_, phase).value_or(phase) != phase && phase != game::Bout::Phase::salute) {
        feedback.sounds.push_back({bell, posture.head.position, 0.5F});
    }
    const bool cuts = duel.computer().act() == game::Opponent::Act::cut;
    if (!std::exchange(was_cutting_, cuts) && cuts) {
        feedback.sounds.push_back({whoosh, game::tip_of(posture.sword), 0.6F});
    }
    const bool is_down = fencer.fall() > 0.6;
    if (!std::exchange(was_down_, is_down) && is_down) {
        feedback.sounds.push_back({collapse, posture.hips.position, 1});
    }
    for (const std::size_t side : both_sides) {
        const Vec3& foot = fencer.footwork().feet()[side].position;
        if (std::exchange(was_lifted_[side], foot.y > 0) && foot.y <= 0) {
            feedback.sounds.push_back({footfall, foot, fencer.lunge_m() > 0.1 ? 0.5F : 0.12F});
        }
    }
}

void Effects::burst(const Vec3& position, double strength, const glm::vec3& colour) {
    const auto chance = [&] { return static_cast<double>(random_()) / std::minstd_rand::max(); };
    for (int count = 2 + static_cast<int>(32 * strength); count > 0; --count) {
        const Vec3 way{chance() - 0.5, chance() - 0.35, chance() - 0.5};
        const glm::vec3 heat = glm::mix(colour, glm::vec3(1), static_cast<float>(0.5 * chance() * chance()));
        sparks_[next_++ % sparks_.size()] = {position + 0.03 * way, way * (2 + 3 * strength), heat,
                                             0.2 + 0.3 * chance()};
    }
}

void Effects::draw(const scenery::Shapes& shapes, DrawList& list) const {
    for (const Spark& spark : sparks_) {
        if (spark.seconds_left > 0) {
            list.items.push_back(shapes.line(spark.position, spark.position + 0.03 * spark.velocity,
                                             0.001 + 0.012 * spark.seconds_left, spark.colour));
        }
    }
}

void Effects::draw_veil(const Rigid& head, const scenery::Shapes& shapes, DrawList& list) const {
    if (flashes_[game::player] > 0) {
        list.items.push_back(shapes.sheet(head * Rigid{{0, 0, -0.12}}, {1, 1}, wound_colour, Shading::ghost));
        list.items.back().cameras = seen_by::eyes;
    }
}

} // namespace marionette::sandbox::duel
