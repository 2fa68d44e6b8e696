// What a VRM avatar has beyond glTF: expressions, spring bones and node constraints. The meanings are those of VRM 1.0.
#pragma once

#include <marionette/skeleton.hpp>

namespace marionette {

/// Which views show a part of a worn avatar.
enum class FirstPerson : std::uint8_t {
    automatic, ///< The wearer sees all of it but what moves with the head.
    both,
    first_person_only,
    third_person_only,
};

struct MorphBind {
    std::size_t morph = 0; ///< An index into Model::morphs.
    float weight = 1;      ///< What the morph gains when the expression is full.

    bool operator==(const MorphBind&) const = default;
};

struct Expression {
    std::string name; ///< A preset has its name in VRM 1.0, such as "blink", "blinkLeft" or "happy".
    std::vector<MorphBind> binds;
    bool binary = false; ///< It is full above one half, and otherwise absent.

    bool operator==(const Expression&) const = default;
};

/// A sphere, or with a tail a capsule, in its joint's frame.
struct SpringCollider {
    int joint = 0;
    Vec3 offset{0};
    double radius = 0;
    std::optional<Vec3> tail;

    bool operator==(const SpringCollider&) const = default;
};

/// A bone that swings about its joint.
struct SpringJoint {
    int joint = 0;
    Vec3 tail{0}; ///< The bone's far end at rest, in the joint's frame.
    double stiffness = 1;
    double drag = 0.5; ///< From 0 to 1.
    Vec3 gravity{0};   ///< Its direction times its power, in the file's axes.
    double hit_radius = 0;

    bool operator==(const SpringJoint&) const = default;
};

struct Spring {
    std::string name;
    std::vector<SpringJoint> joints;    ///< Each comes after any of the others that it hangs from.
    std::vector<std::size_t> colliders; ///< Indices into Vrm::colliders.
    int centre = no_joint;              ///< The motion of this joint sets nothing swinging.

    bool operator==(const Spring&) const = default;
};

enum class ConstraintKind : std::uint8_t {
    roll,     ///< Copies the source's rotation about one axis.
    aim,      ///< Points one axis at the source.
    rotation, ///< Copies the source's rotation from its rest pose.
};

struct NodeConstraint {
    ConstraintKind kind = ConstraintKind::rotation;
    int joint = 0;
    int source = 0;
    Vec3 axis{1, 0, 0}; ///< For roll and aim: one of the six axis directions of the joint's frame.
    double weight = 1;

    bool operator==(const NodeConstraint&) const = default;
};

struct Vrm {
    std::vector<Expression> expressions;
    std::vector<Spring> springs;
    std::vector<SpringCollider> colliders;
    std::vector<NodeConstraint> constraints;
    std::string meta; ///< Its name, authors and terms of use, as the JSON of VRM 1.0's `meta`. Empty if it is no VRM.

    bool operator==(const Vrm&) const = default;
};

} // namespace marionette
