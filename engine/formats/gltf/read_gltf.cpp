#include "engine/formats/readers.hpp"

#include "engine/formats/gltf/gltf_compression.hpp"
#include "engine/formats/gltf/gltf_parts.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/vrm/vrm_reader.hpp"
#include "ik/model/vrm_joints.hpp"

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
        const bool holds_object = node.mesh >= 0 || node.camera >= 0 ||
                                  node.extensions.count("KHR_lights_punctual") > 0 || is_spring_tail(node);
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

/// Every node that VRM names is a joint, but for those that only carry a number in a clip.
void mark_vrm_nodes(const VrmNodes& found, std::vector<SceneNode>& nodes) {
    const auto leave_out = [&](int node) {
        nodes[node].holds_object = true;
        nodes[node].is_animated = false;
    };
    for (const auto& [node, name] : found.animated_expressions) {
        leave_out(node);
    }
    if (found.gaze != no_joint) {
        leave_out(found.gaze);
    }
    for (const auto& [name, node] : found.humanoid) {
        item_at(nodes, node, "node").is_bone = true;
    }
    ik::for_each_joint(found.vrm, [&](int node) { nodes[node].is_animated = true; });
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

/// Fills a Track or a MorphTrack from an accessor of `type`, which has `width` numbers for each value.
template <typename AnyTrack>
AnyTrack with_keys(AnyTrack track, const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler, int type,
                   std::size_t width) {
    const auto* const kind = std::find(gltf_interpolations.begin(), gltf_interpolations.end(), sampler.interpolation);
    if (kind == gltf_interpolations.end()) {
        throw Failure(fmt::format("{} is not STEP, LINEAR or CUBICSPLINE", quote(sampler.interpolation)));
    }
    track.interpolation = static_cast<Interpolation>(kind - gltf_interpolations.begin());
    track.times = read_accessor(gltf, sampler.input, TINYGLTF_TYPE_SCALAR);
    const std::vector<double> values = read_accessor(gltf, sampler.output, type);
    const std::size_t wanted = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.times.empty() || values.size() != wanted * width) {
        throw Failure(fmt::format("a clip has {} key times in accessor {}, but {:g} values in accessor {}",
                                  track.times.size(), sampler.input,
                                  static_cast<double>(values.size()) / static_cast<double>(width), sampler.output));
    }
    if (!std::is_sorted(track.times.begin(), track.times.end())) {
        throw Failure(fmt::format("the key times in accessor {} go backward", sampler.input));
    }
    track.values.assign(values.begin(), values.end());
    return track;
}

/// A `.vrma` file animates an expression as the X of a node's position, which counts only from 0 to 1.
MorphTrack expression_track(const Track& position, std::size_t morph) {
    MorphTrack track{morph, position.interpolation, position.times};
    for (std::size_t element = 0; element < position.values.size() / 3; ++element) {
        const bool is_slope = position.interpolation == Interpolation::cubic && element % 3 != 1;
        const float x = position.values[3 * element];
        track.values.push_back(is_slope ? x : std::clamp(x, 0.0F, 1.0F));
    }
    return track;
}

/// What each node's channels animate.
struct ChannelTargets {
    const NodeTree& tree;
    std::span<const MorphRange> morphs;
    std::map<int, std::size_t> expression_morphs; ///< By node.
};

void add_channel(const tinygltf::Model& gltf, const tinygltf::Animation& animation,
                 const tinygltf::AnimationChannel& channel, const ChannelTargets& targets, Model& model) {
    const auto keyed = [&](auto track, int type, std::size_t width) {
        return with_keys(std::move(track), gltf, item_at(animation.samplers, channel.sampler, "sampler"), type, width);
    };
    Clip& clip = model.clips.back();
    if (const std::optional<Property> property = property_of(channel)) {
        const Track empty{targets.tree.joint_of(channel.target_node), *property};
        Track track = keyed(empty, empty.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3, empty.width());
        if (const auto morph = targets.expression_morphs.find(channel.target_node);
            morph != targets.expression_morphs.end() && property == Property::position) {
            append_track(clip, expression_track(track, morph->second));
        } else if (track.joint != no_joint) {
            append_track(clip, std::move(track));
        }
    } else if (channel.target_path == "weights" && channel.target_node >= 0) {
        if (const MorphRange& range = item_at(targets.morphs, channel.target_node, "node"); range.count > 0) {
            add_morph_tracks(keyed(MorphTrack{}, TINYGLTF_TYPE_SCALAR, range.count), range, model.morphs, clip);
        }
    }
}

void add_clips(const tinygltf::Model& gltf, const ChannelTargets& targets, Model& model) {
    read_each("animations", gltf.animations, [&](const tinygltf::Animation& animation, int index) {
        model.clips.push_back({.name = animation.name.empty() ? fmt::format("clip_{}", index) : animation.name});
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            add_channel(gltf, animation, channel, targets, model);
        }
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

/// Gives the model what VRM says of its nodes, by their joints.
void adopt_vrm(VrmNodes& found, const NodeTree& tree, Model& model) {
    for (const auto& [name, node] : found.humanoid) {
        model.humanoid.emplace(name, tree.joint_of(node));
    }
    model.vrm = std::move(found.vrm);
    ik::renumber_joints(model.vrm, tree.joints_of_nodes());
}

Model model_of(tinygltf::Model& gltf, const std::filesystem::path& path, const LoadOptions& options) {
    decode_meshopt_views(gltf);
    if (options.shapes) {
        decode_draco_primitives(gltf);
    }
    Model model{.metres_per_unit = 1};
    std::vector<SceneNode> nodes = nodes_of(gltf);
    const std::vector<MorphRange> morphs = add_morphs(gltf, model.morphs);
    VrmNodes vrm = read_vrm(gltf, nodes, morphs);
    if (vrm.gaze != no_joint && nodes[vrm.gaze].is_animated) {
        model.warnings.push_back(path.string() + ": the motion of the eyes (lookAt) is left out");
    }
    mark_vrm_nodes(vrm, nodes);
    const NodeTree tree(std::move(nodes));
    model.skeleton = skeleton_of(gltf, tree);
    adopt_vrm(vrm, tree, model);

    const std::vector<int> shown = options.shapes ? shown_mesh_nodes(gltf) : std::vector<int>();
    charge_for_accessors(gltf, shown);
    read_each("skins", gltf.skins,
              [&](const tinygltf::Skin& skin, int /*index*/) { model.skins.push_back(skin_of(gltf, skin, tree)); });
    ChannelTargets targets{tree, morphs};
    for (const auto& [node, name] : vrm.animated_expressions) {
        targets.expression_morphs[node] = model.morphs.size();
        model.morphs.push_back({name});
    }
    add_clips(gltf, targets, model);

    std::vector<ShownNode> shown_nodes;
    shown_nodes.reserve(shown.size());
    for (const int node : shown) {
        shown_nodes.push_back({node, morphs[node], vrm.first_person[node]});
    }
    add_gltf_parts(gltf, tree, shown_nodes, path, model);
    if (options.shapes) {
        for (const std::vector<std::string>& warnings : {extension_warnings(gltf), vrm.warnings}) {
            for (const std::string& warning : warnings) {
                model.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
            }
        }
    }
    return model;
}

} // namespace

Model read_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    GltfFile gltf = load_gltf(path);
    try {
        return model_of(gltf.content, path, options);
    } catch (const GltfFault& fault) {
        throw gltf.failure(fault);
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: {}", path.string(), fault.what()));
    }
}

} // namespace marionette::formats
