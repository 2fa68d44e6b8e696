#pragma once

#include "app/game/duel.hpp"
#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/duel/arena.hpp"
#include "app/sandbox/scenes/duel/displays.hpp"
#include "app/sandbox/scenes/duel/replay_view.hpp"

namespace marionette::sandbox::duel {

struct Settings {
    game::DuelOptions game;
    bool overlay = false;
};

/// The duel as it is seen, heard and felt.
class DuelScene : public Scene {
public:
    /// `settings` must outlive it.
    DuelScene(const SceneSetup& setup, Settings& settings);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& /*new_from_old*/) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override;
    void draw_charts(Charts& charts) const override;
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override;

private:
    void add_controls();
    void draw_player(const scenery::Shapes& shapes, DrawList& list) const;
    [[nodiscard]] const FighterView& opponent() const { return opponents_[static_cast<std::size_t>(duel_.rung())]; }

    Settings& settings_;
    game::Duel duel_;
    std::span<const game::Clash> clashes_; ///< This step's.
    int placings_ = 0;
    MeshLease lease_;
    Arena arena_;
    Armoury armoury_;
    std::array<FighterView, game::rung_names.size()> opponents_;
    ReplayView replay_;
    Effects effects_;
    Scoreboard scoreboard_;
};

[[nodiscard]] inline std::unique_ptr<Scene> open(const SceneSetup& setup, Settings& settings) {
    return std::make_unique<DuelScene>(setup, settings);
}

} // namespace marionette::sandbox::duel
