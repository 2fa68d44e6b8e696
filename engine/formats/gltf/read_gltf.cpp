#include "engine/formats/readers.hpp"

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

namespace marionette::formats {
namespace {

// The helpers throw Failure with only the cause.

/// Calls `read` with each element and its index, and blames that element for a Failure.
template <typename Element, typename Read>
void read_each(const char* list, const std::vector<Element>& elements, const Read& read) {
    for (int index = 0; index < std::ssize(elements); ++index) {
        within(list, index, [&] { read(elements[index], index); });
    }
}

Transform local_of(const tinygltf::Node& node) {
    const auto fits = [](const std::vector<double>& part, std::size_t size) {
        return part.empty() || part.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) || !fits(node.scale, 3)) {
        throw Failure(fmt::format("the transform of the node {} has too few numbers, or too many", quote(node.name)));
    }
    if (!node.matrix.empty()) {
        return transform_of(glm::make_mat4(node.matrix.data()));
    }
    const std::vector<double>& turn = node.rotation;
    return {node.translation.empty() ? Vec3{0} : glm::make_vec3(node.translation.data()),
            turn.empty() ? Rigid{}.orientation : glm::normalize(Quat(turn[3], turn[0], turn[1], turn[2])),
            node.scale.empty() ? Vec3{1} : glm::make_vec3(node.scale.data())};
}

/// Nothing for morph weights, and for what an extension animates.
std::optional<Property> property_of(const tinygltf::AnimationChannel& channel) {
    const auto* const path = std::find(gltf_paths.begin(), gltf_paths.end(), channel.target_path);
    return path == gltf_paths.end() || channel.target_node < 0
               ? std::nullopt
               : std::optional(static_cast<Property>(path - gltf_paths.begin()));
}

std::vector<SceneNode> nodes_of(const tinygltf::Model& gltf) {
    std::vector<SceneNode> nodes;
    nodes.reserve(gltf.nodes.size());
    read_each("nodes", gltf.nodes, [&](const tinygltf::Node& node, int /*index*/) {
        const bool holds_object =
            node.mesh >= 0 || node.camera >= 0 || node.extensions.count("KHR_lights_punctual") > 0;
        // With no skin, even a VRM's props are joints.
        nodes.push_back(
            {.name = node.name, .local = local_of(node), .holds_object = holds_object && !gltf.skins.empty()});
    });
    read_each("nodes", gltf.nodes, [&](const tinygltf::Node& node, int index) {
        for (const int child : node.children) {
            if (std::exchange(item_at(nodes, child, "node").parent, index) != no_joint) {
                throw Failure(fmt::format("node {} has two parents, or is in a loop", child));
            }
        }
    });
    read_each("skins", gltf.skins, [&](const tinygltf::Skin& skin, int /*index*/) {
        for (const int joint : skin.joints) {
            item_at(nodes, joint, "node").is_bone = true;
        }
    });
    read_each("animations", gltf.animations, [&](const tinygltf::Animation& animation, int /*index*/) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (property_of(channel)) {
                item_at(nodes, channel.target_node, "node").is_animated = true;
            }
        }
    });
    return nodes;
}

/// VRM 0.x has a list, and names the thumb's bones one step further out than 1.0 does.
std::map<std::string, int> humanoid_nodes(const tinygltf::Model& gltf) {
    const auto bones_in = [&](const char* extension) {
        const auto found = gltf.extensions.find(extension);
        return found == gltf.extensions.end() ? tinygltf::Value()
                                              : member(member(found->second, "humanoid"), "humanBones");
    };
    std::map<std::string, int> nodes;
    const auto add = [&](const std::string& name, const tinygltf::Value& bone) {
        if (const tinygltf::Value& node = member(bone, "node"); node.IsInt() && node.GetNumberAsInt() >= 0) {
            nodes.emplace(name, node.GetNumberAsInt());
        }
    };
    const tinygltf::Value map = bones_in("VRMC_vrm");
    for (const std::string& name : map.Keys()) {
        add(name, map.Get(name));
    }
    const tinygltf::Value list = bones_in("VRM");
    for (int index = 0; index < static_cast<int>(list.ArrayLen()); ++index) {
        std::string name = member(list.Get(index), "bone").Get<std::string>();
        if (const std::size_t thumb = name.find("Thumb"); thumb != name.npos && !name.ends_with("Distal")) {
            name = name.substr(0, thumb) + (name.ends_with("Proximal") ? "ThumbMetacarpal" : "ThumbProximal");
        }
        add(name, list.Get(index));
    }
    return nodes;
}

Skeleton skeleton_of(const tinygltf::Model& gltf, const NodeTree& tree) {
    std::vector<Joint> joints = tree.joints();
    read_each("nodes", gltf.nodes, [&](const tinygltf::Node& node, int index) {
        if (tree.joint_of(index) != no_joint) {
            apply_extras(node.extras, joints[tree.joint_of(index)]);
        }
    });
    for (Joint& joint : joints) {
        if (std::optional<Mimic>& mimic = joint.mimic) {
            item_at(gltf.nodes, mimic->source, "node");
            mimic->source = tree.joint_of(mimic->source);
            if (mimic->source == no_joint || joints[mimic->source].mimic || value_count(joint.kind) != 1 ||
                value_count(joints[mimic->source].kind) != 1) {
                throw Failure(fmt::format("{} cannot mimic the node that it names", quote(joint.name)));
            }
        }
    }
    return Skeleton(std::move(joints));
}

