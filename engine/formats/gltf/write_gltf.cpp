#include "engine/formats/export.hpp"

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/read_back.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <sstream>

namespace marionette::formats {
namespace {

constexpr double curve_samples_per_second = 120;

template <typename Item>
int push(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// Joint N is node N.
class GltfWriter {
public:
    GltfWriter(const Model& model, Export& out) : model_(model), out_(out) {
        gltf_.asset.version = "2.0";
        gltf_.asset.generator = "Marionette";
        gltf_.buffers.emplace_back();
        gltf_.scenes.emplace_back();
        gltf_.defaultScene = 0;
    }

    tinygltf::Model build() && {
        add_joints();
        add_skins();
        for (const Texture& texture : model_.textures) {
            const std::string png = encode_png(texture);
            tinygltf::Image image;
            image.mimeType = "image/png";
            image.bufferView = add_view(png);
            gltf_.textures.emplace_back().source = push(gltf_.images, std::move(image));
        }
        for (const Part& part : model_.parts) {
            add_part(part);
        }
        for (const Clip& clip : model_.clips) {
            add_clip(clip);
        }
        return std::move(gltf_);
    }

private:
    template <typename Items>
    int add_view(const Items& items, int target = 0) {
        std::vector<unsigned char>& data = gltf_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = items.size() * sizeof items[0];
        view.target = target;
        const auto* const bytes = reinterpret_cast<const unsigned char*>(items.data());
        data.insert(data.end(), bytes, bytes + view.byteLength);
        data.resize((data.size() + 3) / 4 * 4);
        return push(gltf_.bufferViews, std::move(view));
    }

    template <typename Items>
    int add_accessor(const Items& items, int type, int target = 0, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        tinygltf::Accessor accessor;
        accessor.bufferView = add_view(items, target);
        accessor.type = type;
        accessor.componentType = component;
        accessor.count = items.size() * sizeof items[0] / tinygltf::GetComponentSizeInBytes(component) /
                         tinygltf::GetNumComponentsInType(type);
        return push(gltf_.accessors, std::move(accessor));
    }

    void add_node(tinygltf::Node node, int parent) {
        const int index = push(gltf_.nodes, std::move(node));
        (parent == no_joint ? gltf_.scenes[0].nodes : gltf_.nodes[parent].children).push_back(index);
    }

    void add_joints() {
        for (const Joint& joint : model_.skeleton.joints()) {
            const Transform local = local_transform(joint, joint.rest);
            tinygltf::Node node;
            node.name = valid_utf8(joint.name);
            node.translation = {local.position.x, local.position.y, local.position.z};
            node.rotation = {local.orientation.x, local.orientation.y, local.orientation.z, local.orientation.w};
            node.scale = {local.scale.x, local.scale.y, local.scale.z};
            node.extras = extras_of(joint);
            add_node(std::move(node), joint.parent);
        }
    }

    void add_skin(const Skin& skin) {
        tinygltf::Skin made;
        std::vector<glm::mat4> matrices;
        for (const Binding& binding : skin) {
            made.joints.push_back(binding.joint);
            matrices.emplace_back(binding.joint_from_bind);
            // glTF wants an exact last row, and finite numbers even for a joint that is scaled to nothing.
            glm::mat4& matrix = matrices.back();
            matrix = std::isfinite(glm::determinant(matrix)) ? glm::mat4(glm::mat4x3(matrix)) : glm::mat4(1);
        }
        made.inverseBindMatrices = add_accessor(matrices, TINYGLTF_TYPE_MAT4);
        gltf_.skins.push_back(std::move(made));
    }

    /// Other programs treat only a skin's joints as bones, so a skeleton with no mesh gets a skin too.
    void add_skins() {
        for (const Skin& skin : model_.skins) {
            add_skin(skin);
        }
        if (model_.skins.empty() && model_.skeleton.size() > 0) {
            Skin all;
            for (const glm::dmat4& world : world_matrices(model_.skeleton, rest_pose(model_.skeleton))) {
                all.push_back({static_cast<int>(all.size()), glm::inverse(world)});
            }
            add_skin(all);
        }
    }

    /// In sets of four, the heaviest first: many programs read only the first set.
    void add_weights(const SkinWeights& weights, tinygltf::Primitive& primitive) {
        const std::size_t vertices = weights.starts.size() - 1;
        std::vector<std::vector<std::uint16_t>> joints;
        std::vector<std::vector<float>> shares;
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            std::vector<Influence> own(weights.influences.begin() + weights.starts[vertex],
                                       weights.influences.begin() + weights.starts[vertex + 1]);
            std::ranges::stable_sort(own, std::greater(), &Influence::weight);
            for (std::size_t slot = 0; slot < own.size(); ++slot) {
                if (own[slot].joint > std::numeric_limits<std::uint16_t>::max()) {
                    throw Failure("a glTF skin holds at most 65,536 joints");
                }
                if (slot / 4 == joints.size()) {
                    joints.emplace_back(4 * vertices);
                    shares.emplace_back(4 * vertices);
                }
                joints[slot / 4][4 * vertex + slot % 4] = static_cast<std::uint16_t>(own[slot].joint);
                shares[slot / 4][4 * vertex + slot % 4] = own[slot].weight;
            }
        }
        for (std::size_t set = 0; set < joints.size(); ++set) {
            primitive.attributes[fmt::format("JOINTS_{}", set)] = add_accessor(
                joints[set], TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
            primitive.attributes[fmt::format("WEIGHTS_{}", set)] =
                add_accessor(shares[set], TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
    }

    void add_part(const Part& part) {
        const Mesh& mesh = part.mesh;
        if (mesh.indices.empty()) {
            return;
        }
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] =
            add_accessor(mesh.positions, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
        glm::vec3 low = mesh.positions[0];
        glm::vec3 high = low;
        for (const glm::vec3& position : mesh.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        gltf_.accessors.back().minValues = {low.x, low.y, low.z};
        gltf_.accessors.back().maxValues = {high.x, high.y, high.z};
        primitive.attributes["NORMAL"] = add_accessor(mesh.normals, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
        if (!mesh.uvs.empty()) {
            primitive.attributes["TEXCOORD_0"] =
                add_accessor(mesh.uvs, TINYGLTF_TYPE_VEC2, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
        primitive.indices = add_accessor(mesh.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
                                         TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        tinygltf::Material material;
        material.emissiveFactor = {0, 0, 0};
        material.pbrMetallicRoughness.baseColorFactor = {part.colour.x, part.colour.y, part.colour.z, 1};
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.pbrMetallicRoughness.baseColorTexture.index = part.texture ? static_cast<int>(*part.texture) : -1;
        primitive.material = push(gltf_.materials, std::move(material));
        tinygltf::Node node;
        node.name = valid_utf8(part.name);
        node.mesh = static_cast<int>(gltf_.meshes.size());
        if (part.skin) {
            add_weights(part.weights, primitive);
            node.skin = static_cast<int>(*part.skin);
        }
        gltf_.meshes.emplace_back().name = node.name;
        gltf_.meshes.back().primitives.push_back(std::move(primitive));
        add_node(std::move(node), part.skin ? no_joint : part.joint);
    }

    /// Tracks often have the same times, which are then written once.
    int add_times(const std::vector<double>& times, double delay) {
        std::vector<float> seconds;
        for (const double time : times) {
            const auto rounded = static_cast<float>(time + delay);
            seconds.push_back(seconds.empty() || rounded > seconds.back()
                                  ? rounded
                                  : std::nextafter(seconds.back(), std::numeric_limits<float>::max()));
        }
        const auto [entry, is_new] = accessor_of_times_.try_emplace(seconds);
        if (is_new) {
            entry->second = add_accessor(seconds, TINYGLTF_TYPE_SCALAR);
            gltf_.accessors.back().minValues = {seconds.front()};
            gltf_.accessors.back().maxValues = {seconds.back()};
        }
        return entry->second;
    }

    [[nodiscard]] Clip as_tracks(const Clip& clip) const {
        const Skeleton& skeleton = model_.skeleton;
        const double length = clip.end - clip.start;
        const bool has_frames = clip.frames.rows() > 0;
        const double steps = has_frames       ? static_cast<double>(clip.frames.rows() - 1)
                             : is_keyed(clip) ? std::round(length * sampling_rate(clip, skeleton, out_))
                                              : std::ceil(length * curve_samples_per_second);
        if (!clip.curves.empty()) {
            out_.losses.push_back(fmt::format("the curves of {} become {} keys a second, with no extrapolation",
                                              clip.name, curve_samples_per_second));
        }
        Clip tracks = record_clip(skeleton, frame_times(clip.start, length / std::max(steps, 1.0), steps + 1, skeleton),
                                  [&](double time, Pose& pose) { sample(clip, skeleton, time, pose); });
        if (tracks.tracks.empty()) { // An animation needs a channel, even if nothing moves.
            const glm::vec3 at = rest_pose(skeleton)[0].position;
            tracks.tracks.push_back({.times = {clip.end}, .values = {at.x, at.y, at.z}});
        }
        return tracks;
    }

    void add_clip(const Clip& source) {
        if (model_.skeleton.size() == 0) {
            return;
        }
        const bool is_plain = source.frames.rows() == 0 && source.curves.empty() && !source.tracks.empty();
        const Clip recorded = is_plain ? Clip{} : as_tracks(source);
        const double delay = std::max(-source.start, 0.0);
        if (delay > 0) {
            out_.losses.push_back(fmt::format("{} is delayed by {:g} s, to start at 0", source.name, delay));
        }
        tinygltf::Animation animation;
        animation.name = valid_utf8(source.name);
        for (const Track& track : (is_plain ? source : recorded).tracks) {
            tinygltf::AnimationSampler sampler;
            sampler.interpolation = gltf_interpolations[static_cast<std::size_t>(track.interpolation)];
            sampler.input = add_times(track.times, delay);
            sampler.output = add_accessor(track.values, track.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
            tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
            channel.sampler = push(animation.samplers, std::move(sampler));
            channel.target_node = track.joint;
            channel.target_path = gltf_paths[static_cast<std::size_t>(track.property)];
        }
        gltf_.animations.push_back(std::move(animation));
    }

    const Model& model_;
    Export& out_;
    tinygltf::Model gltf_;
    std::map<std::vector<float>, int> accessor_of_times_;
};

} // namespace

Export write_gltf(const Model& model, bool binary) {
    if (model.skeleton.size() == 0 && model.parts.empty()) {
        throw Failure("there are no joints or meshes to write");
    }
    Export out;
    const tinygltf::Model gltf = GltfWriter(model, out).build();
    if (gltf.nodes.size() > max_joints) {
        refuse_unreadable(fmt::format("its joints and meshes need more nodes than the limit of {}", max_joints));
    }
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr); // The images are in the buffer already.
    std::ostringstream stream;
    if (!writer.WriteGltfSceneToStream(&gltf, stream, /*prettyPrint=*/!binary, binary)) {
        throw Failure("tinygltf cannot write this model");
    }
    out.bytes = std::move(stream).str();
    check_written_size(out.bytes.size(), max_binary_file_size);
    out.note_lost_conventions(model);
    return out;
}

} // namespace marionette::formats
