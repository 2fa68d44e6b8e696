#include "engine/formats/readers.hpp"

#include "engine/formats/assimp/assimp_library.hpp"
#include "engine/formats/assimp/isolated_reader.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/node_tree.hpp"
#include "engine/formats/unkept.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace marionette::formats {
namespace {

/// The helper nodes that assimp inserts for one FBX node's pivots, followed by the node itself.
using Chain = std::vector<const aiNode*>;

bool is_helper(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
}

template <typename Key>
void add_track(Clip& clip, int joint, Property property, std::span<const Key> keys, double ticks_per_second) {
    Track track{joint, property};
    for (const Key& key : keys) {
        const double time = key.mTime / ticks_per_second;
        if (!std::isfinite(time + key.mValue.x + key.mValue.y + key.mValue.z)) {
            throw Failure("a key of a clip is not a finite number");
        }
        track.times.push_back(track.times.empty() ? time : std::max(time, track.times.back()));
        track.values.insert(track.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
        if constexpr (requires { key.mValue.w; }) {
            track.values.push_back(key.mValue.w);
        }
    }
    if (!keys.empty()) {
        append_track(clip, std::move(track));
    }
}

void add_tracks(Clip& clip, int joint, const aiNodeAnim& keys, double ticks_per_second) {
    add_track<aiVectorKey>(clip, joint, Property::position, {keys.mPositionKeys, keys.mNumPositionKeys},
                           ticks_per_second);
    add_track<aiQuatKey>(clip, joint, Property::orientation, {keys.mRotationKeys, keys.mNumRotationKeys},
                         ticks_per_second);
    add_track<aiVectorKey>(clip, joint, Property::scale, {keys.mScalingKeys, keys.mNumScalingKeys}, ticks_per_second);
}

/// Combines `steps`, the tracks of a chain's nodes, into tracks for the single `joint`.
void add_folded_tracks(Clip& clip, int joint, const Chain& chain, const Clip& steps) {
    // Rotating about a pivot moves the joint along an arc, so sparse keys need samples in between.
    constexpr double arc_keys_per_second = 60;
    constexpr double most_arc_keys = 100'000;
    const std::vector<double> even =
        even_times(steps.start, steps.end, std::min(arc_keys_per_second, most_arc_keys / (steps.end - steps.start)));
    std::set<double> times(even.begin(), even.end());
    for (const Track& track : steps.tracks) {
        times.insert(track.times.begin(), track.times.end());
    }
    Pose pose;
    for (const aiNode* node : chain) {
        pose.push_back(transform_of(matrix_of(node->mTransformation)));
    }
    // No pose equals this rest pose, so every property gets a track.
    const Skeleton alone({Joint{.origin = {Vec3{max_number}, {0, 0, 0, 0}, Vec3{max_number}}}});
    Clip folded = record_clip(alone, std::vector(times.begin(), times.end()), [&](double time, Pose& whole) {
        sample(steps, alone, time, pose);
        glm::dmat4 product(1);
        for (const Transform& step : pose) {
            product *= matrix_of(step);
        }
        whole[0] = transform_of(product);
    });
    for (Track& track : folded.tracks) {
        track.joint = joint;
        append_track(clip, std::move(track));
    }
}

/// Its functions throw a Failure with only the cause.
class SceneReader {
public:
    explicit SceneReader(const aiScene& scene) : scene_(scene) {
        find_nodes();
        mark_nodes();
    }

    Model read(const std::filesystem::path& path, const LoadOptions& options, std::set<std::string>& lost) {
        const NodeTree tree(nodes_);
        Model model{Skeleton(tree.joints())};
        add_morphs(model.morphs);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            model.clips.push_back(clip_of(*animation, tree, model.clips.size()));
        }
        if (options.shapes) {
            charge_for_meshes();
        }
        TextureCache cache(model, path);
        for (int node = 0; options.shapes && node < static_cast<int>(chains_.size()); ++node) {
            const aiNode& source = *chains_[node].back();
            for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
                const aiMesh& mesh = *scene_.mMeshes[index];
                Part part = part_of(scene_, mesh, /*is_stl=*/false, cache);
                note_losses(scene_, mesh, /*is_stl=*/false, part, model, lost);
                part.name = nodes_[node].name;
                for (MorphTarget& target : part.mesh.targets) {
                    target.morph += first_morphs_[node];
                }
                if (mesh.HasBones()) {
                    part.skin = model.skins.size();
                    model.skins.push_back(skin_of(mesh, tree));
                    ik::finish_normals(part.mesh);
                } else {
                    tree.attach(part, node);
                }
                model.parts.push_back(std::move(part));
            }
        }
        return model;
    }

private:
    /// assimp adds the root node, which only converts the unit and axes.
    void find_nodes() {
        std::vector<std::pair<const aiNode*, int>> pending;
        const auto visit_children = [&](const aiNode& node, int parent) {
            for (unsigned index = node.mNumChildren; index-- > 0;) {
                pending.emplace_back(node.mChildren[index], parent);
            }
        };
        visit_children(*scene_.mRootNode, no_joint);
        while (!pending.empty()) {
            const auto [node, parent] = pending.back();
            pending.pop_back();
            if (is_helper(*node)) {
                visit_children(*node, parent);
                continue;
            }
            Chain chain{node};
            glm::dmat4 local = matrix_of(node->mTransformation);
            for (const aiNode* above = node->mParent; above != nullptr && is_helper(*above); above = above->mParent) {
                chain.insert(chain.begin(), above);
                local = matrix_of(above->mTransformation) * local;
            }
            const auto index = static_cast<int>(nodes_.size());
            nodes_.push_back({as_utf8(node->mName.C_Str()), parent, transform_of(local)});
            nodes_.back().holds_object = node->mNumMeshes > 0;
            // Of two nodes with one name, bones and clips mean the one that holds no mesh.
            const auto [entry, is_new] = node_by_name_.try_emplace(node->mName.C_Str(), index);
            entry->second = nodes_[entry->second].holds_object && node->mNumMeshes == 0 ? index : entry->second;
            chains_.push_back(std::move(chain));
            visit_children(*node, index);
        }
    }

