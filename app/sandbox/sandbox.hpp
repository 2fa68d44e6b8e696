#pragma once

#include "app/sandbox/figure/figure.hpp"
#include "app/sandbox/shapes.hpp"
#include "app/sandbox/staging.hpp"
#include "app/sandbox/steady_hand.hpp"

namespace marionette {

struct SandboxOptions {
    SceneKind scene = SceneKind::arms;
    SolverKind solver = SolverKind::automatic;
    std::optional<int> joints; ///< Of the chain; by default the scene's own count.
    bool easing = true;
    std::optional<Skeleton> file; ///< What the file scene shows.
};

/// The room, the user's arms and the scene's puppet. It knows nothing of Vulkan, OpenXR or the clock.
class Sandbox {
public:
    /// Throws a Failure if an asset cannot be read.
    Sandbox(SandboxOptions options, MeshLibrary& meshes, const std::filesystem::path& assets);

    /// A long `dt` is cut short, so that one stalled frame moves nothing far.
    void step(const Input& input, double dt);
    void draw(DrawList& list) const;

    void set_scene(SceneKind scene);
    void set_solver(SolverKind solver) { options_.solver = solver; }
    /// To whichever of analytic and CCD the puppet is not using.
    void switch_solver();
    void set_easing(bool easing) { options_.easing = easing; }
    /// Of the limb whose target was last grabbed, as near as its limits of 2 and 50 allow.
    void set_joint_count(int joints);
    /// Moves the target that was last grabbed, in metres to the user's right, upward and backward.
    void nudge_target(const Vec3& offset);
    /// Puts the scene in front of the user at the next step.
    void bring_here() { wanted_here_ = true; }

    [[nodiscard]] const SandboxOptions& options() const { return options_; }
    [[nodiscard]] int joint_count() const;
    /// The widest gap between a target and its effector, in metres.
    [[nodiscard]] double error() const;
    [[nodiscard]] const Puppet& puppet() const { return puppet_; }
    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const Shapes& shapes() const { return shapes_; }
    /// The upright pose of the eyes that the scene stands in front of.
    [[nodiscard]] const Rigid& anchor() const { return anchor_; }
    [[nodiscard]] const Feedback& feedback() const { return feedback_; }

private:
    [[nodiscard]] Puppet stage() const;
    void select_longest_limb();
    void place_if_wanted(const Input& input);
    void step_hands(const Input& input, double dt);

    SandboxOptions options_;
    Shapes shapes_;
    Figure figure_;
    Rigid anchor_ = standing_rig().head;
    Rigid head_ = anchor_;
    Puppet puppet_;
    std::size_t selected_ = 0;
    bool wanted_here_ = true;
    std::array<bool, 2> primary_was_down_{};
    std::array<SteadyHand, 2> hands_;
    std::array<Grabber, 2> grabbers_{Grabber(left), Grabber(right)};
    Feedback feedback_;
};

} // namespace marionette
