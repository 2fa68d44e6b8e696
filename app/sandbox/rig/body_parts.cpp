#include "app/sandbox/rig/body_parts.hpp"

#include "ik/model/posed.hpp"
#include "ik/skeleton/rotation.hpp"

#include <numeric>

namespace marionette::sandbox {
namespace {

constexpr double thinnest_m = 0.005;
constexpr double smallest_m = 1e-4;

using Points = std::vector<Vec3>;

/// For each joint, the one whose part it belongs to. Hair and clothes that swing by themselves belong to none.
std::vector<int> find_owners(const Model& model, const Skeleton& skeleton, const BoneMap& bones) {
    enum class Role : std::uint8_t { none, trunk, limb, end };
    std::vector<Role> roles(skeleton.size(), Role::none);
    for (const auto& [name, joint] : bones) {
        const bool is_end = name == "head" || name.ends_with("Hand") || name.ends_with("Foot");
        roles[joint] = is_end ? Role::end : name.ends_with("Arm") || name.ends_with("Leg") ? Role::limb : Role::trunk;
    }
    std::vector<int> owners(skeleton.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const int above = skeleton[joint].parent == no_joint ? joint : owners[skeleton[joint].parent];
        const bool merges = roles[above] == Role::end || (roles[above] == Role::limb && roles[joint] == Role::none);
        owners[joint] = merges ? above : joint;
    }
    for (const Spring& spring : model.vrm.springs) {
        for (const SpringJoint& swinging : spring.joints) {
            owners[swinging.joint] = roles[swinging.joint] == Role::none ? no_joint : owners[swinging.joint];
        }
    }
    return owners;
}

/// Calls `add(joint, point in its own frame)` for each vertex. A skinned one goes with the joint that weighs most.
void for_each_vertex(const Model& model, const auto& add) {
    for (const Part& part : model.parts) {
        for (std::size_t vertex = 0; vertex < part.mesh.positions.size(); ++vertex) {
            const glm::dvec4 position(part.mesh.positions[vertex], 1);
            if (part.skin) {
                const auto first = part.weights.influences.begin() + part.weights.starts[vertex];
                const auto last = part.weights.influences.begin() + part.weights.starts[vertex + 1];
                if (const auto most = std::ranges::max_element(first, last, {}, &Influence::weight); most != last) {
                    const Binding& binding = model.skins[*part.skin][most->joint];
                    add(binding.joint, binding.joint_from_bind * position);
                }
            } else if (part.joint != no_joint) {
                add(part.joint, position);
            }
        }
    }
}

/// The same for the corners of each joint's box, or the ends of its bones if it has none.
void for_each_bone_point(const Skeleton& skeleton, const Pose& pose, const auto& add) {
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const std::optional<Box>& box = skeleton[joint].box;
        for (unsigned corner = 0; box && corner < 8; ++corner) {
            const glm::bvec3 high{(corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0};
            add(joint, glm::dvec4(glm::mix(box->min, box->max, high), 1));
        }
        if (const int parent = skeleton[joint].parent; parent != no_joint && !skeleton[parent].box) {
            add(parent, glm::dvec4(0, 0, 0, 1));
            add(parent, glm::dvec4(pose[joint].position, 1));
        }
    }
}

/// The farthest point in each of 98 directions: toward the points of a 5 by 5 grid on each face of a cube.
Points outermost(const Points& points) {
    Points hull;
    for (int index = 0; index < 125; ++index) {
        const Vec3 direction(glm::ivec3{index % 5, index / 5 % 5, index / 25} - 2);
        if (std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)}) < 2) {
            continue;
        }
        const Vec3 farthest = std::ranges::max(points, {}, [&](const Vec3& each) { return glm::dot(each, direction); });
        if (std::ranges::count(hull, farthest) == 0) {
            hull.push_back(farthest);
        }
    }
    return hull;
}

/// Along the points' principal axis, which power iteration finds. Nothing if they are all in one place.
std::optional<Capsule> fit_capsule(const Points& points) {
    const auto count = static_cast<double>(points.size());
    const Vec3 centre = std::accumulate(points.begin(), points.end(), Vec3(0)) / count;
    Vec3 axis = std::ranges::max(points, {}, [&](const Vec3& each) { return glm::distance(each, centre); }) - centre;
    if (!(glm::length(axis) > smallest_m)) {
        return std::nullopt;
    }
    glm::dmat3 covariance(0);
    for (const Vec3& point : points) {
        covariance += glm::outerProduct(point - centre, point - centre);
    }
    constexpr int iterations = 24;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        axis = glm::normalize(covariance * axis);
    }
    Range along{0, 0};
    double squared_radius = 0;
    for (const Vec3& point : points) {
        const double distance = glm::dot(point - centre, axis);
        const Vec3 aside = ik::across(point - centre, axis);
        along = {std::min(along.min, distance), std::max(along.max, distance)};
        squared_radius += glm::dot(aside, aside) / count;
    }
    const double radius = std::max(std::sqrt(squared_radius), thinnest_m);
    const double end = std::min(radius, along.width() / 2);
    return Capsule{centre + axis * (along.min + end), centre + axis * (along.max - end), radius};
}

} // namespace

std::vector<BodyPart> find_body_parts(const Model& model, const Skeleton& skeleton, const Pose& pose,
                                      const Transform& base, const BoneMap& bones) {
    const std::vector<int> owners = find_owners(model, skeleton, bones);
    const Pose frames = ik::world_pose(skeleton, pose);
    std::vector<glm::dmat4> owner_from_joint = world_matrices(skeleton, pose);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const int owner = owners[joint]; owner != no_joint) {
            owner_from_joint[joint] =
                matrix_of(inverse((base * frames[owner]).rigid())) * matrix_of(base) * owner_from_joint[joint];
        }
    }
    std::vector<Points> points(skeleton.size());
    const auto add = [&](int joint, const glm::dvec4& point) {
        if (owners[joint] != no_joint) {
            points[owners[joint]].emplace_back(owner_from_joint[joint] * point);
        }
    };
    if (model.parts.empty()) {
        for_each_bone_point(skeleton, pose, add);
    } else {
        for_each_vertex(model, add);
    }
    std::vector<BodyPart> parts;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const std::optional<Capsule> capsule = points[joint].empty() ? std::nullopt : fit_capsule(points[joint])) {
            parts.push_back({joint, *capsule, outermost(points[joint])});
        }
    }
    return parts;
}

} // namespace marionette::sandbox
