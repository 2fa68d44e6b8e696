// A robot's links as convex shapes.
#include "ik/model/robot_steps.hpp"
#include "ik/model/surface.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

/// A prism that touches the cylinder from outside.
std::vector<Vec3> cylinder_corners(const Vec3& size) {
    constexpr int sides = 20;
    const double radius = size.x / 2 / std::cos(half_turn / sides);
    std::vector<Vec3> corners;
    for (int side = 0; side < sides; ++side) {
        const double angle = full_turn * side / sides;
        for (const double z : {-size.z / 2, size.z / 2}) {
            corners.emplace_back(radius * std::cos(angle), radius * std::sin(angle), z);
        }
    }
    return corners;
}

ConvexShape primitive(int joint, const Shape& shape) {
    const Vec3& size = shape.placement.scale;
    ConvexShape convex{joint};
    if (shape.kind == ShapeKind::box) {
        for (int corner = 0; corner < 8; ++corner) {
            convex.points.push_back(size * (Vec3(corner % 2, corner / 2 % 2, corner >= 4) - 0.5));
        }
    } else if (shape.kind == ShapeKind::cylinder) {
        convex.points = cylinder_corners(size);
    } else {
        const Vec3 end{0, 0, (size.z - size.x) / 2};
        convex = {joint, {-end, end}, size.x / 2};
    }
    for (Vec3& point : convex.points) {
        point = shape.placement.rigid() * point;
    }
    return convex;
}

void add_fitted(int joint, const Mesh& mesh, std::vector<ConvexShape>& shapes) {
    std::ranges::move(fit_convex_shapes(joint, mesh), std::back_inserter(shapes));
}

} // namespace

void fit_collision_shapes(const Model& model, Robot& robot) {
    std::vector<ConvexShape>& shapes = robot.limits.collisions.shapes;
    const bool has_any = std::ranges::any_of(model.links, [](const Link& link) { return !link.collisions.empty(); });
    std::map<int, std::vector<const Mesh*>> drawn; // By joint, for the links that their parts stand in for.
    for (const Link& link : model.links) {
        const bool is_missing = std::ranges::any_of(
            link.collisions, [](const Shape& shape) { return shape.kind == ShapeKind::mesh && !shape.mesh; });
        robot.guessed_links += is_missing ? 1 : 0;
        if ((is_missing || !has_any) && link.joint != no_joint) {
            drawn[link.joint];
        }
        for (const Shape& shape : link.collisions) {
            if (shape.kind != ShapeKind::mesh) {
                shapes.push_back(primitive(link.joint, shape));
            } else if (shape.mesh) {
                add_fitted(link.joint, transformed(*shape.mesh, matrix_of(shape.placement)), shapes);
            }
        }
    }
    for (const Part& part : model.parts) {
        if (const auto link = drawn.find(part.joint); link != drawn.end()) {
            link->second.push_back(&part.mesh);
        }
    }
    for (const auto& [joint, meshes] : drawn) {
        // The capsules that stand in for a missing mesh are best kept as they are. Other parts are fitted as one.
        std::vector<ConvexShape> capsules;
        const bool are_capsules = std::ranges::all_of(meshes, [&, carrier = joint](const Mesh* mesh) {
            add_fitted(carrier, *mesh, capsules);
            return !capsules.empty() && capsules.back().points.size() == 2;
        });
        if (are_capsules) {
            std::ranges::move(capsules, std::back_inserter(shapes));
            continue;
        }
        Mesh all;
        std::ranges::for_each(meshes, [&](const Mesh* mesh) { append_triangles(all, *mesh); });
        add_fitted(joint, all, shapes);
    }
}

} // namespace marionette::ik
