#include "ik/skin/weights.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace marionette {
namespace {

double distance_squared(const Vec3& point, const Bone& bone) {
    const Vec3 line = bone.end - bone.start;
    const double length_squared = glm::dot(line, line);
    const double along = length_squared > 0 ? glm::dot(point - bone.start, line) / length_squared : 0;
    const Vec3 gap = point - glm::mix(bone.start, bone.end, std::clamp(along, 0.0, 1.0));
    return glm::dot(gap, gap);
}

/// Distances count relative to the nearest, so that neither zero nor any unit overflows.
void append_vertex(std::span<const double> squares_by_joint, SkinWeights& weights) {
    const double nearest = *std::min_element(squares_by_joint.begin(), squares_by_joint.end());
    float sum = 0;
    for (std::uint32_t joint = 0; joint < squares_by_joint.size(); ++joint) {
        const double ratio = squares_by_joint[joint] == nearest ? 1 : nearest / squares_by_joint[joint];
        if (ratio * ratio >= negligible_influence) {
            weights.influences.push_back({joint, static_cast<float>(ratio * ratio)});
            sum += weights.influences.back().weight;
        }
    }
    for (Influence& influence : std::span(weights.influences).subspan(weights.starts.back())) {
        influence.weight /= sum;
    }
    weights.starts.push_back(static_cast<std::uint32_t>(weights.influences.size()));
}

} // namespace

std::vector<Bone> bones_of(const Skeleton& skeleton, std::span<const Transform> world) {
    std::vector<Bone> bones;
    std::vector<bool> has_child(skeleton.size());
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint) {
            bones.push_back({parent, world[parent].position, world[joint].position});
            has_child[parent] = true;
        } else if (!has_child[joint]) {
            bones.push_back({joint, world[joint].position, world[joint].position});
        }
    }
    return bones;
}

SkinWeights distance_weights(std::span<const glm::vec3> positions, std::span<const Bone> bones) {
    assert(!bones.empty());
    int joint_count = 0;
    for (const Bone& bone : bones) {
        joint_count = std::max(joint_count, bone.joint + 1);
    }
    SkinWeights weights;
    std::vector<double> squares_by_joint;
    for (const glm::vec3& position : positions) {
        squares_by_joint.assign(joint_count, std::numeric_limits<double>::infinity());
        for (const Bone& bone : bones) {
            squares_by_joint[bone.joint] = std::min(squares_by_joint[bone.joint], distance_squared(position, bone));
        }
        append_vertex(squares_by_joint, weights);
    }
    return weights;
}

} // namespace marionette
