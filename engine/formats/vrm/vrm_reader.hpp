// VRM's extensions of glTF, in versions 0.x and 1.0, and those of its clips.
#pragma once

#include "engine/formats/gltf/gltf_morphs.hpp"
#include "engine/formats/io/field.hpp"

#include <set>

namespace marionette::formats {

// As VRM 1.0 spells them, in the order of their enumerations.
inline constexpr std::array<std::string_view, 4> vrm_first_person_types{"auto", "both", "firstPersonOnly",
                                                                        "thirdPersonOnly"};
inline constexpr std::array<std::string_view, 3> vrm_constraint_kinds{"roll", "aim", "rotation"};
inline constexpr std::array<std::string_view, 3> vrm_roll_axes{"X", "Y", "Z"};
inline constexpr std::array<std::string_view, 6> vrm_aim_axes{"PositiveX", "PositiveY", "PositiveZ",
                                                              "NegativeX", "NegativeY", "NegativeZ"};

/// What a file's VRM extensions say. Wherever a joint is meant, it has the index of a node.
struct VrmNodes {
    Vrm vrm;
    std::map<std::string, int> humanoid;
    std::map<int, FirstPerson> first_person;
    std::map<int, std::string> animated_expressions; ///< In a `.vrma` file, a node's X is the weight of each.
    int gaze = no_joint;                             ///< In a `.vrma` file, the node that turns as the eyes do.
    std::vector<std::string> warnings;               ///< Without the file's name.
};

/// An avatar is of use without its hair or its smile, so a fault in one of those only leaves it out, with a warning.
/// The materials of VRM 0.x replace the fallbacks in `gltf`, in the form of VRM 1.0.
[[nodiscard]] VrmNodes read_vrm(tinygltf::Model& gltf, std::span<const SceneNode> nodes,
                                std::span<const MorphRange> morphs);

/// What the readers of both versions work with. Their functions throw a Failure with only the cause.
struct VrmReading {
    tinygltf::Model& gltf;
    std::span<const SceneNode> nodes;
    std::span<const MorphRange> morphs; ///< For each node.
    VrmNodes out;

    [[nodiscard]] int node_in(const Field& field) const { return static_cast<int>(field.index(nodes.size())); }

    /// Calls `read` with each item of a list or member of an object. Faults give one warning that calls it `what`.
    void read_each(const Field& owner, std::string_view what, const std::function<void(const Field&)>& read);

    /// A warning is given only once.
    void warn(const std::string& warning);

    void add_bind(int node, const Field& target, double weight, Expression& expression) const;
    /// The first of a name counts.
    void add_expression(Expression expression, bool changes_materials);
    /// Without joints whose bones have no length, which cannot swing. `groups` lists indices into `collider_groups`.
    void add_spring(Spring spring, const Field& groups);

    std::vector<std::vector<std::size_t>> collider_groups;
    std::set<std::string> expression_names;
    int fault_count = 0;
};

void read_vrm_0(const Field& vrm, VrmReading& reading);
void migrate_vrm_0_materials(const Field& properties, VrmReading& reading);

/// `vrm` is VRMC_vrm.
void read_vrm_1(const Field& vrm, VrmReading& reading);
void read_vrm_1_springs(const Field& spring_bone, VrmReading& reading);
void read_vrm_1_constraints(VrmReading& reading);

} // namespace marionette::formats