Skin skin_of(const tinygltf::Model& gltf, const tinygltf::Skin& source, const NodeTree& tree) {
    if (source.joints.empty()) {
        throw Failure("a skin has no joints");
    }
    std::vector<double> matrices;
    if (source.inverseBindMatrices >= 0) {
        matrices = read_accessor(gltf, source.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
        if (matrices.size() / 16 < source.joints.size()) {
            throw Failure(fmt::format("a skin has {} joints, but only {} inverse bind matrices", source.joints.size(),
                                      matrices.size() / 16));
        }
    }
    Skin skin;
    for (const int node : source.joints) {
        skin.push_back(
            {tree.joint_of(node), matrices.empty() ? glm::dmat4(1) : glm::make_mat4(&matrices[16 * skin.size()])});
    }
    return skin;
}

Track track_of(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler, int joint, Property property) {
    const auto* const kind = std::find(gltf_interpolations.begin(), gltf_interpolations.end(), sampler.interpolation);
    if (kind == gltf_interpolations.end()) {
        throw Failure(fmt::format("{} is not STEP, LINEAR or CUBICSPLINE", quote(sampler.interpolation)));
    }
    Track track{joint, property, static_cast<Interpolation>(kind - gltf_interpolations.begin()),
                read_accessor(gltf, sampler.input, TINYGLTF_TYPE_SCALAR)};
    const int type = property == Property::orientation ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3;
    const std::vector<double> values = read_accessor(gltf, sampler.output, type);
    const std::size_t wanted = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.times.empty() || values.size() != wanted * track.width()) {
        throw Failure(fmt::format("a clip has {} key times in accessor {}, but {} values in accessor {}",
                                  track.times.size(), sampler.input, values.size() / track.width(), sampler.output));
    }
    if (!std::is_sorted(track.times.begin(), track.times.end())) {
        throw Failure(fmt::format("the key times in accessor {} go backward", sampler.input));
    }
    track.values.assign(values.begin(), values.end());
    return track;
}

void add_clips(const tinygltf::Model& gltf, const NodeTree& tree, Model& model) {
    read_each("animations", gltf.animations, [&](const tinygltf::Animation& animation, int index) {
        Clip clip{.name = animation.name.empty() ? fmt::format("clip_{}", index) : animation.name};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (const std::optional<Property> property = property_of(channel)) {
                append_track(clip, track_of(gltf, item_at(animation.samplers, channel.sampler, "sampler"),
                                            tree.joint_of(channel.target_node), *property));
            }
        }
        model.clips.push_back(std::move(clip));
    });
}

/// In the file's order. With no scenes, all count as shown.
std::vector<int> shown_mesh_nodes(const tinygltf::Model& gltf) {
    std::vector<bool> shown(gltf.nodes.size(), gltf.scenes.empty());
    std::vector<int> pending;
    if (!gltf.scenes.empty()) {
        pending = item_at(gltf.scenes, std::max(gltf.defaultScene, 0), "scene").nodes;
    }
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        if (const tinygltf::Node& node = item_at(gltf.nodes, index, "node"); !shown[index]) {
            shown[index] = true;
            pending.insert(pending.end(), node.children.begin(), node.children.end());
        }
    }
    std::vector<int> nodes;
    for (int index = 0; index < static_cast<int>(shown.size()); ++index) {
        if (shown[index] && gltf.nodes[index].mesh >= 0) {
            nodes.push_back(index);
        }
    }
    return nodes;
}

Model model_of(const tinygltf::Model& gltf, const std::filesystem::path& path, const LoadOptions& options) {
    std::vector<SceneNode> nodes = nodes_of(gltf);
    const std::map<std::string, int> humanoid = humanoid_nodes(gltf);
    for (const auto& [name, node] : humanoid) {
        item_at(nodes, node, "node").is_bone = true;
    }
    const NodeTree tree(std::move(nodes));
    Model model{.skeleton = skeleton_of(gltf, tree), .metres_per_unit = 1};
    for (const auto& [name, node] : humanoid) {
        model.humanoid.emplace(name, tree.joint_of(node));
    }
    const std::vector<int> shown = options.shapes ? shown_mesh_nodes(gltf) : std::vector<int>();
    charge_for_accessors(gltf, shown);
    read_each("skins", gltf.skins,
              [&](const tinygltf::Skin& skin, int /*index*/) { model.skins.push_back(skin_of(gltf, skin, tree)); });
    add_clips(gltf, tree, model);
    add_gltf_parts(gltf, tree, shown, path, model);
    return model;
}

} // namespace

Model read_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    const GltfFile gltf = load_gltf(path);
    try {
        return model_of(gltf.content, path, options);
    } catch (const GltfFault& fault) {
        throw gltf.failure(fault);
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: {}", path.string(), fault.what()));
    }
}

} // namespace marionette::formats
