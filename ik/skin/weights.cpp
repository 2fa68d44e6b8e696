#include "ik/skin/weights.hpp"

#include "ik/skin/triangle_tree.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace marionette {
using namespace ik;
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double negligible_influence = 1e-3;

double distance_squared(const Vec3& point, const Bone& bone) {
    const Vec3 gap = point - nearest_point(bone, point);
    return glm::dot(gap, gap);
}

/// Most rays from an inside point hit the surface, even one with holes. They are skewed to miss a grid's edges.
bool is_inside(const TriangleTree& surface, const Vec3& point, double reach) {
    constexpr int rays = 16;
    constexpr int enough = 10;
    constexpr double golden_angle = 2.399963229728653;
    int hits = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const double height = 1 - (2 * ray + 1.0) / rays;
        const double around = 0.3 + golden_angle * ray;
        const double radius = std::sqrt(1 - height * height);
        const Vec3 direction{radius * std::cos(around), height, radius * std::sin(around)};
        hits += surface.crosses(point, point + reach * direction) ? 1 : 0;
    }
    return hits >= enough;
}

} // namespace

std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world,
                           const std::vector<bool>& deforms) {
    const auto counts = [&](int joint) { return joint != no_joint && (deforms.empty() || deforms[joint]); };
    std::vector<Bone> bones;
    std::vector<bool> has_bone(skeleton.size());
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
        const int parent = skeleton[joint].parent;
        const Vec3 at = world[joint].position;
        const bool is_tip = skeleton[joint].kind == JointKind::fixed && counts(parent);
        if (counts(joint) && !has_bone[joint] && !is_tip) {
            bones.push_back({joint, at, counts(parent) ? at + (at - world[parent].position) / 2.0 : at});
        }
        if (counts(parent) && (counts(joint) || is_tip)) {
            bones.push_back({parent, world[parent].position, at});
            has_bone[parent] = true;
        }
    }
    return bones;
}

Vec3 ik::nearest_point(const Bone& bone, const Vec3& to) {
    const Vec3 line = bone.end - bone.start;
    const double length_squared = glm::dot(line, line);
    const double along = length_squared > 0 ? glm::dot(to - bone.start, line) / length_squared : 0;
    return glm::mix(bone.start, bone.end, std::clamp(along, 0.0, 1.0));
}

void ik::append_vertex(std::span<Influence> influences, SkinWeights& weights) {
    std::sort(influences.begin(), influences.end(), [](const Influence& a, const Influence& b) {
        return std::pair(a.weight, a.joint) > std::pair(b.weight, b.joint);
    });
    double sum = 0;
    for (const Influence& influence : influences) {
        sum += influence.weight;
    }
    for (const auto& [joint, weight] : influences) {
        weights.influences.push_back({joint, static_cast<float>(weight / sum)});
    }
    weights.starts.push_back(static_cast<std::uint32_t>(weights.influences.size()));
}

SkinWeights ik::rigid_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones) {
    SkinWeights weights;
    for (const glm::vec3& position : positions) {
        std::pair nearest{infinity, 0};
        for (const Bone& bone : bones) {
            nearest = std::min(nearest, {distance_squared(position, bone), -bone.joint});
        }
        Influence whole{static_cast<std::uint32_t>(-nearest.second), 1};
        append_vertex({&whole, 1}, weights);
    }
    return weights;
}

SkinWeights ik::distance_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones) {
    assert(!bones.empty());
    int joint_count = 0;
    for (const Bone& bone : bones) {
        joint_count = std::max(joint_count, bone.joint + 1);
    }
    SkinWeights weights;
    std::vector<double> squares;
    std::vector<Influence> influences;
    for (const glm::vec3& position : positions) {
        squares.assign(joint_count, infinity);
        for (const Bone& bone : bones) {
            squares[bone.joint] = std::min(squares[bone.joint], distance_squared(position, bone));
        }
        // Use ratios to the nearest distance, which cannot overflow at zero or in any unit.
        const double nearest = *std::min_element(squares.begin(), squares.end());
        influences.clear();
        for (std::uint32_t joint = 0; joint < squares.size(); ++joint) {
            const double ratio = squares[joint] == nearest ? 1 : nearest / squares[joint];
            if (ratio * ratio >= negligible_influence) {
                influences.push_back({joint, static_cast<float>(ratio * ratio)});
            }
        }
        append_vertex(influences, weights);
    }
    return weights;
}

SkinWeights automatic_weights(Weighting method, const Mesh& mesh, const Skeleton& skeleton, std::span<const Bone> bones,
                              const ProgressReport& progress) {
    if (method == Weighting::smooth) {
        return smooth_weights(mesh, skeleton, bones, progress);
    }
    return (method == Weighting::rigid ? rigid_weights : distance_weights)(mesh.positions, bones);
}

BoneFit ik::measure_fit(const Mesh& mesh, std::span<const Bone> bones) {
    const std::vector<Vec3> points(mesh.positions.begin(), mesh.positions.end());
    const TriangleTree surface(points, mesh.indices);
    const Box around_mesh = bounds_of(points);
    const double mesh_size = glm::distance(around_mesh.min, around_mesh.max);
    std::vector<Vec3> ends;
    double length = 0;
    double inside = 0;
    for (const Bone& bone : bones) {
        ends.insert(ends.end(), {bone.start, bone.end});
        // The small extra keeps the total above zero if every bone is a point.
        const double counted = glm::distance(bone.start, bone.end) + 1e-9 * mesh_size;
        length += counted;
        for (const double along : {0.125, 0.375, 0.625, 0.875}) {
            inside += is_inside(surface, glm::mix(bone.start, bone.end, along), mesh_size) ? counted / 4 : 0;
        }
    }
    const Box around_bones = bounds_of(ends);
    return {glm::distance(around_bones.min, around_bones.max) / mesh_size, inside / length};
}

} // namespace marionette
