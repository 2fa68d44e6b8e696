#pragma once

#include "engine/draw/mesh_bounds.hpp"

#include <marionette/material.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace marionette::inline draw {

struct MeshAsset {
    Mesh mesh;
    SkinWeights weights; ///< Empty for an unskinned mesh.
};

/// A mesh that its owner keeps too, and never changes. Neither pointer is null.
struct SharedMesh {
    std::shared_ptr<const Mesh> mesh = std::make_shared<const Mesh>();
    std::shared_ptr<const SkinWeights> weights = std::make_shared<const SkinWeights>();
    std::vector<Bounds> bounds; ///< The library fills them in.
};

using MeshId = std::uint32_t;
using TextureId = std::uint32_t;
using MaterialId = std::uint32_t;

enum class Encoding : std::uint8_t { srgb, linear };

struct TextureAsset {
    Texture texture;
    Encoding encoding = Encoding::srgb;
};

/// Each map's `texture` is a TextureId here. Its textures must outlast it in the library.
struct MaterialAsset {
    Material material;
    std::optional<TextureId> base;
    /// For files whose winding cannot be trusted: the side that is seen is lit, whichever way the normals point.
    bool faces_viewer = false;

    bool operator==(const MaterialAsset&) const = default;
};

/// What a MeshLibrary held at one moment, by id. One that was removed is null.
struct LibraryContents {
    std::vector<std::shared_ptr<const SharedMesh>> meshes;
    std::vector<std::shared_ptr<const TextureAsset>> textures;
    std::vector<std::shared_ptr<const MaterialAsset>> materials;
    std::size_t revision = 0;
};

/// Every mesh, texture and material that can be drawn. An id is valid until it is removed, and may then be reused. Any
/// thread may use it, so that a scene can be loaded while another is drawn.
class MeshLibrary {
public:
    MeshId add(MeshAsset asset);
    MeshId share(SharedMesh shared);
    void remove(MeshId id);
    TextureId add_texture(Texture texture, Encoding encoding = Encoding::srgb);
    void remove_texture(TextureId id);
    MaterialId add_material(MaterialAsset material);
    void remove_material(MaterialId id);

    /// Good until it is removed.
    [[nodiscard]] const SharedMesh& operator[](MeshId id) const;
    [[nodiscard]] LibraryContents contents() const;

    /// Grows whenever the contents change.
    [[nodiscard]] std::size_t revision() const { return revision_; }

    /// Whoever draws says here which revision has reached the GPU, so that a new scene can wait until it has.
    void note_uploaded(std::size_t revision) const { uploaded_ = revision; }
    [[nodiscard]] bool is_uploaded(std::size_t revision) const { return uploaded_ >= revision; }

private:
    template <typename Asset>
    struct Slots {
        std::vector<std::shared_ptr<const Asset>> assets;
        std::vector<std::uint32_t> free;
    };

    template <typename Asset>
    std::uint32_t store(Asset asset, Slots<Asset>& slots);
    template <typename Asset>
    void release(std::uint32_t id, Slots<Asset>& slots);

    mutable std::mutex mutex_;
    Slots<SharedMesh> meshes_;
    Slots<TextureAsset> textures_;
    Slots<MaterialAsset> materials_;
    std::atomic<std::size_t> revision_ = 0;
    mutable std::atomic<std::size_t> uploaded_ = 0;
};

/// Adds assets to a library, and removes them on destruction. The library must outlive it.
class MeshLease {
public:
    explicit MeshLease(MeshLibrary& library) : library_(&library) {}
    MeshLease(MeshLease&&) = default;
    MeshLease& operator=(MeshLease&& other) noexcept;
    ~MeshLease();

    MeshId add(MeshAsset asset) { return meshes_.emplace_back(library_->add(std::move(asset))); }
    MeshId share(SharedMesh shared) { return meshes_.emplace_back(library_->share(std::move(shared))); }
    TextureId add_texture(Texture texture, Encoding encoding = Encoding::srgb) {
        return textures_.emplace_back(library_->add_texture(std::move(texture), encoding));
    }
    MaterialId add_material(MaterialAsset asset) {
        return materials_.emplace_back(library_->add_material(std::move(asset)));
    }

private:
    MeshLibrary* library_;
    std::vector<MeshId> meshes_;
    std::vector<TextureId> textures_;
    std::vector<MaterialId> materials_;
};

} // namespace marionette::inline draw
