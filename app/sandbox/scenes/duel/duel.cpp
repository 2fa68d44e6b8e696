#include "app/sandbox/scenes/duel/duel.hpp"

#include "app/sandbox/scenes/duel/report.hpp"

#include <utility>

namespace marionette::sandbox::duel {
namespace {

constexpr double least_ghost_gap_m = 0.03;
constexpr double replay_after_s = 2; // Time to see the opponent fall.

FighterView view_of(game::Rung rung, figure::Livery livery, MeshLibrary& meshes) {
    return {livery, game::style_of(rung).weapons, meshes};
}

} // namespace

DuelScene::DuelScene(const SceneSetup& setup, Settings& settings)
    : settings_(settings), duel_(settings.game), lease_(setup.meshes), arena_(lease_),
      armoury_(lease_), opponents_{view_of(game::Rung::sabre, figure::Livery::sabreur, setup.meshes),
                                   view_of(game::Rung::buckler, figure::Livery::warden, setup.meshes),
                                   view_of(game::Rung::longsword, figure::Livery::knight, setup.meshes)},
      replay_(setup.meshes) {
    traits.sounds = Effects::sounds();
    add_controls();
}

void DuelScene::step(const SceneStep& step, Feedback& feedback) {
    clashes_ = duel_.step(step.input, step.grips, step.dt, step.by_mouse);
    const game::Bout& bout = duel_.bout();
    FighterView& opponent = opponents_[static_cast<std::size_t>(duel_.rung())];
    effects_.step(step.dt);
    if (bout.is_over() && bout.phase_s() > replay_after_s) {
        if (!replay_.seconds()) {
            replay_.start(duel_);
        }
        clashes_ = {}; // The real opponent is not drawn, so it is not felt either.
        replay_.step(bout.replay(), opponent, step.solver, step.dt, feedback);
        return;
    }
    replay_.stop();
    for (const game::Clash& clash : clashes_) {
        effects_.show(clash, feedback);
        Effects::feel(clash, settings_.game.hand, feedback);
    }
    effects_.listen(duel_, feedback);
    const bool has_jumped = std::exchange(placings_, duel_.placings()) != duel_.placings();
    if (has_jumped) {
        opponent.reset();
    }
    scoreboard_.follow(duel_, has_jumped, step.dt);
    opponent.step(duel_.posture(game::opponent), step.solver, step.dt);
}

void DuelScene::move(const Rigid& /*new_from_old*/) {
    duel_.face_player();
    replay_.stop();
}

SceneStatus DuelScene::status() const {
    const game::Posture player = duel_.posture(game::player);
    const std::size_t hand = settings_.game.hand;
    const Vec3& hips = opponent().posture().hips.position;
    return {.prompt = duel_.prompt(),
            .tool = {{hand, player.sword}},
            .surroundings = {{.shadow_centre = {hips.x, 0.9, hips.z},
                              .shadow_margin = replay_.seconds() ? 1.8 : 1.3,
                              .room = false,
                              .mirror = false,
                              .own_sky = &Arena::lighting()}},
            .second_tool = duel_.fighter(game::player).weapons().buckler
                               ? std::optional(HeldTool{1 - hand, player.off_hand})
                               : std::nullopt};
}

void DuelScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    draw_player(shapes, list);
    if (replay_.seconds()) {
        replay_.draw(opponent(), armoury_, shapes, list);
        list.items.push_back(
            report_in_room(duel_.bout(), shapes, replay_.viewpoint(), duel_.posture(game::player).head.position.y));
    } else {
        const Glow menace{menace_colour, std::min(5 * duel_.computer().menace(), 1.0)};
        opponent().draw(armoury_, menace, effects_.flash(game::opponent), shapes, list);
        effects_.draw(shapes, list);
        scoreboard_.draw(duel_, shapes, list);
        if (settings_.overlay) {
            draw_overlay(duel_.computer(), shapes, list);
        }
    }
    arena_.draw(list);
}

void DuelScene::draw_player(const scenery::Shapes& shapes, DrawList& list) const {
    const game::Fighter& fighter = duel_.fighter(game::player);
    const game::Posture posture = duel_.posture(game::player);
    // The blade warms to violet as a warning, before it is wild.
    const double wild = fighter.is_wild() ? 1 : 0.5 * glm::smoothstep(0.6, 1.0, fighter.wildness());
    armoury_.draw_sword(SwordShape::arming_sword, posture.sword, {wild_colour, duel_.bout().is_over() ? 0 : wild},
                        shapes, list);
    if (game::travel(posture.sword, duel_.real_grip()) > least_ghost_gap_m) {
        armoury_.draw_ghost(duel_.real_grip(), shapes, list);
    }
    if (fighter.weapons().buckler) {
        armoury_.draw_buckler(posture.off_hand, player_buckler_colour, list);
    }
    effects_.draw_veil(posture.head, shapes, list);
}

} // namespace marionette::sandbox::duel
