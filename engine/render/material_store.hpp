#pragma once

#include "engine/render/frame_uniforms.hpp"
#include "engine/render/gpu_library.hpp"

#include <map>

namespace marionette::render {

/// The descriptor set and the numbers of each material that has been drawn.
class MaterialStore {
public:
    /// Makes a set in which all but the material and its maps is filled in.
    using MakeBindings = std::function<gpu::Bindings()>;

    struct Bound {
        std::shared_ptr<const MaterialAsset> asset;
        std::uint32_t features = 0;
        gpu::Bindings bindings;
    };

    MaterialStore(const gpu::Gpu& gpu, MakeBindings make_bindings)
        : gpu_(gpu), make_bindings_(std::move(make_bindings)) {}

    /// Call it after GpuLibrary::update. It allocates only for a material that is new.
    void update(const GpuLibrary& library, const DrawList& list);

    /// It must be in the last list.
    [[nodiscard]] const Bound& operator[](MaterialId id) const { return *bound_[id]; }

private:
    [[nodiscard]] Bound bind(const GpuLibrary& library, MaterialId id);
    [[nodiscard]] VkSampler sampler_for(const Sampler& sampler);

    const gpu::Gpu& gpu_;
    MakeBindings make_bindings_;
    std::map<Sampler, gpu::Owned<VkSampler>> samplers_;
    std::vector<gpu::Buffer> pages_; ///< Materials share buffers, as a driver may allow only 4096 allocations.
    std::vector<std::optional<Bound>> bound_;
};

} // namespace marionette::render
