#pragma once

#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/scene.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::sandbox::crowd {

/// Someone at the origin who waves, claps, cheers and the like. Each seed gives another person and another routine, the
/// same on every machine. It ends as it begins, so it can loop.
[[nodiscard]] formats::Take onlooker_take(unsigned seed);

inline constexpr int usual_size = 100;
inline constexpr int largest_size = 1000;

/// Rows of skinned avatars on steps, out of doors. On every frame, each is solved from the head and hands of its own
/// take.
class CrowdScene final : public Scene {
public:
    /// Copies of the user's avatar, or else of our masked figure. `size` must outlive the scene.
    CrowdScene(const SceneSetup& setup, int& size);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override { return ui::Fingerprint(); }
    [[nodiscard]] SceneStatus status() const override;

    struct Person {
        formats::Take take;
        Body body;
        Retarget figure;
        Rigid place; ///< Where its take's origin is, relative to `ground_`.
    };
    [[nodiscard]] std::span<const Person> people() const { return people_; }

private:
    void populate();
    void draw_people(DrawList& list) const;

    int& size_;
    bool recolour_; ///< Our own figure comes in many colours.
    std::shared_ptr<const figure::Humanoid> humanoid_;
    figure::Avatar avatar_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Person> people_;
    Rigid ground_; ///< Under the user, and facing as they did.
    double seconds_ = 0;
    mutable std::vector<DrawItem> by_person_; ///< Scratch.
};

[[nodiscard]] inline std::unique_ptr<Scene> open(const SceneSetup& setup, int& size) {
    return std::make_unique<CrowdScene>(setup, size);
}

} // namespace marionette::sandbox::crowd
