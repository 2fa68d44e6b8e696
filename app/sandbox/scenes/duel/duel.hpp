#pragma once

#include "app/game/duel.hpp"
#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/duel/displays.hpp"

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
    void move(const Rigid& /*new_from_old*/) override { duel_.face_player(); }
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override;
    void draw_charts(Charts& charts) const override;
    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& events) const override;
    [[nodiscard]] SceneStatus status() const override;

private:
    void add_controls();
    void show(const game::Clash& clash, Feedback& feedback);
    void draw_sword(const Rigid& grip, const glm::vec3& colour, float glow, Shading shading, DrawList& list) const;

    Settings& settings_;
    game::Duel duel_;
    std::span<const game::Clash> clashes_; ///< This step's.
    figure::Humanoid fencer_;
    figure::Avatar avatar_;
    MeshLease lease_;
    MeshId blade_;
    MeshId hilt_;
    Sparks sparks_;
    Rigid head_;
    std::array<double, 2> hurt_s_{}; ///< How much longer each fighter flashes, in the order of Fighter.
};

[[nodiscard]] inline std::unique_ptr<Scene> open(const SceneSetup& setup, Settings& settings) {
    return std::make_unique<DuelScene>(setup, settings);
}

} // namespace marionette::sandbox::duel
