#pragma once

#include "app/game/duel.hpp"
#include "app/sandbox/duel/sparks.hpp"
#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/scene.hpp"

namespace marionette::sandbox {

struct DuelSettings {
    game::DuelOptions game;
    bool overlay = false;
};

/// The duel as it is seen, heard and felt.
class DuelScene : public Scene {
public:
    /// Both must outlive it.
    DuelScene(DuelSettings& settings, MeshLibrary& meshes);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& /*new_from_old*/) override { duel_.face_player(); }
    [[nodiscard]] std::optional<Rigid> holding(std::size_t side) const override;
    [[nodiscard]] std::string_view prompt() const override { return duel_.prompt(); }
    void press(Key key) override;

    [[nodiscard]] Setting setting(const Rigid& anchor) const override;
    [[nodiscard]] std::string trace_fields() const override;
    [[nodiscard]] std::vector<std::string> trace_events() const override;

    /// Each of these three starts a new bout.
    void restart();
    void set_difficulty(game::Difficulty difficulty);
    void set_practice(bool practice);

    [[nodiscard]] DuelSettings& settings() { return settings_; }
    [[nodiscard]] const game::Duel& duel() const { return duel_; }

private:
    void show(const game::Clash& clash, Feedback& feedback);
    void draw_sword(const Rigid& grip, const glm::vec3& colour, float glow, Material material, DrawList& list) const;

    DuelSettings& settings_;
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

} // namespace marionette::sandbox
