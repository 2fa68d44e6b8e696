#pragma once

#include "app/sandbox/calibration.hpp"
#include "app/sandbox/duel/duel_scene.hpp"
#include "app/sandbox/figure/figure.hpp"
#include "app/sandbox/scenes/compare_scene.hpp"
#include "app/sandbox/scenes/crowd_size.hpp"
#include "app/sandbox/scenes/robot_scene.hpp"
#include "app/sandbox/shown_file.hpp"
#include "app/sandbox/steady_hand.hpp"

#include <memory>

namespace marionette::sandbox {

enum class SceneKind : std::uint8_t { arms, chain, compare, robot, skinning, duel, crowd, file };

/// As the command line spells the scenes that need no file, in the order of SceneKind.
inline constexpr std::array<std::string_view, 7> scene_names{"arms",     "chain", "compare", "robot",
                                                             "skinning", "duel",  "crowd"};

struct SandboxOptions {
    SceneKind scene = SceneKind::arms;
    SolverKind solver = SolverKind::automatic;
    std::optional<int> joints; ///< Of the chain; by default the scene's own count.
    int crowd = usual_crowd;
    bool easing = true;
    std::optional<ShownFile> file;
    DuelSettings duel;
    std::optional<figure::Humanoid> avatar;
    std::optional<Profile> profile;
    /// Keeps a calibration, and says whether it could.
    std::function<bool(const Profile&)> save_profile = [](const Profile&) { return true; };
    Clock clock = [] { return 0.0; };
};

/// The room, the user's arms and the scene. It knows nothing of Vulkan or OpenXR, and no clock decides what it does.
class Sandbox {
public:
    /// `meshes` must outlive it. Throws a Failure, then or on a change of scene, if an asset cannot be read.
    Sandbox(SandboxOptions options, MeshLibrary& meshes, std::filesystem::path assets);

    /// A long `dt` is cut short, so that one stalled frame moves nothing far.
    void step(const Input& input, double dt);
    void draw(DrawList& list) const;

    void set_scene(SceneKind scene);
    /// Opens the crowd with that many, from 1 to `largest_crowd`.
    void set_crowd(int count);
    /// Shows the file. If it cannot be read, that is logged and the scene stays as it was.
    void open(const std::filesystem::path& path);
    void set_solver(SolverKind solver) { options_.solver = solver; }
    /// To whichever of analytic and CCD the chain is not using.
    void switch_solver();
    void set_easing(bool easing) { options_.easing = easing; }
    /// Of the selected target's limb, as near as its limits of 2 and 50 allow.
    void set_joint_count(int joints);
    /// Moves the selected target, in metres to the user's right, upward and backward.
    void nudge_target(const Vec3& offset);
    /// Puts the scene in front of the user at the next step.
    void bring_here() { wanted_here_ = true; }
    void set_profile(const Profile& profile);
    void calibrate() { calibration_.begin(); }
    /// A key on the desktop, for the scene.
    void press(Key key) { scene_->press(key); }

    [[nodiscard]] const SandboxOptions& options() const { return options_; }
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// Each is null in any other scene.
    template <typename Kind>
    [[nodiscard]] Kind* scene_as() const {
        return dynamic_cast<Kind*>(scene_.get());
    }
    [[nodiscard]] CompareScene* compare() { return dynamic_cast<CompareScene*>(scene_.get()); }
    [[nodiscard]] const CompareScene* compare() const { return dynamic_cast<CompareScene*>(scene_.get()); }
    [[nodiscard]] const RobotScene* robot() const { return dynamic_cast<RobotScene*>(scene_.get()); }

    [[nodiscard]] std::span<const Target> targets() const { return scene_->targets(); }
    /// The target that was grabbed last; at first, that of the longest limb. 0 if there are none.
    [[nodiscard]] std::size_t selected() const { return selected_; }
    [[nodiscard]] int joint_count() const { return targets().empty() ? 0 : scene_->joint_count(selected_); }
    /// The widest gap between a target and its effector, in metres.
    [[nodiscard]] double error() const;
    [[nodiscard]] const figure::Figure& figure() const { return figure_; }
    [[nodiscard]] const scenery::Shapes& shapes() const { return shapes_; }
    /// The upright pose of the eyes that the scene stands in front of.
    [[nodiscard]] const Rigid& anchor() const { return anchor_; }
    [[nodiscard]] const Feedback& feedback() const { return feedback_; }
    /// The line that hangs in front of the user; empty for none.
    [[nodiscard]] std::string_view prompt() const;

private:
    [[nodiscard]] std::unique_ptr<Scene> make_scene();
    void open_scene();
    void place_if_wanted(const Input& input);
    [[nodiscard]] std::array<Rigid, 2> step_hands(const Input& input, double dt);
    void step_figure(const Input& input, const std::array<Rigid, 2>& grips, double dt);
    void step_calibration(const Input& input, double dt);
    void announce(std::string text, double seconds);

    SandboxOptions options_;
    MeshLibrary& meshes_;
    std::filesystem::path assets_;
    scenery::Shapes shapes_;
    figure::Figure figure_;
    bool head_seen_ = false;
    Calibration calibration_;
    std::string notice_;
    double notice_seconds_left_ = 0;
    Rigid anchor_ = standing_rig().head;
    Rigid head_ = anchor_;
    std::optional<Robot> own_robot_; ///< Each is made when first shown, and kept, as meshes are never freed.
    std::optional<Robot> file_robot_;
    std::unique_ptr<Scene> scene_;
    std::size_t selected_ = 0;
    bool wanted_here_ = true;
    std::array<bool, 2> primary_was_down_{};
    std::array<SteadyHand, 2> hands_;
    std::array<Grabber, 2> grabbers_{Grabber(left), Grabber(right)};
    Feedback feedback_;
};

} // namespace marionette::sandbox
