#include "engine/formats/gltf/gltf_builder.hpp"

#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/read_back.hpp"

#include <fmt/format.h>

#include <sstream>

namespace marionette::formats {
namespace {

void add_joints(const Model& model, GltfBuilder& builder) {
    for (const Joint& joint : model.skeleton.joints()) {
        const Transform local = local_transform(joint, joint.rest);
        tinygltf::Node node;
        node.name = valid_utf8(joint.name);
        node.translation = {local.position.x, local.position.y, local.position.z};
        node.rotation = {local.orientation.x, local.orientation.y, local.orientation.z, local.orientation.w};
        node.scale = {local.scale.x, local.scale.y, local.scale.z};
        node.extras = extras_of(joint);
        builder.add_node(std::move(node), joint.parent);
    }
}

void add_skin(const Skin& skin, GltfBuilder& builder) {
    tinygltf::Skin made;
    std::vector<glm::mat4> matrices;
    for (const Binding& binding : skin) {
        made.joints.push_back(binding.joint);
        matrices.emplace_back(binding.joint_from_bind);
        // glTF wants an exact last row, and finite numbers even for a joint that is scaled to nothing.
        glm::mat4& matrix = matrices.back();
        matrix = std::isfinite(glm::determinant(matrix)) ? glm::mat4(glm::mat4x3(matrix)) : glm::mat4(1);
    }
    made.inverseBindMatrices = builder.add_accessor(matrices, TINYGLTF_TYPE_MAT4);
    builder.gltf.skins.push_back(std::move(made));
}

/// Other programs treat only a skin's joints as bones, so a skeleton with no mesh gets a skin too.
void add_skins(const Model& model, GltfBuilder& builder) {
    for (const Skin& skin : model.skins) {
        add_skin(skin, builder);
    }
    if (model.skins.empty() && model.skeleton.size() > 0) {
        Skin all;
        for (const glm::dmat4& world : world_matrices(model.skeleton, rest_pose(model.skeleton))) {
            all.push_back({static_cast<int>(all.size()), glm::inverse(world)});
        }
        add_skin(all, builder);
    }
}

tinygltf::Model gltf_of(const Model& model, Export& out) {
    GltfBuilder builder;
    builder.gltf.asset.version = "2.0";
    builder.gltf.asset.generator = "Marionette";
    builder.gltf.buffers.emplace_back();
    builder.gltf.scenes.emplace_back();
    builder.gltf.defaultScene = 0;
    add_joints(model, builder);
    add_skins(model, builder);
    add_meshes(model, builder);
    add_vrm(model, builder, out);
    add_clips(model, builder, out);
    return std::move(builder.gltf);
}

} // namespace

Export write_gltf(const Model& model, bool binary) {
    if (model.skeleton.size() == 0 && model.parts.empty()) {
        throw Failure("there are no joints or meshes to write");
    }
    Export out;
    const tinygltf::Model gltf = gltf_of(model, out);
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
