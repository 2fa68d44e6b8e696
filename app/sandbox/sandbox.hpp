#pragma once

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/room.hpp"
#include "app/sandbox/scene.hpp"
#include "app/sandbox/user/motion_recorder.hpp"
#include "app/sandbox/user/outfit.hpp"
#include "app/sandbox/user/user.hpp"

namespace marionette::sandbox {

struct SandboxOptions {
    SolverKind solver = SolverKind::automatic;
    bool easing = true;
    std::shared_ptr<const figure::Humanoid> avatar;
    std::optional<Profile> profile;
    /// If set, it starts to save a calibration, and will say whether it could.
    std::function<std::future<bool>(const Profile&)> save_profile;
    Clock clock = [] { return 0.0; };
    /// As in SceneSetup.
    std::shared_ptr<jobs::Worker> saver = std::make_shared<jobs::Worker>();
    bool live = false;
    Recent recent;
    std::function<void(const Recent&)> save_recent; ///< If set, it starts to save a change to that.
    bool by_mouse = false;                          ///< As in SceneStep.
};

/// Gives a new scene its first step, so that it opens at rest, with no easing.
void bring_to_rest(Scene& scene, SolverKind solver);

/// The user and a scene, in the room. It knows nothing of Vulkan or OpenXR, and no clock decides what it does.
class Sandbox {
public:
    /// `meshes` must outlive it, and `scene` stands in front of `standing_rig().head`. Throws a Failure if an asset
    /// cannot be read.
    Sandbox(SandboxOptions options, MeshLibrary& meshes, const std::filesystem::path& assets,
            std::unique_ptr<Scene> scene);

    /// Starts a frame, `dt` after the last. Gives the input as `step` will see it, with lost devices dealt with.
    const Input& track(const Input& sensed, double dt);
    /// Finishes the frame.
    void step();
    /// `banner` is where the panel has drawn the prompt on the canvas.
    void draw(DrawList& list, const Rect& banner = banner_area) const;

    /// It must stand in front of `anchor()`, and have been brought to rest. Gives the old one.
    [[nodiscard]] std::unique_ptr<Scene> swap_scene(std::unique_ptr<Scene> scene);
    /// Exchanges what the user wears with `outfit`.
    void wear(Outfit& outfit);
    /// These note what the next run should start with.
    void remember_avatar(AvatarFile file);
    void remember_folder_of(const std::string& file);
    /// Moves the selected target, in metres to the user's right, upward and backward.
    void move_target(const Vec3& offset);
    /// Puts the scene in front of the user at the next step.
    void place_scene() { place_wanted_ = true; }
    /// Tells the scene, at the next step, whose trigger is pressing the panel.
    void set_hand_on_panel(std::optional<std::size_t> side) { hand_on_panel_ = side; }
    /// Shows a line in front of the user for that long.
    void announce(std::string text, double seconds);
    /// Shows a line about work that is under way, until it is called with an empty one.
    void show_activity(std::string text) { activity_ = std::move(text); }

    [[nodiscard]] SandboxOptions& options() { return options_; }
    [[nodiscard]] const SandboxOptions& options() const { return options_; }
    [[nodiscard]] Scene& scene() const { return *scene_; }
    [[nodiscard]] User& user() { return user_; }
    [[nodiscard]] const User& user() const { return user_; }
    [[nodiscard]] MotionRecorder& recorder() { return recorder_; }
    [[nodiscard]] const MotionRecorder& recorder() const { return recorder_; }
    [[nodiscard]] std::span<const Target> targets() const { return scene_->targets(); }
    /// The widest gap between a target and its end effector, in metres.
    [[nodiscard]] double error() const;
    [[nodiscard]] const scenery::Shapes& shapes() const { return shapes_; }
    /// The level pose of the eyes that the scene stands in front of.
    [[nodiscard]] const Rigid& anchor() const { return anchor_; }
    [[nodiscard]] const Feedback& feedback() const { return feedback_; }
    /// The line that hangs in front of the user; empty for none.
    [[nodiscard]] std::string_view prompt() const;

private:
    void announce_guessed_bones();
    void place_if_wanted(const Input& input);

    SandboxOptions options_;
    scenery::Shapes shapes_;
    Room room_;
    User user_;
    MotionRecorder recorder_;
    std::unique_ptr<Scene> scene_;
    double dt_ = 0;
    Rigid anchor_ = standing_rig().head;
    bool place_wanted_ = true;
    std::array<bool, 2> primary_was_down_{};
    std::optional<std::size_t> hand_on_panel_;
    std::string notice_;
    double notice_seconds_left_ = 0;
    std::string activity_;
    std::future<bool> profile_saved_;
    Feedback feedback_;
};

} // namespace marionette::sandbox
