#pragma once

#include "app/sandbox/scenes/duel/effects.hpp"
#include "app/sandbox/scenes/duel/fighter_view.hpp"

namespace marionette::sandbox::duel {

/// The last exchange of a bout, played slowly and from the side, a few steps ahead of the player. A headset's view
/// cannot be moved, so the fighters are.
class ReplayView {
public:
    /// The library must outlive it.
    explicit ReplayView(MeshLibrary& meshes);

    /// For a bout that is over.
    void start(const game::Duel& duel);
    void stop() { seconds_.reset(); }
    /// It poses `opponent` too.
    void step(const game::Replay& replay, FighterView& opponent, SolverKind solver, double dt, Feedback& feedback);
    void draw(const FighterView& opponent, const Armoury& armoury, const scenery::Shapes& shapes, DrawList& list) const;

    /// Into the recording. None while it does not play.
    [[nodiscard]] const std::optional<double>& seconds() const { return seconds_; }
    /// On the floor under where the player watches from, facing it.
    [[nodiscard]] const Rigid& viewpoint() const { return viewpoint_; }

private:
    FighterView stand_in_;
    Effects effects_;
    Rigid viewpoint_;
    Rigid shown_from_fought_;
    std::optional<double> seconds_;
    bool opponent_attacks_ = false;
};

} // namespace marionette::sandbox::duel
