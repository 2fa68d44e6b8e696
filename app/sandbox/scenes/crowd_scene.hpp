#pragma once

#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/scene.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::sandbox {

/// Rows of skinned avatars on steps, out of doors. On every frame, each is solved from the head and hands of its own
/// take.
class CrowdScene final : public Scene {
public:
    /// Copies of `avatar`, or with none of the duel's fencer. It and `meshes` must outlive the scene.
    CrowdScene(int count, const figure::Humanoid* avatar, MeshLibrary& meshes, const Rigid& eyes);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    [[nodiscard]] Setting setting(const Rigid& anchor) const override;

    struct Person {
        formats::Take take;
        Body body;
        Retarget figure;
        Rigid place; ///< Of the take's space, from the foot of the user.
    };
    [[nodiscard]] std::span<const Person> people() const { return people_; }

private:
    void draw_people(DrawList& list) const;

    std::optional<figure::Humanoid> fencer_;
    figure::Avatar avatar_;
    int columns_;
    int rows_;
    std::vector<Person> people_;
    Rigid ground_; ///< Under the user, and facing as they did.
    double seconds_ = 0;
    mutable std::vector<DrawItem> by_person_; ///< Scratch.
};

} // namespace marionette::sandbox
