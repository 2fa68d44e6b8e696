#include "engine/draw/mesh_library.hpp"

#include <utility>

namespace marionette::inline draw {

template <typename Asset>
std::uint32_t MeshLibrary::store(Asset asset, Slots<Asset>& slots) {
    auto shared = std::make_shared<const Asset>(std::move(asset));
    const std::lock_guard lock(mutex_);
    ++revision_;
    if (slots.free.empty()) {
        slots.assets.push_back(std::move(shared));
        return static_cast<std::uint32_t>(slots.assets.size() - 1);
    }
    const std::uint32_t id = slots.free.back();
    slots.free.pop_back();
    slots.assets[id] = std::move(shared);
    return id;
}

template <typename Asset>
void MeshLibrary::release(std::uint32_t id, Slots<Asset>& slots) {
    std::shared_ptr<const Asset> removed; // Freed after the lock, which a frame may be waiting for.
    const std::lock_guard lock(mutex_);
    ++revision_;
    removed.swap(slots.assets[id]);
    slots.free.push_back(id);
}

MeshId MeshLibrary::add(MeshAsset asset) {
    return share({std::make_shared<const Mesh>(std::move(asset.mesh)),
                  std::make_shared<const SkinWeights>(std::move(asset.weights))});
}

MeshId MeshLibrary::share(SharedMesh shared) {
    shared.bounds = bounds_by_joint(*shared.mesh, *shared.weights);
    return store(std::move(shared), meshes_);
}

void MeshLibrary::remove(MeshId id) {
    release(id, meshes_);
}

TextureId MeshLibrary::add_texture(Texture texture, Encoding encoding) {
    return store({std::move(texture), encoding}, textures_);
}

void MeshLibrary::remove_texture(TextureId id) {
    release(id, textures_);
}

MaterialId MeshLibrary::add_material(MaterialAsset material) {
    return store(std::move(material), materials_);
}

void MeshLibrary::remove_material(MaterialId id) {
    release(id, materials_);
}

const SharedMesh& MeshLibrary::operator[](MeshId id) const {
    const std::lock_guard lock(mutex_);
    return *meshes_.assets[id];
}

LibraryContents MeshLibrary::contents() const {
    const std::lock_guard lock(mutex_);
    return {meshes_.assets, textures_.assets, materials_.assets, revision_};
}

MeshLease& MeshLease::operator=(MeshLease&& other) noexcept {
    std::swap(library_, other.library_);
    meshes_.swap(other.meshes_);
    textures_.swap(other.textures_);
    materials_.swap(other.materials_);
    return *this;
}

MeshLease::~MeshLease() {
    for (const MeshId id : meshes_) {
        library_->remove(id);
    }
    for (const MaterialId id : materials_) {
        library_->remove_material(id);
    }
    for (const TextureId id : textures_) {
        library_->remove_texture(id);
    }
}

} // namespace marionette::inline draw
