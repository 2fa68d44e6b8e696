#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/workshop/bench.hpp"
#include "app/sandbox/workshop/gestures.hpp"

namespace marionette::sandbox {

enum class Subject : std::uint8_t { cylinder, arm, file };

/// As the room's labels spell them, in the order of Skinning.
inline constexpr std::array<const char*, 3> skinning_titles{"Rigid", "Linear blend", "Dual quaternion"};

/// What the panel and the keys change at will.
struct WorkshopSettings {
    std::optional<Skinning> method; ///< With none, all three stand side by side.
    Gesture gesture = Gesture::twist;
    int joint = 0; ///< Whose weights the heat map shows.
    bool heat_map = false;
    bool bones = true;
    bool bind_pose = false;
};

/// One pose of one subject under each method of skinning. Each of its targets is a bone that a hand can turn.
class SkinningScene final : public Scene {
public:
    /// `meshes` and `file`, which may be null, must outlive it. It opens on the file, if there is one.
    SkinningScene(const Model* file, MeshLibrary& meshes, std::filesystem::path assets, const Rigid& eyes);

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override { eyes_ = new_from_old * eyes_; }
    void press(Key key) override;
    [[nodiscard]] std::span<Target> targets() override { return targets_; }
    [[nodiscard]] const Skeleton& skeleton(std::size_t /*target*/) const override { return bench_.model().skeleton; }
    [[nodiscard]] const Pose& pose(std::size_t /*target*/) const override {
        return settings_.bind_pose ? bind_ : pose_;
    }

    [[nodiscard]] std::string_view prompt() const override { return bench_.trouble(); }

    void set_subject(Subject subject);
    /// Brings them within the joint's limits, and stops any gesture.
    void set_values(int joint, const JointValues& values);
    void return_to_rest();

    [[nodiscard]] Subject subject() const { return subject_; }
    [[nodiscard]] bool has_file() const { return file_ != nullptr; }
    [[nodiscard]] WorkshopSettings& settings() { return settings_; }
    [[nodiscard]] Bench& bench() { return bench_; }
    /// Those that have a bone, in order.
    [[nodiscard]] std::span<const int> listed_joints() const { return listed_joints_; }
    [[nodiscard]] const JointValues& values(int joint) const { return values_[joint]; }

private:
    /// A bone in its joint's frame.
    struct Lever {
        int joint = 0;
        Vec3 tip{0};
    };

    [[nodiscard]] Bench make_bench() const;
    void set_up();
    [[nodiscard]] Transform placement(std::size_t copy) const;
    void animate(double dt);
    void turn_held_bone(std::size_t target);
    void place_targets(const Input& input);
    void draw_bones(std::size_t copy, const scenery::Shapes& shapes, DrawList& list) const;

    const Model* file_;
    MeshLibrary& meshes_;
    std::filesystem::path assets_;
    Rigid eyes_;
    Subject subject_;
    Bench bench_;
    WorkshopSettings settings_;
    Quat upright_{1, 0, 0, 0};
    Box bounds_; ///< Of the upright subject at rest.
    std::vector<Lever> levers_;
    std::vector<int> listed_joints_;
    std::vector<Target> targets_;    ///< Each lever of the first copy, then of the second and the third.
    std::vector<Quat> target_turns_; ///< Each target's orientation at the last step.
    Pose bind_;
    Pose pose_;
    Pose frames_;
    std::vector<JointValues> values_;
    Gesture playing_ = Gesture::none;
    double seconds_ = 0;
};

} // namespace marionette::sandbox
