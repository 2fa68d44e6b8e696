#pragma once

#include "app/sandbox/command_table.hpp"
#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/user/grabber.hpp"
#include "app/scenery/shapes.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/jobs/worker.hpp"
#include "engine/ui/fingerprint.hpp"

#include <memory>

namespace marionette::sandbox {

class Charts;
class Controls;

/// A file that the user opened.
struct OpenFile {
    Model model;
    std::string name;                ///< Without its folder.
    std::optional<std::size_t> clip; ///< The one that plays from the start.
    std::vector<int> effectors;      ///< Those that the user named.
    std::string path;
    bool is_humanoid = false;       ///< It could be worn.
    std::vector<std::string> bones; ///< As `--bone` gives them, for when it is worn.
};

/// What a scene is opened with. The library outlives it.
struct SceneSetup {
    MeshLibrary& meshes;
    std::filesystem::path assets;
    Rigid eyes;                ///< Level. The scene stands in front of them.
    std::optional<int> joints; ///< For a chain, in place of the scene's own count.
    std::shared_ptr<const OpenFile> file;
    std::shared_ptr<const figure::Humanoid> avatar;
    /// Frames go on while files are read and written. If not, as under a take, they wait, so that runs are the same.
    bool live = false;
    /// Writes every file that the sandbox saves, in order.
    std::shared_ptr<jobs::Worker> saver = std::make_shared<jobs::Worker>();
};

/// Seconds of real time. It is for display only, so that replays are deterministic.
using Clock = double (*)();

struct SceneStep {
    const Input& input;
    double dt = 0;
    SolverKind solver = SolverKind::automatic;
    std::optional<double> joint_speed; ///< The easing limit, in radians a second.
    std::array<Rigid, 2> grips;        ///< Smoothed over losses of tracking.
    Clock clock = [] { return 0.0; };
    bool by_mouse = false;                    ///< The window's mouse steers the user, or did when this was recorded.
    std::optional<std::size_t> hand_on_panel; ///< Its trigger is pressing the panel, as of the last frame.

    /// Calls `work`, and gives the real seconds that it took.
    double timed(const auto& work) const {
        const double start = clock();
        work();
        return clock() - start;
    }
};

struct HelpEntry {
    const char* control;
    const char* effect;
};

struct HelpSection {
    const char* title = nullptr;
    std::vector<HelpEntry> keys; ///< As many on a line as fit.
    std::vector<HelpEntry> rows; ///< A line for each.
};

/// The help for keys that several scenes share.
namespace key_help {
inline constexpr HelpEntry move{"Arrows, PgUp, PgDn", "Move it"};
inline constexpr HelpEntry fewer{"A", "Fewer joints"};
inline constexpr HelpEntry more{"D", "More"};
inline constexpr HelpEntry solver{"S", "Solver"};
inline constexpr HelpEntry easing{"E", "Easing"};
} // namespace key_help

/// Moves a simulated hand that holds a tool: gives its next grip. Poses are relative to level eyes, and the cursor is
/// from the middle of the view, with +Y up and a length of 1 near the edge.
using ToolSteering =
    std::function<Rigid(const Rigid& grip, const glm::dvec2& cursor, bool dragging, std::size_t hand, double dt)>;

/// A scene's fixed properties.
struct SceneTraits {
    HelpSection help;
    HelpSection mouse_help;                 ///< If it has a title, it replaces the help for dragging hands.
    std::vector<HelpEntry> controller_help; ///< If not empty, it replaces the help for grabbing.
    bool eases = false;                     ///< It obeys a step's `joint_speed`.
    bool reaches = false;                   ///< It solves for its targets, so the panel shows the error and the time.
    std::span<const audio::SoundRecipe> sounds;
    ToolSteering steer_tool;   ///< Needed if its status has a `tool`.
    bool shows_mirror = false; ///< Even to a user who wears no avatar.
};

struct Surroundings {
    Vec3 shadow_centre{0};    ///< Shadows cover this, the user, and all between.
    double shadow_margin = 1; ///< Metres beyond those.
    bool room = true;
    bool mirror = true; ///< For a user who wears an avatar.
    /// A scene without the room may draw its own sky in place of the lake's. This is then its light.
    const Lighting* own_sky = nullptr;
};

/// What the rest of the sandbox reads of a scene. It is good until the next step or command.
struct SceneStatus {
    const Skeleton* skeleton = nullptr; ///< The one behind the selected target, whose joint values are traced.
    const Pose* pose = nullptr;         ///< Its pose as drawn.
    std::string_view prompt;            ///< A line that the user should read now.
    std::string_view refusal; ///< Of the last solve. Only Version1Panel reads it, as it moved that panel's rows.
    std::optional<HeldTool> tool;
    std::optional<Surroundings> surroundings; ///< By default the room, with shadows around arm's reach.
    std::optional<HeldTool> second_tool;      ///< A shield in the other hand, facing the grip's -Y.
    std::span<const double> robot_values;     ///< Of each hinge and slider. Unlike a pose, they count whole turns.
};

/// What stands in front of the user. Its constructor fills in `traits` and `commands`. It is built and destroyed on
/// other threads than the one that steps it.
class Scene {
public:
    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    /// Comes after the hands have moved the targets, and their events are in `feedback`.
    virtual void step(const SceneStep& step, Feedback& feedback) = 0;
    /// Comes in place of steps while the user cannot see the scene, with the seconds since the last one. A recording
    /// has none of these, so the next step must have the same result without them, to rounding.
    virtual void step_unseen(double /*seconds*/) {}
    virtual void draw(const scenery::Shapes& shapes, DrawList& list) const = 0;
    /// Carries everything along, targets too.
    virtual void move(const Rigid& new_from_old) = 0;
    /// Adds its rows to the panel, and its charts and labels.
    virtual void lay_out(Controls& controls) const = 0;
    /// Covers all that `lay_out` shows and that can change without a command. The panel is laid out again only when
    /// this changes, or with none, on every frame.
    [[nodiscard]] virtual std::optional<ui::Fingerprint> layout_fingerprint() const { return std::nullopt; }
    /// Draws what changes too often to be laid out, over what `lay_out` gave. It is called on every frame.
    virtual void draw_charts(Charts& /*charts*/) const {}
    [[nodiscard]] virtual SceneStatus status() const = 0;
    /// What hands can grab.
    [[nodiscard]] virtual std::span<Target> targets() { return {}; }
    /// Adds its own members, and the last step's own events, to a line of the trace.
    virtual void trace(formats::JsonObject& /*line*/, std::vector<formats::JsonObject>& /*events*/) const {}
    /// The run is over: hands to the saver what has yet to be saved. Its destructor must do so too.
    virtual void save_unsaved() {}

    /// How many joints move the selected target's end effector; 0 if there is no target.
    [[nodiscard]] int joint_count() { return selected < targets().size() ? targets()[selected].joint_count : 0; }

    SceneTraits traits;
    CommandTable commands;
    std::size_t selected = 0; ///< The target that was grabbed last; at first, that of the longest limb.
};

} // namespace marionette::sandbox
