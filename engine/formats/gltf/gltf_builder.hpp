// What the parts of the glTF writer share. Joint N is node N.
#pragma once

#include "engine/formats/export.hpp"
#include "engine/formats/gltf/gltf_file.hpp"

namespace marionette::formats {

template <typename Item>
int push(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// A node that shows some parts, and the morph of each of its mesh's targets.
struct MeshNode {
    int node = 0;
    FirstPerson first_person = FirstPerson::automatic;
    std::vector<std::size_t> morphs; ///< Ascending.
};

/// A glTF file in the making, with one buffer and one scene.
struct GltfBuilder {
    tinygltf::Model gltf;
    std::vector<MeshNode> mesh_nodes;
    std::map<std::size_t, int>
        expression_nodes; ///< For a clip with no meshes: by morph, the node whose X is its weight.

    template <typename Items>
    int add_view(const Items& items, int target = 0) {
        std::vector<unsigned char>& data = gltf.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = items.size() * sizeof items[0];
        view.target = target;
        const auto* const bytes = reinterpret_cast<const unsigned char*>(items.data());
        data.insert(data.end(), bytes, bytes + view.byteLength);
        data.resize((data.size() + 3) / 4 * 4);
        return push(gltf.bufferViews, std::move(view));
    }

    template <typename Items>
    int add_accessor(const Items& items, int type, int target = 0, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        tinygltf::Accessor accessor;
        accessor.bufferView = add_view(items, target);
        accessor.type = type;
        accessor.componentType = component;
        accessor.count = items.size() * sizeof items[0] / tinygltf::GetComponentSizeInBytes(component) /
                         tinygltf::GetNumComponentsInType(type);
        return push(gltf.accessors, std::move(accessor));
    }

    int add_node(tinygltf::Node node, int parent) {
        const int index = push(gltf.nodes, std::move(node));
        (parent == no_joint ? gltf.scenes[0].nodes : gltf.nodes[parent].children).push_back(index);
        return index;
    }

    /// Also lists it as used.
    void add_extension(tinygltf::ExtensionMap& owner, const std::string& name, tinygltf::Value::Object fields) {
        owner[name] = tinygltf::Value(std::move(fields));
        if (std::ranges::find(gltf.extensionsUsed, name) == gltf.extensionsUsed.end()) {
            gltf.extensionsUsed.push_back(name);
        }
    }
};

/// Adds the model's textures and materials. Gives the index of each part's material.
[[nodiscard]] std::vector<int> add_materials(const Model& model, GltfBuilder& builder);

/// Adds the parts, with their materials and their nodes.
void add_meshes(const Model& model, GltfBuilder& builder);

/// Adds the humanoid table and Model::vrm, after the meshes.
void add_vrm(const Model& model, GltfBuilder& builder, Export& out);

/// Adds the clips, last.
void add_clips(const Model& model, GltfBuilder& builder, Export& out);

} // namespace marionette::formats
