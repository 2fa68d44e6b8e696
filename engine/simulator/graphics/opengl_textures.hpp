// Making and reading textures in the program's own context. That must be current, and its state is left as it was.
#pragma once

#include "engine/simulator/graphics/graphics.hpp"

#include <epoxy/gl.h>

namespace marionette::simulator {

struct OpenGlFormat {
    GLenum internal;
    std::optional<TexelFormat> texels; ///< As it is read back. Nothing for depth.
    GLenum type = GL_NONE;             ///< That glReadPixels gives those in.
};

/// Those that the context can draw to, best first. Throws if it is too old to make swapchains at all.
[[nodiscard]] std::vector<OpenGlFormat> opengl_formats();

/// Throws for what the context cannot do.
[[nodiscard]] GLuint make_texture(const XrSwapchainCreateInfo& info);

/// As Images::read, into `bytes`.
[[nodiscard]] Texels read_texture(GLuint texture, const XrSwapchainCreateInfo& info, const OpenGlFormat& format,
                                  std::uint32_t array_index, const XrRect2Di& area, std::vector<std::uint8_t>& bytes);

} // namespace marionette::simulator
