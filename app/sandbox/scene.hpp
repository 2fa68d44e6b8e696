#pragma once

#include "app/sandbox/grabber.hpp"
#include "app/sandbox/shapes.hpp"
#include "engine/core/window_event.hpp"

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

namespace marionette {

struct SceneStep {
    const Input& input;
    double dt = 0;
    SolverKind solver = SolverKind::automatic;
    std::optional<double> joint_speed; ///< The easing limit, in radians a second.
    std::array<Rigid, 2> grips;        ///< Steadied over losses of tracking.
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
    virtual void draw(const Shapes& shapes, DrawList& list) const = 0;

    /// Carries everything along, targets too.
    virtual void move(const Rigid& new_from_old) = 0;

    /// The grip of what the scene has put in a hand. The drawn hand closes on it, wherever the real one is.
    [[nodiscard]] virtual std::optional<Rigid> holding(std::size_t /*side*/) const { return std::nullopt; }

    /// A line that the user should read now; empty for none.
    [[nodiscard]] virtual std::string_view prompt() const { return {}; }

    /// A key on the desktop. A scene ignores those that are not its own.
    virtual void press(Key /*key*/) {}

    [[nodiscard]] virtual std::span<Target> targets() = 0;

    /// The skeleton behind a target, and its pose as drawn.
    [[nodiscard]] virtual const Skeleton& skeleton(std::size_t target) const = 0;
    [[nodiscard]] virtual const Pose& pose(std::size_t target) const = 0;

    /// Of the limb that reaches for a target. A scene may refuse a count, or come only near it.
    [[nodiscard]] virtual int joint_count(std::size_t /*target*/) const { return 0; }
    virtual void set_joint_count(std::size_t /*target*/, int /*joints*/) {}
};

} // namespace marionette
