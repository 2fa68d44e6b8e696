#include "engine/formats/node_tree.hpp"

#include "engine/formats/io/words.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>

#include <set>

namespace marionette::formats {
namespace {

void span_keys(Clip& clip, const std::vector<double>& times) {
    const bool is_first = clip.tracks.empty() && clip.morphs.empty();
    clip.start = is_first ? times.front() : std::min(clip.start, times.front());
    clip.end = is_first ? times.back() : std::max(clip.end, times.back());
}

} // namespace

Transform transform_of(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    Vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    scale *= glm::determinant(axes) < 0 ? -1.0 : 1.0;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : Vec3{0};
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] == 0) {
            axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        }
    }
    return {Vec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

void append_track(Clip& clip, Track track) {
    span_keys(clip, track.times);
    clip.tracks.push_back(std::move(track));
}

void append_track(Clip& clip, MorphTrack track) {
    span_keys(clip, track.times);
    clip.morphs.push_back(std::move(track));
}

NodeTree::NodeTree(std::vector<SceneNode> nodes) : nodes_(std::move(nodes)), joint_of_(nodes_.size(), no_joint) {
    std::vector<std::vector<int>> children(nodes_.size());
    std::vector<int> pending;
    std::set<std::string_view> bone_names;
    for (int index = static_cast<int>(nodes_.size()) - 1; index >= 0; --index) {
        const SceneNode& node = nodes_[index];
        if (!(glm::length(node.local.position) + glm::length(node.local.orientation) + glm::length(node.local.scale) <
              max_number)) {
            throw Failure(fmt::format("the transform of node {} {} is not finite", index, quote(node.name)));
        }
        (node.parent == no_joint ? pending : children[node.parent]).push_back(index);
        if (node.is_bone) {
            bone_names.insert(node.name);
        }
    }
    std::vector<bool> under_bone(nodes_.size());
    std::size_t visited = 0;
    for (; !pending.empty(); ++visited) {
        const int index = pending.back();
        pending.pop_back();
        const SceneNode& node = nodes_[index];
        const bool is_bone = node.is_bone || bone_names.empty();
        if (!is_bone && node.holds_object && !node.is_animated && children[index].empty()) {
            continue;
        }
        for (const int child : children[index]) {
            under_bone[child] = is_bone || under_bone[index];
            pending.push_back(child);
        }
        const bool takes_bone_name = !is_bone && !node.name.empty() && bone_names.contains(node.name);
        const JointKind bone_kind = under_bone[index] ? JointKind::ball : JointKind::free;
        joint_of_[index] = static_cast<int>(joints_.size());
        joints_.push_back({.name = takes_bone_name ? node.name + "_2" : node.name,
                           .parent = node.parent == no_joint ? no_joint : joint_of_[node.parent],
                           .kind = is_bone ? bone_kind : JointKind::fixed,
                           .origin = node.local});
    }
    if (visited != nodes_.size()) {
        throw Failure("some nodes are in a loop, each its own ancestor");
    }
    if (joints_.size() > max_joints) {
        throw Failure(fmt::format("there are more joints than the limit of {}", max_joints));
    }
}

void NodeTree::attach(Part& part, int node) const {
    part.joint = joint_of_[node];
    glm::dmat4 joint_from_node(1);
    if (part.joint == no_joint) {
        part.joint = nodes_[node].parent == no_joint ? no_joint : joint_of_[nodes_[node].parent];
        joint_from_node = matrix_of(nodes_[node].local);
    }
    part.mesh = ik::transformed(std::move(part.mesh), joint_from_node);
}

} // namespace marionette::formats
