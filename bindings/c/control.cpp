#include "bindings/c/boundary.hpp"

#include <marionette/control.hpp>

using namespace marionette;
using namespace marionette::c;

struct MarionetteController {
    Skeleton skeleton;
    Controller controller;
    std::vector<std::optional<Rigid>> tools;
    std::vector<std::optional<double>> driven;
};

namespace marionette::c {
namespace {

std::vector<double> by_joint(const double* numbers, std::size_t joint_count, std::string_view what) {
    const std::span<const double> given =
        common::all_finite(array(numbers, numbers == nullptr ? 0 : joint_count, what), what);
    return {given.begin(), given.end()};
}

std::span<const double> read_values(const double* values, std::size_t joint_count, const Skeleton& skeleton) {
    require_count(joint_count, skeleton.size(), "joint_count");
    const std::span<const double> given = common::all_finite(array(values, joint_count, "values"), "values");
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        common::require_within_limits(skeleton[joint], given[joint]);
    }
    return given;
}

ControlTasks read_tasks(const MarionetteControlSetup& setup, std::size_t joint_count) {
    const std::span<const int32_t> driven = array(setup.driven, setup.driven_count, "the array of driven joints");
    ControlTasks tasks{.joints = {driven.begin(), driven.end()},
                       .posture = by_joint(setup.posture, joint_count, "the posture")};
    for (const MarionetteTool& tool : array(setup.tools, setup.tool_count, "the array of tools")) {
        tasks.tools.push_back({tool.effector, tool.position_only == 0});
    }
    return tasks;
}

ControlLimits read_limits(const MarionetteControlSetup& setup, const Skeleton& skeleton) {
    ControlLimits limits{.accelerations = by_joint(setup.accelerations, skeleton.size(), "the array of accelerations")};
    CollisionLimit& collisions = limits.collisions;
    limits.acceleration =
        setup.acceleration != 0 ? finite(setup.acceleration, "the acceleration") : limits.acceleration;
    collisions.clearance = setup.clearance != 0 ? finite(setup.clearance, "the clearance") : collisions.clearance;
    for (const MarionetteShape& shape : array(setup.shapes, setup.shape_count, "the array of shapes")) {
        require(finite(shape.radius, "a shape's radius") >= 0, "a shape's radius", "is negative");
        MarionetteMesh given = shape.mesh;
        given.normals = nullptr;
        const Mesh mesh = read(given);
        for (ConvexShape& piece :
             mesh.indices.empty()
                 ? std::vector{ConvexShape{shape.joint, {mesh.positions.begin(), mesh.positions.end()}}}
                 : fit_convex_shapes(shape.joint, mesh)) {
            piece.radius += shape.radius;
            collisions.shapes.push_back(std::move(piece));
        }
    }
    for (const MarionettePlane& plane : array(setup.planes, setup.plane_count, "the array of planes")) {
        collisions.planes.push_back({read(plane.normal, "a plane"), finite(plane.height, "a plane")});
    }
    const std::span<const int32_t> skipped = array(setup.skipped, setup.skipped_count, "the array of skipped pairs", 2);
    for (std::size_t first = 0; first < skipped.size(); first += 2) {
        collisions.skipped.emplace_back(common::joint_of(skeleton, skipped[first], "a skipped joint"),
                                        common::joint_of(skeleton, skipped[first + 1], "a skipped joint"));
    }
    return limits;
}

} // namespace
} // namespace marionette::c

MarionetteError marionette_controller_create(const MarionetteSkeleton* skeleton, const MarionetteControlSetup* setup,
                                             const double* start, size_t joint_count,
                                             MarionetteController** controller) {
    return create(controller, [&] {
        const Skeleton& robot = skeleton_of(skeleton);
        require_count(joint_count, robot.size(), "joint_count");
        const ControlTasks tasks = read_tasks(at(setup, "the setup"), joint_count);
        return MarionetteController{
            robot, Controller(robot, tasks, read_limits(*setup, robot), read_values(start, joint_count, robot)),
            std::vector<std::optional<Rigid>>(tasks.tools.size()),
            std::vector<std::optional<double>>(tasks.joints.size())};
    });
}

void marionette_controller_destroy(MarionetteController* controller) {
    delete controller;
}

MarionetteError marionette_controller_step(MarionetteController* controller, const MarionetteOptionalPose* tools,
                                           size_t tool_count, const double* driven, size_t driven_count,
                                           double seconds) {
    return guarded([&] {
        MarionetteController& own = at(controller, "the controller");
        require_count(tool_count, own.tools.size(), "tool_count");
        require_count(driven_count, driven_count == 0 ? 0 : own.driven.size(), "driven_count");
        std::ranges::transform(array(tools, tool_count, "the array of targets"), own.tools.begin(),
                               [](const MarionetteOptionalPose& one) { return read(one, "a target"); });
        std::ranges::copy(common::all_finite(array(driven, driven_count, "driven"), "driven"), own.driven.begin());
        own.controller.step({own.tools, std::span(own.driven).first(driven_count)}, seconds);
    });
}

MarionetteError marionette_controller_state(const MarionetteController* controller, double* values, double* velocities,
                                            size_t joint_count) {
    return guarded([&] {
        const Controller& own = at(controller, "the controller").controller;
        require_count(joint_count, own.values().size(), "joint_count");
        std::ranges::copy(own.values(), &at(values, "values"));
        if (velocities != nullptr) {
            std::ranges::copy(own.velocities(), velocities);
        }
    });
}

MarionetteError marionette_controller_tool(const MarionetteController* controller, size_t tool,
                                           MarionetteToolStatus* status) {
    return guarded([&] {
        const std::span<const ToolStatus> tools = at(controller, "the controller").controller.tools();
        require(tool < tools.size(), "the tool", "is past the last");
        const ToolStatus& one = tools[tool];
        at(status, "the status") = {written(one.pose), one.position_error, one.angle_error,
                                    static_cast<int32_t>(one.hindrance), one.joint};
    });
}

MarionetteError marionette_controller_reset(MarionetteController* controller, const double* values,
                                            size_t joint_count) {
    return guarded([&] {
        MarionetteController& own = at(controller, "the controller");
        own.controller.reset(read_values(values, joint_count, own.skeleton));
    });
}
