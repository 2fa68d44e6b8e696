#include "tests/robots/mesh_judge.hpp"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/narrowphase/collision.h>

namespace marionette::trials {
namespace {

using Geometry = std::shared_ptr<fcl::CollisionGeometryd>;

fcl::Vector3d to_fcl(const Vec3& point) {
    return {point.x, point.y, point.z};
}

fcl::Transform3d to_fcl(const Rigid& pose) {
    const Quat& turn = pose.orientation;
    return Eigen::Translation3d(to_fcl(pose.position)) * Eigen::Quaterniond(turn.w, turn.x, turn.y, turn.z);
}

Geometry mesh_geometry(const Mesh& mesh, const Vec3& scale) {
    auto tree = std::make_shared<fcl::BVHModel<fcl::OBBRSSd>>();
    tree->beginModel();
    const auto corner = [&](std::size_t index) { return to_fcl(scale * Vec3(mesh.positions[mesh.indices[index]])); };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        tree->addTriangle(corner(first), corner(first + 1), corner(first + 2));
    }
    tree->endModel();
    return tree;
}

Geometry geometry_of(const Shape& shape) {
    const Vec3& size = shape.placement.scale;
    switch (shape.kind) {
    case ShapeKind::box:
        return std::make_shared<fcl::Boxd>(to_fcl(size));
    case ShapeKind::cylinder:
        return std::make_shared<fcl::Cylinderd>(size.x / 2, size.z);
    case ShapeKind::sphere:
        return std::make_shared<fcl::Sphered>(size.x / 2);
    case ShapeKind::capsule:
        return std::make_shared<fcl::Capsuled>(size.x / 2, size.z - size.x);
    default:
        return shape.mesh ? mesh_geometry(*shape.mesh, size) : nullptr;
    }
}

struct Solid {
    int joint = no_joint; ///< `no_joint` for the table.
    Rigid placement;
    std::shared_ptr<fcl::CollisionObjectd> object;
};

bool collide(const Solid& a, const Solid& b) {
    fcl::CollisionResultd result;
    return a.object->getAABB().overlap(b.object->getAABB()) &&
           fcl::collide(a.object.get(), b.object.get(), fcl::CollisionRequestd(), result) > 0;
}

int carrier_of(const Skeleton& skeleton, int joint) {
    while (joint != no_joint && skeleton[joint].kind == JointKind::fixed) {
        joint = skeleton[joint].parent;
    }
    return joint;
}

} // namespace

struct MeshJudge::Scene {
    void add(int joint, const Rigid& placement, const Geometry& geometry) {
        if (geometry) {
            solids.push_back({joint, placement, std::make_shared<fcl::CollisionObjectd>(geometry)});
        }
    }

    void place(std::span<const double> values) {
        Pose pose(skeleton.size());
        set_pose(skeleton, values, pose);
        std::vector<Transform> frames(pose.size());
        forward_kinematics(skeleton, pose, frames);
        for (const Solid& solid : solids) {
            solid.object->setTransform(
                to_fcl((solid.joint == no_joint ? Rigid{} : frames[solid.joint].rigid()) * solid.placement));
            solid.object->computeAABB();
        }
    }

    Skeleton skeleton;
    std::vector<Solid> solids;
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
};

MeshJudge::MeshJudge(const Model& model, const Robot& robot, std::span<const double> start)
    : scene_(std::make_unique<Scene>(Scene{model.skeleton})) {
    Scene& scene = *scene_;
    for (const Link& link : model.links) {
        for (const Shape& shape : link.collisions) {
            scene.add(link.joint, shape.placement.rigid(), geometry_of(shape));
        }
    }
    if (std::ranges::all_of(model.links, [](const Link& link) { return link.collisions.empty(); })) {
        for (const Part& part : model.parts) {
            scene.add(part.joint, {}, mesh_geometry(part.mesh, Vec3{1}));
        }
    }
    if (robot.table) {
        scene.add(no_joint, {{0, 0, *robot.table - 5}}, std::make_shared<fcl::Boxd>(10, 10, 10));
    }
    scene.place(start);

    const Skeleton& skeleton = scene.skeleton;
    const auto are_apart = [&](int a, int b) {
        if (b == no_joint) {
            return carrier_of(skeleton, a) != no_joint;
        }
        const auto hangs_from = [&](int child, int parent) { return skeleton[child].parent == parent; };
        return carrier_of(skeleton, a) != carrier_of(skeleton, b) && !hangs_from(a, b) && !hangs_from(b, a) &&
               std::ranges::none_of(robot.arms, [&](const RobotArm& arm) {
                   const auto on_gripper = [&](int joint) {
                       return joint == arm.joints.back() || is_below(skeleton, joint, arm.joints.back());
                   };
                   return on_gripper(a) && on_gripper(b);
               });
    };
    std::set<std::pair<int, int>> touching;
    for (std::size_t b = 0; b < scene.solids.size(); ++b) {
        for (std::size_t a = 0; a < b; ++a) {
            if (are_apart(scene.solids[a].joint, scene.solids[b].joint)) {
                scene.pairs.emplace_back(a, b);
                if (collide(scene.solids[a], scene.solids[b])) {
                    touching.emplace(scene.solids[a].joint, scene.solids[b].joint);
                }
            }
        }
    }
    std::erase_if(scene.pairs, [&](const auto& pair) {
        return touching.contains({scene.solids[pair.first].joint, scene.solids[pair.second].joint});
    });
}

MeshJudge::~MeshJudge() = default;

std::string MeshJudge::find_fault(std::span<const double> values) {
    Scene& scene = *scene_;
    scene.place(values);
    for (const auto& [a, b] : scene.pairs) {
        if (collide(scene.solids[a], scene.solids[b])) {
            const int other = scene.solids[b].joint;
            return scene.skeleton[scene.solids[a].joint].name + " meets " +
                   (other == no_joint ? "the table" : scene.skeleton[other].name);
        }
    }
    return {};
}

} // namespace marionette::trials
