// A robot that follows targets in time, within limits on range, speed, acceleration and clearance.
// Lengths are in metres, and poses in the skeleton's space. Nothing here assumes which way is up.
#pragma once

#include <marionette/mesh.hpp>
#include <marionette/skeleton.hpp>

#include <memory>

namespace marionette {

/// The convex hull of some points, grown by a radius. One point makes a sphere, and two make a capsule.
struct ConvexShape {
    int joint = no_joint;     ///< The joint that carries it.
    std::vector<Vec3> points; ///< In that joint's frame. At least one.
    double radius = 0;
};

/// Up to eight shapes that together contain the mesh, which is in the joint's frame. A convex mesh gets one, which is
/// about a millimetre larger.
[[nodiscard]] std::vector<ConvexShape> fit_convex_shapes(int joint, const Mesh& mesh);

/// A table or a wall. Links stay where `dot(normal, point) >= height`.
struct Plane {
    Vec3 normal{0, 0, 1}; ///< Of unit length.
    double height = 0;
};

/// Keeps links apart, and off the planes. A link is all the shapes of one joint. Pairs that cannot move apart are
/// skipped: neighbours across a joint, and those that touch in nearly every pose.
struct CollisionLimit {
    std::vector<ConvexShape> shapes;
    std::vector<Plane> planes;
    std::vector<std::pair<int, int>> skipped; ///< More pairs that need no check, by their joints, in either order.
    double clearance = 0.005;                 ///< The gap that links slide at. A smaller one makes them slide slower.
};

/// Ranges and speeds are the skeleton's own. A mimic's speed and acceleration limit its source too.
struct ControlLimits {
    double acceleration = 10;          ///< In radians, or for a slider metres, a second squared.
    std::vector<double> accelerations; ///< One for each joint, in place of that; or empty.
    double default_hinge_speed = 2;    ///< For a joint with no `max_speed`.
    double default_slider_speed = 0.25;
    CollisionLimit collisions;
};

/// An end effector that follows a pose. Its position outranks its orientation.
struct ToolTask {
    int effector = no_joint;
    bool oriented = true; ///< With fewer than six joints, it turns only with the freedom that its position leaves.
};

/// What the controller moves: the hinges and sliders above the tools, and `joints`. All others keep their start.
struct ControlTasks {
    std::vector<ToolTask> tools;
    std::vector<int> joints;     ///< Hinges and sliders that follow a value of their own, as a gripper's do.
    std::vector<double> posture; ///< A value for each joint, to drift toward in the null space. By default the start.
};

/// One entry for each task, in the same order. A task with no target, or with one that is not finite, stops.
struct ControlTargets {
    std::span<const std::optional<Rigid>> tools;
    std::span<const std::optional<double>> joints; ///< May be empty, to stop them all.
};

/// What keeps a tool from its target.
enum class Hindrance {
    none,
    speed,       ///< It is on its way, as fast as the limits allow.
    reach,       ///< The arm is stretched out, or at another singular pose.
    joint_limit, ///< See `ToolStatus::joint`.
    collision,   ///< See `Controller::contacts`.
    plane,
    unwinding, ///< It was caught in a local minimum, and is moving to another solution.
};

[[nodiscard]] std::string_view name_of(Hindrance hindrance);

struct ToolStatus {
    Rigid pose;
    double position_error = 0; ///< Zero with no target.
    double angle_error = 0;    ///< Without the part that the arm has no joint for.
    Hindrance hindrance = Hindrance::none;
    int joint = no_joint; ///< The one that is at its limit.
};

/// Where a link is being held off another, or off a plane.
struct LinkContact {
    int joint = no_joint;
    int other_joint = no_joint; ///< `no_joint` for a plane.
    Vec3 position{0};           ///< On the first link.
    double distance = 0;
};

/// Differential inverse kinematics with limits. Joint values are one number for each joint of the skeleton; only those
/// of hinges and sliders are used, and other joints stay at rest. Scales are ignored.
///
/// After every step the robot can still stop without passing a limit or touching anything, whatever the later targets
/// and time steps are. It is deterministic, and only its constructor allocates. Use one for each thread.
class Controller {
public:
    /// Starts at rest, with `start` clamped to the ranges. Throws std::invalid_argument, with the cause, for an index,
    /// size or number that is not as described above.
    Controller(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits,
               std::span<const double> start);
    Controller(Controller&&) noexcept;
    Controller& operator=(Controller&&) noexcept;
    ~Controller();

    /// Advances by `dt` seconds, to the moment that the targets are for. Over a quarter of a second counts as that
    /// much. Throws std::invalid_argument if `dt` is negative or not finite, or a span has the wrong size.
    void step(const ControlTargets& targets, double dt);

    /// Jumps to these values, at rest. Joints that it does not move keep their start.
    void reset(std::span<const double> values);

    [[nodiscard]] std::span<const double> values() const;
    [[nodiscard]] std::span<const double> velocities() const;
    [[nodiscard]] std::span<const ToolStatus> tools() const;
    /// Those that held the robot back in the last step.
    [[nodiscard]] std::span<const LinkContact> contacts() const;
    /// A pair that touches at these values, if any does. One that touches at the start is not kept apart until it has
    /// come clear once.
    [[nodiscard]] std::optional<LinkContact> find_collision(std::span<const double> values);

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

/// The pose for one value of each joint, as a Controller has them. Mimics follow. Allocates nothing.
void set_pose(const Skeleton& skeleton, std::span<const double> values, std::span<Transform> pose);

} // namespace marionette
