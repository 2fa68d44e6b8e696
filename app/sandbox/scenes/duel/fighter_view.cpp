#include "app/sandbox/scenes/duel/fighter_view.hpp"

namespace marionette::sandbox::duel {

FighterView::FighterView(figure::Livery livery, const game::Weapons& weapons, MeshLibrary& meshes)
    : livery_(livery), humanoid_(figure::as_humanoid(figure::fencer_model(livery)).or_throw()),
      avatar_(humanoid_, meshes),
      body_(livery == figure::Livery::challenger ? game::PosedFighter(weapons, game::fencer_eye_height)
                                                 : game::PosedFighter(weapons)) {
    avatar_.fit(body_.proportions());
    game::Posture first = game::Fencer({}, weapons, /*rooted=*/true).posture();
    if (livery == figure::Livery::challenger) {
        first.feet.reset();
    }
    step(first, SolverKind::automatic, 0); // Only the first step allocates.
}

void FighterView::stand_in_for(double eye_height, const game::Weapons& weapons, std::size_t sword_hand) {
    constexpr double near_enough_m = 0.06;
    if (std::abs(eye_height - body_.proportions().eye_height) > near_enough_m) {
        body_ = game::PosedFighter(weapons, eye_height);
        avatar_.fit(body_.proportions());
    }
    body_.rearm(weapons, sword_hand);
}

void FighterView::step(const game::Posture& posture, SolverKind solver, double dt) {
    posture_ = posture;
    avatar_.retarget().step(posture.head, body_.step(posture, solver, dt), {}, dt);
}

void FighterView::draw(const Armoury& armoury, const Glow& blade, double flash, const scenery::Shapes& shapes,
                       DrawList& list) const {
    constexpr glm::vec3 warden_buckler_colour{0.05F, 0.2F, 0.06F};
    const std::size_t first = list.items.size();
    avatar_.draw(seen_by::all, 0, list);
    for (DrawItem& item : std::span(list.items).subspan(first)) {
        item.glow = static_cast<float>(flash);
    }
    const SwordShape shape = body_.weapons().two_handed           ? SwordShape::longsword
                             : livery_ == figure::Livery::sabreur ? SwordShape::sabre
                                                                  : SwordShape::arming_sword;
    armoury.draw_sword(shape, posture_.sword, blade, shapes, list);
    if (body_.weapons().buckler) {
        armoury.draw_buckler(posture_.off_hand,
                             livery_ == figure::Livery::challenger ? player_buckler_colour : warden_buckler_colour,
                             list);
    }
}

} // namespace marionette::sandbox::duel
