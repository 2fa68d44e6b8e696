#include "engine/formats/vrm/vrm_reader.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/unkept.hpp"
#include "engine/formats/vrm/vrm_meta.hpp"

namespace marionette::formats {
namespace {

/// The presets whose names changed in VRM 1.0, in more than their case.
const std::map<std::string, std::string> renamed_presets{{"a", "aa"},
                                                         {"i", "ih"},
                                                         {"u", "ou"},
                                                         {"e", "ee"},
                                                         {"o", "oh"},
                                                         {"joy", "happy"},
                                                         {"sorrow", "sad"},
                                                         {"fun", "relaxed"},
                                                         {"blink_l", "blinkLeft"},
                                                         {"blink_r", "blinkRight"},
                                                         {"lookup", "lookUp"},
                                                         {"lookdown", "lookDown"},
                                                         {"lookleft", "lookLeft"},
                                                         {"lookright", "lookRight"}};

constexpr std::array<std::string_view, 4> first_person_flags{"Auto", "Both", "FirstPersonOnly", "ThirdPersonOnly"};

std::string text_or_empty(const Field& field) {
    return field ? field.text() : "";
}

/// Vectors in the extension are in Unity's left-handed axes, unlike the rest of the file.
Vec3 vector_in(const Field& field) {
    return {field["x"].number_or(0), field["y"].number_or(0), 0.0 - field["z"].number_or(0)};
}

/// Unity writes -1 for none.
bool is_given(const Field& index) {
    return index.number_or(-1) >= 0;
}

class Vrm0Reader {
public:
    explicit Vrm0Reader(VrmReading& reading)
        : reading_(reading), nodes_by_mesh_(reading.gltf.meshes.size()), swings_(reading.nodes.size()) {
        for (int node = 0; node < std::ssize(reading.nodes); ++node) {
            if (const auto mesh = static_cast<std::size_t>(reading.gltf.nodes[node].mesh);
                mesh < nodes_by_mesh_.size()) {
                nodes_by_mesh_[mesh].push_back(node);
            }
        }
    }

    void read_expression(const Field& group) {
        constexpr double full_weight = 100;
        const std::string preset = lower_case(text_or_empty(group["presetName"]));
        const auto renamed = renamed_presets.find(preset);
        Expression expression{.name = renamed != renamed_presets.end()        ? renamed->second
                                      : preset.empty() || preset == "unknown" ? text_or_empty(group["name"])
                                                                              : preset,
                              .binary = group["isBinary"].flag_or(false)};
        reading_.read_each(group["binds"], "a part of an expression", [&](const Field& bind) {
            for (const int node : nodes_showing(bind["mesh"])) {
                reading_.add_bind(node, bind["index"], bind["weight"].number_or(0) / full_weight, expression);
            }
        });
        reading_.add_expression(std::move(expression), group["materialValues"].items().size() > 0);
    }

    void read_first_person(const Field& rule) {
        const auto type = static_cast<FirstPerson>(rule["firstPersonFlag"].choice(first_person_flags));
        for (const int node : nodes_showing(rule["mesh"])) {
            reading_.out.first_person[node] = type;
        }
    }

    void read_collider_group(const Field& group) {
        std::vector<std::size_t>& members = reading_.collider_groups.emplace_back();
        std::vector<SpringCollider>& colliders = reading_.out.vrm.colliders;
        for (const Field& sphere : group["colliders"].items()) {
            colliders.push_back({reading_.node_in(group["node"]), vector_in(sphere["offset"]),
                                 std::max(sphere["radius"].number_or(0), 0.0)});
            members.push_back(colliders.size() - 1);
        }
    }

    /// Each of its bones becomes a spring, with all that hangs from it.
    void read_bone_group(const Field& group) {
        const Vec3 down = group["gravityDir"] ? vector_in(group["gravityDir"]) : Vec3{0, -1, 0};
        const SpringJoint settings{.stiffness = std::max(group["stiffiness"].number_or(1), 0.0), // Spelled so.
                                   .drag = std::clamp(group["dragForce"].number_or(0.5), 0.0, 1.0),
                                   .gravity = down * group["gravityPower"].number_or(0),
                                   .hit_radius = std::max(group["hitRadius"].number_or(0), 0.0)};
        for (const Field& root : group["bones"].items()) {
            if (is_given(root)) {
                reading_.add_spring(
                    {.name = text_or_empty(group["comment"]),
                     .joints = joints_below(reading_.node_in(root), settings),
                     .centre = is_given(group["center"]) ? reading_.node_in(group["center"]) : no_joint},
                    group["colliderGroups"]);
            }
        }
    }

private:
    [[nodiscard]] std::span<const int> nodes_showing(const Field& mesh) const {
        return is_given(mesh) ? nodes_by_mesh_[mesh.index(nodes_by_mesh_.size())] : std::span<const int>();
    }

    /// A bone ends at its first child. One with none goes on for 7 cm in the direction from its parent.
    [[nodiscard]] Vec3 tail_of(int node) const {
        constexpr double leaf_length_m = 0.07;
        if (const std::vector<int>& children = reading_.gltf.nodes[node].children; !children.empty()) {
            return reading_.nodes[children.front()].local.position;
        }
        const Transform& local = reading_.nodes[node].local;
        return glm::conjugate(local.orientation) * glm::normalize(local.position) * leaf_length_m / local.scale;
    }

    /// Without those that another spring has already.
    std::vector<SpringJoint> joints_below(int root, SpringJoint joint) {
        std::vector<SpringJoint> joints;
        for (std::vector<int> pending{root}; !pending.empty();) {
            joint.joint = pending.back();
            pending.pop_back();
            if (!swings_[joint.joint]) {
                swings_[joint.joint] = true;
                joint.tail = tail_of(joint.joint);
                joints.push_back(joint);
                const std::vector<int>& children = reading_.gltf.nodes[joint.joint].children;
                pending.insert(pending.end(), children.rbegin(), children.rend());
            }
        }
        return joints;
    }

    VrmReading& reading_;
    std::vector<std::vector<int>> nodes_by_mesh_;
    std::vector<bool> swings_; ///< For each node.
};

} // namespace

void read_vrm_0(const Field& vrm, VrmReading& reading) {
    Vrm0Reader reader(reading);
    reading.read_each(vrm["blendShapeMaster"]["blendShapeGroups"], "an expression",
                      [&](const Field& group) { reader.read_expression(group); });
    reading.read_each(vrm["firstPerson"]["meshAnnotations"], "a first-person rule",
                      [&](const Field& rule) { reader.read_first_person(rule); });
    reading.read_each(vrm["secondaryAnimation"]["colliderGroups"], "a group of colliders",
                      [&](const Field& group) { reader.read_collider_group(group); });
    reading.read_each(vrm["secondaryAnimation"]["boneGroups"], "a spring",
                      [&](const Field& group) { reader.read_bone_group(group); });
    migrate_vrm_0_materials(vrm["materialProperties"], reading);
    reading.out.vrm.meta = meta_of_vrm_0(vrm["meta"]);
    if (const Field thumbnail = vrm["meta"]["texture"]; thumbnail.is_number() && is_given(thumbnail)) {
        UnkeptThings::note("the VRM's thumbnail");
    }
    if (vrm["firstPerson"]["lookAtTypeName"]) {
        UnkeptThings::note("eye gaze (lookAt)");
    }
}

} // namespace marionette::formats
