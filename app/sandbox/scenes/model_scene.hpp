#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/animator.hpp"
#include "app/sandbox/scenes/staging.hpp"
#include "app/scenery/model_view.hpp"

namespace marionette::sandbox {

/// What the panel and the keys change at will.
struct Playback {
    bool playing = true;
    double seconds = 0;    ///< Into the clip.
    bool in_place = true;  ///< A clip that travels is kept on its stand.
    bool skeleton = false; ///< Shown through the meshes.
};

/// A file's skeleton, meshes and clips, upright and at a handy size, with a target at the end of every limb.
/// A limb whose target has been moved leaves the clip and stays on it.
class ModelScene final : public Scene {
public:
    /// `model` and `meshes` must outlive it. With no `clip`, it rests until its first is played.
    /// What is keyed or recorded is saved under a name made from `file_name`.
    ModelScene(const Model& model, std::optional<std::size_t> clip, MeshLibrary& meshes, const Rigid& eyes,
               const std::filesystem::path& file_name);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override;
    void press(Key key) override;
    [[nodiscard]] bool eases() const override { return true; }
    [[nodiscard]] std::span<Target> targets() override { return puppet_.targets(); }
    [[nodiscard]] const Skeleton& skeleton(std::size_t /*target*/) const override { return puppet_.skeleton(); }
    [[nodiscard]] const Pose& pose(std::size_t /*target*/) const override { return puppet_.pose(); }
    [[nodiscard]] int joint_count(std::size_t target) const override;
    void set_joint_count(std::size_t target, int joints) override;

    /// Goes round the model's clips, by so many forward or back.
    void skip_clips(int count);
    /// Every target rides on its effector again.
    void let_go() { puppet_.let_go(); }

    [[nodiscard]] const Model& model() const { return model_; }
    /// Null if the model has none.
    [[nodiscard]] const Clip* clip() const { return model_.clips.empty() ? nullptr : &model_.clips[clip_]; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] Animator& animator() { return animator_; }
    /// Meshes and clips are made for the joints as they are.
    [[nodiscard]] bool takes_more_joints() const { return model_.parts.empty() && model_.clips.empty(); }

private:
    void play(const Clip& clip, double dt);

    const Model& model_;
    std::size_t clip_;
    bool resting_;
    scenery::ModelView view_;
    Staged staged_;
    Puppet& puppet_ = staged_.puppet;
    Playback playback_;
    Pose rest_;
    Pose played_;
    Pose frames_;
    int hub_;
    Animator animator_;
    Vec3 home_{0}; ///< Where the hub was when the scene opened, in the skeleton's space.
};

} // namespace marionette::sandbox
