#pragma once

#include <marionette/mesh.hpp>

#include <memory>
#include <span>

namespace marionette::inline draw {

struct MeshAsset {
    Mesh mesh;
    SkinWeights weights; ///< Empty for an unskinned mesh.
};

/// A mesh that its owner keeps too, and never changes. Neither pointer is null.
struct SharedMesh {
    std::shared_ptr<const Mesh> mesh = std::make_shared<const Mesh>();
    std::shared_ptr<const SkinWeights> weights = std::make_shared<const SkinWeights>();
};

using MeshId = std::uint32_t;
using TextureId = std::uint32_t;

/// Every mesh and texture that can be drawn. An id is valid until it is removed, and may then be reused.
class MeshLibrary {
public:
    MeshId add(MeshAsset asset);
    MeshId share(SharedMesh shared);
    void remove(MeshId id);
    TextureId add_texture(Texture texture);
    void remove_texture(TextureId id);

    [[nodiscard]] const SharedMesh& operator[](MeshId id) const { return meshes_[id]; }
    /// By id. One that was removed is empty.
    [[nodiscard]] std::span<const SharedMesh> meshes() const { return meshes_; }
    [[nodiscard]] std::span<const Texture> textures() const { return textures_; }

    /// Changes whenever the contents do.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    std::vector<SharedMesh> meshes_;
    std::vector<Texture> textures_;
    std::vector<MeshId> free_meshes_;
    std::vector<TextureId> free_textures_;
    std::size_t revision_ = 0;
};

/// Adds meshes and textures to a library, and removes them on destruction. The library must outlive it.
class MeshLease {
public:
    explicit MeshLease(MeshLibrary& library) : library_(&library) {}
    MeshLease(MeshLease&&) = default;
    MeshLease& operator=(MeshLease&& other) noexcept;
    ~MeshLease();

    MeshId add(MeshAsset asset) { return meshes_.emplace_back(library_->add(std::move(asset))); }
    MeshId share(SharedMesh shared) { return meshes_.emplace_back(library_->share(std::move(shared))); }
    TextureId add_texture(Texture texture) { return textures_.emplace_back(library_->add_texture(std::move(texture))); }

private:
    MeshLibrary* library_;
    std::vector<MeshId> meshes_;
    std::vector<TextureId> textures_;
};

} // namespace marionette::inline draw
