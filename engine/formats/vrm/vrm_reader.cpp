#include "engine/formats/vrm/vrm_reader.hpp"

#include "engine/formats/io/load_budget.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

std::string_view or_null(const std::string& json) {
    return json.empty() ? std::string_view("null") : json;
}

/// VRM 0.x has a list, and names the thumb's bones one step further out than 1.0 does.
void read_humanoid(const Field& humanoid, VrmReading& reading) {
    const Field bones = humanoid["humanBones"];
    for (const Field& bone : bones.children()) {
        std::string name = bones.is_list() ? (bone["bone"].is_text() ? bone["bone"].text() : "") : bone.name();
        if (const std::size_t thumb = name.find("Thumb");
            bones.is_list() && thumb != name.npos && !name.ends_with("Distal")) {
            name = name.substr(0, thumb) + (name.ends_with("Proximal") ? "ThumbMetacarpal" : "ThumbProximal");
        }
        if (const Field node = bone["node"]; node.is_number() && node.number() >= 0) {
            reading.out.humanoid.emplace(name, static_cast<int>(node.index(std::numeric_limits<int>::max())));
        }
    }
}

void read_animation(const Field& animation, VrmReading& reading) {
    for (const char* group : {"preset", "custom"}) {
        reading.read_each(animation["expressions"][group], "an expression", [&](const Field& expression) {
            reading.out.animated_expressions.emplace(reading.node_in(expression["node"]), expression.name());
        });
    }
    if (const Field node = animation["lookAt"]["node"]) {
        reading.out.gaze = reading.node_in(node);
    }
}

} // namespace

void VrmReading::warn(const std::string& warning) {
    if (std::ranges::find(out.warnings, warning) == out.warnings.end()) {
        out.warnings.push_back(warning);
    }
}

void VrmReading::read_each(const Field& owner, std::string_view what, const std::function<void(const Field&)>& read) {
    constexpr int most_faults = 100; // Finding the place of each takes a walk through the whole JSON.
    int faults = 0;
    std::string first;
    for (const Field& item : owner.children()) {
        if (fault_count >= most_faults) {
            warn("its VRM extensions have too many faults, so the rest of them is left out");
            break;
        }
        try {
            read(item);
        } catch (const Failure& fault) {
            first = faults == 0 ? fault.what() : first;
            ++faults;
            ++fault_count;
        }
    }
    if (faults > 0) {
        warn(fmt::format("{}{} left out: {}", what, faults > 1 ? fmt::format(" and {} more are", faults - 1) : " is",
                         first));
    }
}

void VrmReading::add_bind(int node, const Field& target, double weight, Expression& expression) const {
    charge_budget(sizeof(MorphBind), "its expressions");
    expression.binds.push_back(
        {morphs[node].first + target.index(morphs[node].count), static_cast<float>(std::clamp(weight, 0.0, 1.0))});
}

void VrmReading::add_expression(Expression expression, bool changes_materials) {
    if (changes_materials) {
        warn("what its expressions do to colours and textures is left out");
    }
    if (expression_names.insert(expression.name).second) {
        out.vrm.expressions.push_back(std::move(expression));
    }
}

void VrmReading::add_spring(Spring spring, const Field& groups) {
    for (const Field& group : groups.items()) {
        const std::vector<std::size_t>& colliders = collider_groups[group.index(collider_groups.size())];
        charge_budget(static_cast<double>(std::span(colliders).size_bytes()), "its spring bones");
        spring.colliders.insert(spring.colliders.end(), colliders.begin(), colliders.end());
    }
    std::ranges::sort(spring.colliders);
    spring.colliders.erase(std::unique(spring.colliders.begin(), spring.colliders.end()), spring.colliders.end());
    std::erase_if(spring.joints, [](const SpringJoint& joint) { return !std::isnormal(glm::length(joint.tail)); });
    if (!spring.joints.empty()) {
        charge_budget(static_cast<double>(spring.name.size()), "its spring bones");
        out.vrm.springs.push_back(std::move(spring));
    }
}

VrmNodes read_vrm(tinygltf::Model& gltf, std::span<const SceneNode> nodes, std::span<const MorphRange> morphs) {
    // tinygltf's own form of an extension drops empty objects, and so shifts the indices of lists.
    const JsonTape tape =
        parse_json_tape(fmt::format(R"({{"extensions": {}, "extras": {}}})", or_null(gltf.extensions_json_string),
                                    or_null(gltf.extras_json_string)),
                        max_json_depth);
    const Field extensions = Field(tape)["extensions"];
    const Field version_0 = extensions["VRM"];
    // We write it among the extras for a figure that is no valid VRM 1.0.
    const Field version_1 =
        extensions["VRMC_vrm"] ? extensions["VRMC_vrm"] : Field(tape)["extras"]["marionette"]["VRMC_vrm"];
    const Field animation = extensions["VRMC_vrm_animation"];
    VrmReading reading{gltf, nodes, morphs};
    for (const Field& owner : {version_1, version_0, animation}) {
        read_humanoid(owner["humanoid"], reading);
    }
    if (version_0 && !version_1) {
        read_vrm_0(version_0, reading);
    } else {
        read_vrm_1(version_1, reading);
        read_vrm_1_springs(extensions["VRMC_springBone"], reading);
    }
    read_vrm_1_constraints(reading);
    read_animation(animation, reading);
    return std::move(reading.out);
}

} // namespace marionette::formats
