#include "app/sandbox/scenes/duel/replay_view.hpp"

#include "app/sandbox/scenes/duel/displays.hpp"
#include "ik/body/heading.hpp"

namespace marionette::sandbox::duel {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr double speed = 1.0 / 3;
constexpr double distance_m = 2.8;
constexpr double farthest_from_middle_m = 5.4; // So that both fighters are within the arena's wall.

/// On the floor under `from`, facing `to`.
Rigid facing(const Vec3& from, const Vec3& to) {
    return {ik::across(from, up), ik::yawed(std::atan2(from.x - to.x, from.z - to.z))};
}

} // namespace

ReplayView::ReplayView(MeshLibrary& meshes) : stand_in_(figure::Livery::challenger, {}, meshes) {}

void ReplayView::start(const game::Duel& duel) {
    const game::Replay::Moment first = duel.bout().replay().at(0);
    const Vec3& head = first.postures[game::player].head.position;
    const Vec3& other = first.postures[game::opponent].head.position;
    viewpoint_ = ik::levelled(duel.posture(game::player).head);
    viewpoint_.position.y = 0;
    const Rigid stage{ik::clamp_length(viewpoint_ * Vec3{0, 0, -distance_m}, farthest_from_middle_m),
                      viewpoint_.orientation * ik::yawed(-half_turn / 2)};
    shown_from_fought_ = stage * inverse(facing((head + other) / 2.0, other));
    stand_in_.stand_in_for(std::clamp(head.y + 0.02, 1.3, 2.0), duel.fighter(game::player).weapons(),
                           duel.options().hand);
    seconds_ = 0;
}

void ReplayView::step(const game::Replay& replay, FighterView& opponent, SolverKind solver, double dt,
                      Feedback& feedback) {
    const double before = seconds_ < replay.seconds() ? seconds_.value_or(0) : 0;
    if (before == 0) {
        stand_in_.reset();
        opponent.reset();
    }
    seconds_ = before + speed * dt;
    const game::Replay::Moment moment = replay.at(*seconds_);
    stand_in_.step(game::moved(shown_from_fought_, moment.postures[game::player]), solver, speed * dt);
    opponent.step(game::moved(shown_from_fought_, moment.postures[game::opponent]), solver, speed * dt);
    opponent_attacks_ = moment.attacks[game::opponent];
    effects_.step(speed * dt);
    if (std::optional<game::Clash> clash = replay.outcome_between(before, *seconds_)) {
        clash->position = shown_from_fought_ * clash->position;
        effects_.show(*clash, feedback);
    }
}

void ReplayView::draw(const FighterView& opponent, const Armoury& armoury, const scenery::Shapes& shapes,
                      DrawList& list) const {
    stand_in_.draw(armoury, {}, effects_.flash(game::player), shapes, list);
    opponent.draw(armoury, {menace_colour, opponent_attacks_ ? 1.0 : 0.0}, effects_.flash(game::opponent), shapes,
                  list);
    effects_.draw(shapes, list);
}

} // namespace marionette::sandbox::duel
