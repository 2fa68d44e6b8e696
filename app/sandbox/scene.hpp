#pragma once

#include "app/sandbox/grabber.hpp"
#include "app/scenery/shapes.hpp"
#include "engine/input/window_event.hpp"

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

namespace marionette::sandbox {

struct SceneStep {
    const Input& input;
    double dt = 0;
    SolverKind solver = SolverKind::automatic;
    std::optional<double> joint_speed; ///< The easing limit, in radians a second.
    std::array<Rigid, 2> grips;        ///< Steadied over losses of tracking.
};

/// What a scene wants around it.
struct Setting {
    Vec3 centre{0};   ///< Shadows cover this, the user, and all between.
    double reach = 1; ///< Metres beyond those.
    bool room = true;
    bool mirror = true; ///< For a user who wears an avatar.
};

/// What stands in front of the user: a skeleton that reaches for targets, which the sandbox lets hands move.
class Scene {
public:
    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    /// Follows the hands' step, whose events are in `feedback`.
    virtual void step(const SceneStep& step, Feedback& feedback) = 0;
    virtual void draw(const scenery::Shapes& shapes, DrawList& list) const = 0;

    /// Carries everything along, targets too.
    virtual void move(const Rigid& new_from_old) = 0;

    /// `anchor` is the upright pose of the eyes that it was put in front of.
    [[nodiscard]] virtual Setting setting(const Rigid& anchor) const;

    /// Whether it heeds a step's `joint_speed`.
    [[nodiscard]] virtual bool eases() const { return false; }

    /// The grip of what the scene has put in a hand. The drawn hand closes on it, wherever the real one is.
    [[nodiscard]] virtual std::optional<Rigid> holding(std::size_t /*side*/) const { return std::nullopt; }

    /// A line that the user should read now; empty for none.
    [[nodiscard]] virtual std::string_view prompt() const { return {}; }

    /// A key on the desktop. A scene ignores those that are not its own.
    virtual void press(Key /*key*/) {}

    [[nodiscard]] virtual std::span<Target> targets() { return {}; }

    /// The skeleton behind a target, and its pose as drawn. With no targets, both are empty.
    [[nodiscard]] virtual const Skeleton& skeleton(std::size_t target) const;
    [[nodiscard]] virtual const Pose& pose(std::size_t target) const;

    /// Of the limb that reaches for a target. A scene may refuse a count, or come only near it.
    [[nodiscard]] virtual int joint_count(std::size_t /*target*/) const { return 0; }
    virtual void set_joint_count(std::size_t /*target*/, int /*joints*/) {}

    /// For a line of a trace, in JSON: the members that only this scene has, each after a comma, and the step's events.
    [[nodiscard]] virtual std::string trace_fields() const { return {}; }
    [[nodiscard]] virtual std::vector<std::string> trace_events() const { return {}; }
};

} // namespace marionette::sandbox
