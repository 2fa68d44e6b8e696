#pragma once

#include "engine/draw/lighting.hpp"
#include "engine/gpu/memory.hpp"
#include "engine/render/frame_uniforms.hpp"

namespace marionette::render {

/// A Lighting's images on the GPU.
class EnvironmentMaps {
public:
    explicit EnvironmentMaps(const gpu::Gpu& gpu);

    /// Fills in the frame's light. If `lighting` is another object than last time, this uploads it and waits.
    void use(const Lighting& lighting, FrameUniforms& frame);

    void add_to(const gpu::Bindings& bindings) const;

private:
    void upload(const Lighting& lighting) const;

    const gpu::Gpu& gpu_;
    gpu::Image reflections_;
    gpu::Image specular_albedos_;
    gpu::Owned<VkSampler> sampler_;
    const Lighting* uploaded_ = nullptr;
};

} // namespace marionette::render
