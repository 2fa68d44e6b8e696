#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// A node of a scene, as glTF, FBX and COLLADA have them.
struct SceneNode {
    std::string name;
    int parent = no_joint; ///< Of the same list, in any order.
    Transform local;
    bool is_bone = false;
    bool is_animated = false;  ///< By a clip, or by anything else that needs it to be a joint.
    bool holds_object = false; ///< A mesh, a camera or a light.
};

/// Shear is lost. A mirror becomes a negative scale.
[[nodiscard]] Transform transform_of(const glm::dmat4& matrix);

/// Adds a track, and makes the clip span the keys of all that it has.
void append_track(Clip& clip, Track track);
void append_track(Clip& clip, MorphTrack track);

/// A scene's nodes as joints. Bones become ball joints, root bones free joints, and other nodes fixed. A leaf that
/// only holds an object is dropped. In a scene without bones, every node counts as a bone.
class NodeTree {
public:
    /// Throws a Failure, with only the cause, for a loop, a number that is not finite, or too many nodes.
    explicit NodeTree(std::vector<SceneNode> nodes);

    [[nodiscard]] const std::vector<Joint>& joints() const { return joints_; }

    /// `no_joint` for a leaf that was left out.
    [[nodiscard]] int joint_of(int node) const { return joint_of_[node]; }
    [[nodiscard]] std::span<const int> joints_of_nodes() const { return joint_of_; }

    /// Makes a part with no skin move with the node.
    void attach(Part& part, int node) const;

private:
    std::vector<SceneNode> nodes_;
    std::vector<int> joint_of_;
    std::vector<Joint> joints_;
};

} // namespace marionette::formats
