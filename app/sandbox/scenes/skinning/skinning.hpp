#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/skinning/bound_model.hpp"
#include "app/sandbox/scenes/skinning/subjects.hpp"
#include "app/sandbox/scenes/skinning/wave_motion.hpp"
#include "app/sandbox/scenes/skinning/wave_saver.hpp"

namespace marionette::sandbox::skinning {

enum class Subject : std::uint8_t { cylinder, arm, file };

struct Settings {
    std::optional<Skinning> method; ///< With none, all three stand side by side.
    Gesture gesture = Gesture::twist;
    int joint = 0; ///< The selected one, whose weights the heat map shows.
    bool heat_map = false;
    bool bones = true;
    bool bind_pose = false;
};

/// One pose of one subject under each method of skinning. Each of its targets is a bone that a hand can turn.
class SkinningScene final : public Scene {
public:
    /// Its first subject is the open file, if there is one.
    explicit SkinningScene(const SceneSetup& setup);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override { eyes_ = new_from_old * eyes_; }
    void lay_out(Controls& controls) const override;
    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override;
    [[nodiscard]] SceneStatus status() const override;
    [[nodiscard]] std::span<Target> targets() override { return targets_; }

private:
    /// A bone in its joint's frame.
    struct BoneHandle {
        int joint = 0;
        Vec3 tip{0};
    };

    [[nodiscard]] BoundModel bind_subject(bool may_wait) const;
    void set_up();
    void add_commands();
    /// Those whose options depend on the subject.
    void add_subject_commands();
    void add_wave_commands();
    void bake_wave();
    void lay_out_layers(Controls& controls) const;
    void lay_out_joints(Controls& controls) const;
    /// Brings them within the joint's limits, and stops any gesture.
    void set_values(int joint, const JointValues& values);
    void return_to_rest();
    [[nodiscard]] const Skeleton& skeleton() const { return bound_.model().skeleton; }
    [[nodiscard]] const Pose& pose() const { return settings_.bind_pose ? bind_ : shows_wave_ ? wave_.pose() : pose_; }
    /// The selected joint's place in `listed_joints_`.
    [[nodiscard]] int selected_row() const;
    [[nodiscard]] Transform placement(std::size_t copy) const;
    void animate(double dt);
    void turn_held_bone(std::size_t target);
    void place_targets(const Input& input);
    void draw_bones(std::size_t copy, const scenery::Shapes& shapes, DrawList& list) const;

    std::shared_ptr<const OpenFile> file_;
    MeshLibrary& meshes_;
    bool live_;
    std::array<std::shared_ptr<const Model>, 3> subjects_; ///< In the order of Subject. Loaded now, and not in a frame.
    Rigid eyes_;
    Subject subject_;
    BoundModel bound_;
    Settings settings_;
    Quat upright_{1, 0, 0, 0};
    Box bounds_; ///< Of the upright subject at rest.
    std::vector<BoneHandle> handles_;
    std::vector<int> listed_joints_; ///< Those that have a bone, in order.
    std::vector<std::string_view> listed_names_;
    std::vector<Target> targets_;    ///< Each handle of the first copy, then of the second and the third.
    std::vector<Quat> target_turns_; ///< Each target's orientation at the last step.
    Pose bind_;
    Pose pose_;
    Pose frames_;
    std::vector<JointValues> values_;
    std::vector<float> morph_weights_; ///< Empty while they are at rest.
    Gesture playing_ = Gesture::none;
    double seconds_ = 0;
    WaveMotion wave_; ///< About `values_`, which it leaves as they are.
    bool shows_wave_ = false;
    WaveSaver wave_saver_;
    jobs::Worker destroyer_; ///< A subject that is left may have a binding to finish.
};

[[nodiscard]] inline std::unique_ptr<Scene> open(const SceneSetup& setup) {
    return std::make_unique<SkinningScene>(setup);
}

/// A mesh with no joints and a skeleton with no meshes, dropped one after the other, are put together.
[[nodiscard]] Model merge_dropped(Model dropped, const OpenFile* before);

} // namespace marionette::sandbox::skinning
