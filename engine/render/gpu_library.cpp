#include "engine/render/gpu_library.hpp"

#include "engine/timing/frame_meter.hpp"

#include <algorithm>

namespace marionette::render {
namespace {

constexpr std::size_t bytes_a_frame = std::size_t{4} << 20; // A third of a millisecond over PCIe 3.
constexpr std::size_t batches_a_frame = 8;
constexpr gpu::Use any_use{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};

template <typename Staged>
Staged wait_for(std::future<Staged>& staged) {
    const timing::InStage stage(timing::CpuStage::waiting);
    return staged.get();
}

} // namespace

GpuLibrary::GpuLibrary(const gpu::Gpu& gpu, const MeshLibrary& library)
    : gpu_(gpu), library_(library), commands_(gpu) {}

void GpuLibrary::update(VkCommandBuffer /*commands*/, const DrawList& list) {
    if (!spent_ && batches_.empty() && revision_ == library_.revision()) {
        return;
    }
    if (spent_) {
        commands_.wait();
        worker_.discard(std::move(*spent_));
        spent_.reset();
    }
    const bool first = !revision_;
    if (revision_ != library_.revision()) {
        LibraryContents contents = library_.contents();
        revision_ = contents.revision;
        follow_meshes(contents.meshes);
        follow_textures(contents.textures);
        follow_materials(std::move(contents.materials));
    }
    const std::size_t last_needed = first ? last_batch() : last_batch_drawn_by(list);
    if (first || last_needed > batches_recorded_ || next_batch_is_staged()) {
        upload(last_needed);
    }
    if (batches_.empty()) {
        library_.note_uploaded(*revision_);
    }
}

VkImageView GpuLibrary::view(std::optional<TextureId> texture) const {
    return (texture ? textures_[*texture].image : white_).view();
}

GpuLibrary::Spent& GpuLibrary::spent() {
    return spent_ ? *spent_ : spent_.emplace();
}

void GpuLibrary::follow_meshes(std::span<const std::shared_ptr<const SharedMesh>> assets) {
    meshes_.resize(assets.size());
    store_.ranges.resize(assets.size());
    for (MeshId id = 0; id < assets.size(); ++id) {
        if (PlacedMesh& placed = meshes_[id].placed; placed.asset && placed.asset != assets[id]) {
            allocator_.release(placed);
            spent().assets.push_back(std::move(placed.asset));
            meshes_[id] = {};
            store_.ranges[id] = {};
        }
    }
    std::vector<PlacedMesh> batch;
    std::size_t size = 0;
    for (MeshId id = 0; id < assets.size(); ++id) {
        if (assets[id] && !meshes_[id].placed.asset) {
            meshes_[id] = {allocator_.place(assets[id]), last_batch() + 1};
            store_.ranges[id] = meshes_[id].placed.range;
            batch.push_back(meshes_[id].placed);
            size += staged_size(*assets[id]);
        }
        if (size >= bytes_a_frame || (size > 0 && id + 1 == assets.size())) {
            batches_.push_back({worker_.submit(
                [&gpu = gpu_, meshes = std::exchange(batch, {})] { return stage_meshes(gpu, meshes); })});
            size = 0;
        }
    }
}

void GpuLibrary::follow_textures(std::span<const std::shared_ptr<const TextureAsset>> textures) {
    textures_.resize(textures.size());
    for (TextureId id = 0; id < textures.size(); ++id) {
        TextureSlot& slot = textures_[id];
        if (slot.source == textures[id]) {
            continue;
        }
        spent().images.push_back(std::move(slot.image));
        spent().assets.push_back(std::move(slot.source));
        slot = {textures[id]};
        if (slot.source) {
            batches_.push_back(
                {.image = worker_.submit([&gpu = gpu_, source = slot.source] { return stage_texture(gpu, *source); }),
                 .texture = id});
            slot.batch = last_batch();
        }
    }
}

void GpuLibrary::follow_materials(std::vector<std::shared_ptr<const MaterialAsset>> materials) {
    materials_ = std::move(materials);
    material_batches_.assign(materials_.size(), 0);
    for (MaterialId id = 0; id < materials_.size(); ++id) {
        if (const MaterialAsset* asset = materials_[id].get()) {
            std::size_t& last = material_batches_[id] = asset->base ? textures_[*asset->base].batch : 0;
            for_each_map(asset->material, [&](const std::optional<TextureMap>& map) {
                last = std::max(last, map ? textures_[map->texture].batch : 0);
            });
        }
    }
}

std::size_t GpuLibrary::last_batch_drawn_by(const DrawList& list) const {
    std::size_t last = 0;
    for (const DrawItem& item : list.items) {
        last = std::max({last, meshes_[item.mesh].batch, item.material ? material_batches_[*item.material] : 0});
    }
    return last;
}

bool GpuLibrary::next_batch_is_staged() const {
    return !batches_.empty() && (jobs::is_ready(batches_.front().meshes) || jobs::is_ready(batches_.front().image));
}

void GpuLibrary::upload(std::size_t last_needed) {
    VkCommandBuffer commands = commands_.begin();
    gpu::barrier(commands, any_use, any_use);
    allocator_.grow(gpu_, commands, store_, spent().buffers);
    if (white_ == VK_NULL_HANDLE) {
        white_ = record_texture(commands, stage_texture(gpu_, {}));
    }
    const std::size_t byte_limit = bytes_uploaded_ + bytes_a_frame;
    const std::size_t batch_limit = batches_recorded_ + batches_a_frame;
    while (batches_recorded_ < last_needed ||
           (bytes_uploaded_ < byte_limit && batches_recorded_ < batch_limit && next_batch_is_staged())) {
        record_next_batch(commands);
    }
    gpu::barrier(commands, gpu::use::copy_target, any_use);
    commands_.submit();
}

void GpuLibrary::record_next_batch(VkCommandBuffer commands) {
    Batch batch = std::move(batches_.front());
    batches_.pop_front();
    ++batches_recorded_;
    if (batch.meshes.valid()) {
        StagedMeshes staged = wait_for(batch.meshes);
        gpu::barrier(commands, gpu::use::copy_target, gpu::use::copy_target); // A place may be used again.
        record_upload(commands, staged, store_);
        bytes_uploaded_ += staged.staging.size();
        spent().buffers.push_back(std::move(staged.staging));
        return;
    }
    StagedImage staged = wait_for(batch.image);
    if (TextureSlot& slot = textures_[batch.texture]; slot.batch == batches_recorded_) { // It may have been removed.
        slot.image = record_texture(commands, std::move(staged));
    }
}

gpu::Image GpuLibrary::record_texture(VkCommandBuffer commands, StagedImage staged) {
    record_upload(commands, staged);
    bytes_uploaded_ += staged.staging.size();
    spent().buffers.push_back(std::move(staged.staging));
    return std::move(staged.image);
}

} // namespace marionette::render
