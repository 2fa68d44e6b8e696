#include "app/sandbox/scenes/duel/duel.hpp"

#include "app/sandbox/figure/fencer_model.hpp"

#include <algorithm>

namespace marionette::sandbox::duel {
namespace {

constexpr glm::vec3 steel_colour{0.72F, 0.76F, 0.82F};
constexpr glm::vec3 hilt_colour{0.7F, 0.46F, 0.12F};
constexpr glm::vec3 menace_colour{0.8F, 0.008F, 0.004F};
constexpr glm::vec3 ghost_colour{0.2F, 0.55F, 1.0F};
constexpr glm::vec3 spark_colour{1.0F, 0.62F, 0.1F};
constexpr glm::vec3 parry_colour{0.35F, 0.8F, 1.0F};
constexpr glm::vec3 wound_colour{1.0F, 0.1F, 0.04F};
constexpr double hardest_blow = 12; // Metres a second.
constexpr double flash_s = 0.25;
constexpr double least_ghost_gap_m = 0.03;

enum SoundIndex : std::uint8_t { clang, ring, thud, whoosh, bell };
constexpr std::array<audio::SoundRecipe, 5> sounds{{{0.7, 620, 1, 7, 2.5, 6000, 0.0005, 90},
                                                    {1.2, 930, 1, 3.5, 1.5, 8000, 0.0005, 120},
                                                    {0.3, 70, 1, 22, 9, 500, 0.002, 30},
                                                    {0.4, 0, 0, 0, 1, 900, 0.2, 9},
                                                    {1.8, 330, 1, 2.2, 0.3, 2000, 0.003, 80, /*tuned=*/true}}};

} // namespace

DuelScene::DuelScene(const SceneSetup& setup, Settings& settings)
    : settings_(settings), duel_(settings.game), fencer_(figure::as_humanoid(figure::fencer_model()).or_throw()),
      avatar_(fencer_, setup.meshes), lease_(setup.meshes), blade_(lease_.add({blade_mesh()})),
      hilt_(lease_.add({hilt_mesh()})) {
    avatar_.fit(duel_.swordplay().fencer().proportions());
    traits.sounds = sounds;
    add_controls();
}

void DuelScene::step(const SceneStep& step, Feedback& feedback) {
    const game::Swordplay& play = duel_.swordplay();
    const game::Duel::Phase phase = duel_.phase();
    const game::Opponent::Act act = play.opponent().act();
    clashes_ = duel_.step(step.input, step.grips, step.solver, step.dt);

    head_ = step.input.head;
    sparks_.step(step.dt);
    for (double& seconds : hurt_s_) {
        seconds = std::max(seconds - step.dt, 0.0);
    }
    for (const game::Clash& clash : clashes_) {
        show(clash, feedback);
    }
    if (duel_.phase() != phase && duel_.phase() != game::Duel::Phase::salute) {
        feedback.sounds.push_back({bell, play.fencer().head().position, 0.5F});
    }
    if (play.opponent().act() == game::Opponent::Act::cut && act != game::Opponent::Act::cut) {
        feedback.sounds.push_back({whoosh, game::tip_of(play.fencer().sword()), 0.6F});
    }
    avatar_.retarget().step(play.fencer().head(), play.fencer().body(), {}, step.dt);
}

void DuelScene::show(const game::Clash& clash, Feedback& feedback) {
    const bool touch = clash.kind == game::Clash::Kind::touch;
    const bool parry = clash.kind == game::Clash::Kind::parry;
    const double force = std::min(clash.speed / hardest_blow, 1.0);
    const double strength = touch ? 0.05 + 0.15 * force : 0.25 + 0.75 * force;
    HapticPulse& pulse = feedback.haptics[settings_.game.hand];
    if (strength > pulse.amplitude) {
        pulse = {static_cast<float>(strength), clash.wounds() ? 0.12 : 0.02 + 0.06 * strength};
    }
    if (clash.wounds()) {
        hurt_s_[clash.by == game::Fighter::player ? 1 : 0] = flash_s;
        sparks_.burst(clash.position, strength, wound_colour);
        feedback.sounds.push_back({thud, clash.position, static_cast<float>(strength)});
    } else if (!touch || clash.by == game::Fighter::opponent) {
        sparks_.burst(clash.position, strength, parry ? parry_colour : spark_colour);
        feedback.sounds.push_back({parry ? ring : clang, clash.position, static_cast<float>(strength)});
    }
}

SceneStatus DuelScene::status() const {
    const game::Swordplay& play = duel_.swordplay();
    return {.prompt = duel_.prompt(),
            .tool = {{settings_.game.hand, play.sword()}},
            .surroundings = {{.shadow_centre = play.fencer().place() * Vec3{0, 0.9, 0}, .mirror = false}}};
}

void DuelScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    const game::Swordplay& play = duel_.swordplay();
    const std::size_t first = list.items.size();
    avatar_.draw(seen_by::all, 0, list);
    for (DrawItem& item : std::span(list.items).subspan(first)) {
        item.glow = static_cast<float>(hurt_s_[1] / flash_s);
    }
    const auto menace = static_cast<float>(std::min(2.5 * play.opponent().menace(), 1.0));
    draw_sword(play.fencer().sword(), glm::mix(steel_colour, menace_colour, menace), 0.3F + menace, Shading::solid,
               list);
    draw_sword(play.sword(), steel_colour, 0.3F, Shading::solid, list);
    if (game::travel(play.sword(), play.real_grip()) > least_ghost_gap_m) {
        draw_sword(play.real_grip(), ghost_colour, 0.6F, Shading::ghost, list);
        DrawItem& hand = list.items.emplace_back(shapes.ball(play.real_grip().position, 0.09, ghost_colour));
        hand.shading = Shading::ghost;
        hand.cameras = seen_by::viewers;
    }
    sparks_.draw(shapes, list);
    draw_scoreboard(duel_, shapes, list);
    if (settings_.overlay) {
        draw_overlay(play, shapes, list);
    }
    if (hurt_s_[0] > 0) {
        list.items.push_back(shapes.sheet(head_ * Rigid{{0, 0, -0.12}}, {1, 1}, wound_colour, Shading::ghost));
        list.items.back().cameras = seen_by::eyes;
    }
}

void DuelScene::draw_sword(const Rigid& grip, const glm::vec3& colour, float glow, Shading shading,
                           DrawList& list) const {
    const bool ghost = shading == Shading::ghost;
    const unsigned cameras = ghost ? seen_by::viewers : seen_by::all;
    const glm::mat4 world_from_grip = matrix_of(grip);
    list.items.push_back({blade_, world_from_grip, colour, glow, shading, cameras});
    list.items.push_back({hilt_, world_from_grip, ghost ? colour : hilt_colour, 0, shading, cameras});
}

} // namespace marionette::sandbox::duel
