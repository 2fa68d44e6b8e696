#include "engine/draw/mesh_library.hpp"

#include <utility>

namespace marionette::inline draw {
namespace {

template <typename Asset>
std::uint32_t store(Asset asset, std::vector<Asset>& assets, std::vector<std::uint32_t>& free) {
    if (free.empty()) {
        assets.push_back(std::move(asset));
        return static_cast<std::uint32_t>(assets.size() - 1);
    }
    const std::uint32_t id = free.back();
    free.pop_back();
    assets[id] = std::move(asset);
    return id;
}

} // namespace

MeshId MeshLibrary::add(MeshAsset asset) {
    return share({std::make_shared<const Mesh>(std::move(asset.mesh)),
                  std::make_shared<const SkinWeights>(std::move(asset.weights))});
}

MeshId MeshLibrary::share(SharedMesh shared) {
    ++revision_;
    return store(std::move(shared), meshes_, free_meshes_);
}

void MeshLibrary::remove(MeshId id) {
    ++revision_;
    meshes_[id] = {};
    free_meshes_.push_back(id);
}

TextureId MeshLibrary::add_texture(Texture texture) {
    ++revision_;
    return store(std::move(texture), textures_, free_textures_);
}

void MeshLibrary::remove_texture(TextureId id) {
    ++revision_;
    textures_[id] = {};
    free_textures_.push_back(id);
}

MeshLease& MeshLease::operator=(MeshLease&& other) noexcept {
    std::swap(library_, other.library_);
    meshes_.swap(other.meshes_);
    textures_.swap(other.textures_);
    return *this;
}

MeshLease::~MeshLease() {
    for (const MeshId id : meshes_) {
        library_->remove(id);
    }
    for (const TextureId id : textures_) {
        library_->remove_texture(id);
    }
}

} // namespace marionette::inline draw