    /// assimp splits a node's mesh by material, and gives each piece all of the blend shapes.
    void add_morphs(std::vector<Morph>& morphs) {
        for (const Chain& chain : chains_) {
            const std::size_t first = first_morphs_.emplace_back(morphs.size());
            for (const unsigned index : std::span(chain.back()->mMeshes, chain.back()->mNumMeshes)) {
                const aiMesh& mesh = *scene_.mMeshes[index];
                for (std::size_t shape = morphs.size() - first; shape < mesh.mNumAnimMeshes; ++shape) {
                    const std::string name = as_utf8(mesh.mAnimMeshes[shape]->mName.C_Str());
                    // Of FBX, it is `CHANNEL.SHAPE`, and those are usually the same.
                    const std::string half = name.substr(0, name.size() / 2);
                    morphs.push_back({name.empty()                           ? fmt::format("morph_{}", shape)
                                      : name == fmt::format("{0}.{0}", half) ? half
                                                                             : name});
                    charge_budget(static_cast<double>(sizeof(Morph) + name.size()), "its blend shapes");
                }
            }
        }
        first_morphs_.push_back(morphs.size());
    }

    /// Each key has the weights of only some blend shapes. An FBX channel is named `NODE*MESH`.
    void add_morph_tracks(const aiMeshMorphAnim& channel, double ticks_per_second, Clip& clip) const {
        const std::string_view name = channel.mName.C_Str();
        const auto node = node_by_name_.find(name.substr(0, name.rfind('*')));
        if (node == node_by_name_.end()) {
            return;
        }
        std::map<std::size_t, MorphTrack> tracks;
        for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
            const double time = key.mTime / ticks_per_second;
            for (unsigned entry = 0; entry < key.mNumValuesAndWeights; ++entry) {
                const std::size_t morph = first_morphs_[node->second] + key.mValues[entry];
                const auto weight = static_cast<float>(key.mWeights[entry]);
                if (morph >= first_morphs_[node->second + 1] || !std::isfinite(time + weight)) {
                    continue;
                }
                if (MorphTrack& track = tracks.try_emplace(morph, MorphTrack{morph}).first->second;
                    track.times.empty() || time > track.times.back()) {
                    track.times.push_back(time);
                    track.values.push_back(weight);
                }
            }
        }
        for (auto& [morph, track] : tracks) {
            append_track(clip, std::move(track));
        }
    }

    /// Each node that shows a mesh gets its own copy.
    void charge_for_meshes() const {
        constexpr double per_vertex = 2 * sizeof(glm::vec3) + sizeof(glm::vec2) + sizeof(std::uint32_t);
        double bytes = 0;
        for (const Chain& chain : chains_) {
            for (const unsigned index : std::span(chain.back()->mMeshes, chain.back()->mNumMeshes)) {
                const aiMesh& mesh = *scene_.mMeshes[index];
                bytes += sizeof(Part) + per_vertex * mesh.mNumVertices + double{sizeof(Binding)} * mesh.mNumBones;
                bytes += (sizeof(MorphTarget) + double{sizeof(glm::vec3)} * mesh.mNumVertices) * mesh.mNumAnimMeshes;
            }
        }
        charge_budget(bytes, "its meshes");
    }

    [[nodiscard]] int node_named(const aiString& name) const {
        const std::string_view whole = name.C_Str();
        const auto found = node_by_name_.find(whole.substr(0, whole.find("_$AssimpFbx$_")));
        return found == node_by_name_.end() ? no_joint : found->second;
    }

    void mark_nodes() {
        const auto mark = [&](const aiString& name, bool SceneNode::*flag) {
            if (const int node = node_named(name); node != no_joint) {
                nodes_[node].*flag = true;
            }
        };
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
                mark(bone->mName, &SceneNode::is_bone);
            }
        }
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            for (const aiNodeAnim* keys : std::span(animation->mChannels, animation->mNumChannels)) {
                mark(keys->mNodeName, &SceneNode::is_animated);
            }
        }
        for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras)) {
            mark(camera->mName, &SceneNode::holds_object);
        }
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) {
            mark(light->mName, &SceneNode::holds_object);
        }
        // assimp lists only bones with skin weights, which bones in the middle or at the end of a limb may lack.
        for (SceneNode& node : nodes_) {
            node.is_bone =
                node.is_bone || (node.parent != no_joint && nodes_[node.parent].is_bone && !node.holds_object);
        }
    }

    [[nodiscard]] Skin skin_of(const aiMesh& mesh, const NodeTree& tree) const {
        Skin skin;
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const int node = node_named(bone->mName);
            if (node == no_joint) {
                throw Failure(fmt::format("a mesh is bound to {}, which is not in the scene",
                                          quote(as_utf8(bone->mName.C_Str()))));
            }
            skin.push_back({tree.joint_of(node), matrix_of(bone->mOffsetMatrix)});
        }
        return skin;
    }

    [[nodiscard]] Clip clip_of(const aiAnimation& animation, const NodeTree& tree, std::size_t index) const {
        const double ticks_per_second = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1;
        Clip clip{.name =
                      animation.mName.length > 0 ? as_utf8(animation.mName.C_Str()) : fmt::format("clip_{}", index)};
        std::map<int, Clip> steps_by_node; // A track's joint is an index into the node's chain.
        for (const aiNodeAnim* keys : std::span(animation.mChannels, animation.mNumChannels)) {
            const int node = node_named(keys->mNodeName);
            if (node == no_joint) {
                continue;
            }
            const Chain& chain = chains_[node];
            const auto step = std::find_if(chain.begin(), chain.end(),
                                           [&](const aiNode* each) { return each->mName == keys->mNodeName; });
            // Keys under the node's own name hold its whole transform, even if it has helpers.
            if (keys->mNodeName == chain.back()->mName) {
                add_tracks(clip, tree.joint_of(node), *keys, ticks_per_second);
            } else if (step != chain.end()) {
                add_tracks(steps_by_node[node], static_cast<int>(step - chain.begin()), *keys, ticks_per_second);
            }
        }
        for (const auto& [node, steps] : steps_by_node) {
            add_folded_tracks(clip, tree.joint_of(node), chains_[node], steps);
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            add_morph_tracks(*channel, ticks_per_second, clip);
        }
        return clip;
    }

    const aiScene& scene_;
    std::vector<SceneNode> nodes_;
    std::vector<Chain> chains_;                            ///< For each of `nodes_`.
    std::vector<std::size_t> first_morphs_;                ///< For each of `nodes_`, and then the number of morphs.
    std::map<std::string, int, std::less<>> node_by_name_; ///< As the file spells it, in whatever encoding.
};

