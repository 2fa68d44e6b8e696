#pragma once

#include <marionette/mesh.hpp>

#include <span>

namespace marionette::inline draw {

struct MeshAsset {
    Mesh mesh;
    SkinWeights weights; ///< Empty for a mesh that does not bend.
};

using MeshId = std::uint32_t;
using TextureId = std::uint32_t;

/// Every mesh and texture that can be drawn. An id holds until it is removed, and may then be given out again.
class MeshLibrary {
public:
    MeshId add(MeshAsset asset);
    void remove(MeshId id);
    TextureId add_texture(Texture texture);
    void remove_texture(TextureId id);

    [[nodiscard]] const MeshAsset& operator[](MeshId id) const { return meshes_[id]; }
    /// By id. One that was removed is empty.
    [[nodiscard]] std::span<const MeshAsset> meshes() const { return meshes_; }
    [[nodiscard]] std::span<const Texture> textures() const { return textures_; }

    /// Changes whenever the contents do.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    std::vector<MeshAsset> meshes_;
    std::vector<Texture> textures_;
    std::vector<MeshId> free_meshes_;
    std::vector<TextureId> free_textures_;
    std::size_t revision_ = 0;
};

/// Meshes and textures that are in a library for as long as this lives. The library must outlive it.
class MeshLease {
public:
    explicit MeshLease(MeshLibrary& library) : library_(&library) {}
    MeshLease(MeshLease&&) = default;
    MeshLease& operator=(MeshLease&& other) noexcept;
    ~MeshLease();

    MeshId add(MeshAsset asset) { return meshes_.emplace_back(library_->add(std::move(asset))); }
    TextureId add_texture(Texture texture) { return textures_.emplace_back(library_->add_texture(std::move(texture))); }

private:
    MeshLibrary* library_;
    std::vector<MeshId> meshes_;
    std::vector<TextureId> textures_;
};

} // namespace marionette::inline draw