/// An STL file has only triangles, with flat face normals.
Model stl_model(const aiScene& scene, const std::filesystem::path& path, std::set<std::string>& lost) {
    Model model;
    TextureCache cache(model, path);
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        Part& part = model.parts.emplace_back(part_of(scene, *mesh, /*is_stl=*/true, cache));
        note_losses(scene, *mesh, /*is_stl=*/true, part, model, lost);
        part.mesh = ik::with_creased_normals(part.mesh);
        part.name = path.stem().string();
    }
    return model;
}

std::optional<double> fbx_setting(const aiScene& scene, const char* name) {
    std::int32_t whole = 0;
    float single = 0;
    double precise = 0;
    const aiMetadata* const settings = scene.mMetaData;
    return settings == nullptr            ? std::nullopt
           : settings->Get(name, whole)   ? std::optional<double>(whole)
           : settings->Get(name, single)  ? std::optional<double>(single)
           : settings->Get(name, precise) ? std::optional(precise)
                                          : std::nullopt;
}

void read_conventions(const aiScene& scene, bool is_fbx, Model& model) {
    constexpr double metres_per_centimetre = 0.01;
    const glm::dmat3 upright_from_file(matrix_of(scene.mRootNode->mTransformation));
    double unit = glm::length(upright_from_file[0]);
    Vec3 up = glm::round(glm::transpose(upright_from_file)[1] / unit);
    if (is_fbx) {
        unit = fbx_setting(scene, "UnitScaleFactor").value_or(1) * metres_per_centimetre;
        up = Vec3{0};
        up[static_cast<int>(std::clamp(fbx_setting(scene, "UpAxis").value_or(1), 0.0, 2.0))] =
            std::copysign(1.0, fbx_setting(scene, "UpAxisSign").value_or(1));
    }
    if (unit > 0 && std::isfinite(unit)) {
        model.metres_per_unit = unit;
        model.up = up;
    }
}

} // namespace

Model read_in_this_process(const std::filesystem::path& path, const LoadOptions& options) {
    std::vector<std::string> warnings;
    const AssimpScene scene = import_with_assimp(path, warnings);
    const std::string extension = lower_case(path.extension().string());
    try {
        std::set<std::string> lost;
        Model model =
            extension == ".stl" ? stl_model(*scene, path, lost) : SceneReader(*scene).read(path, options, lost);
        if (const std::optional<std::string> warning = left_out_warning(path, lost)) {
            model.warnings.push_back(*warning);
        }
        if (extension != ".stl") {
            read_conventions(*scene, extension == ".fbx", model);
        }
        std::erase_if(model.parts, [](const Part& part) { return part.mesh.indices.empty(); });
        model.warnings.insert(model.warnings.begin(), warnings.begin(), warnings.end());
        return model;
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: {}", path.string(), fault.what()));
    }
}

} // namespace marionette::formats
