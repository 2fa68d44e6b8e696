// glGetError is never called: it would take the program's own errors from it.

#include "engine/simulator/graphics/opengl_textures.hpp"

#include <fmt/format.h>

#include <functional>

namespace marionette::simulator {
namespace {

/// Versions are as libepoxy counts them: 43 is 4.3.
bool has_feature(int desktop_version, int es_version, const char* extension) {
    return epoxy_gl_version() >= (epoxy_is_desktop_gl() ? desktop_version : es_version) ||
           epoxy_has_gl_extension(extension);
}

GLuint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value);
}

/// Changes the context's state, and changes it back when it goes.
class BorrowedState {
public:
    BorrowedState() = default;
    ~BorrowedState() {
        std::for_each(undo_.rbegin(), undo_.rend(), [](const std::function<void()>& step) { step(); });
    }
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;

    void bind(PFNGLBINDBUFFERPROC& binder, GLenum target, GLenum binding, GLuint object) {
        undo_.emplace_back([&binder, target, before = integer(binding)] { binder(target, before); });
        binder(target, object);
    }

    void enable(GLenum capability, bool enabled) {
        const auto set = [capability](bool on) { on ? glEnable(capability) : glDisable(capability); };
        undo_.emplace_back([set, before = glIsEnabled(capability) != GL_FALSE] { set(before); });
        set(enabled);
    }

    void store_pixels(GLenum name, GLint value) {
        undo_.emplace_back([name, before = static_cast<GLint>(integer(name))] { glPixelStorei(name, before); });
        glPixelStorei(name, value);
    }

    /// Framebuffers are not shared between contexts, and are cheap, so none is kept.
    GLuint bind_new_framebuffer(GLenum target, GLenum binding) {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        undo_.emplace_back([framebuffer] { glDeleteFramebuffers(1, &framebuffer); });
        bind(glBindFramebuffer, target, binding, framebuffer);
        return framebuffer;
    }

    GLuint bind_new_renderbuffer() {
        GLuint renderbuffer = 0;
        glGenRenderbuffers(1, &renderbuffer);
        undo_.emplace_back([renderbuffer] { glDeleteRenderbuffers(1, &renderbuffer); });
        bind(glBindRenderbuffer, GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, renderbuffer);
        return renderbuffer;
    }

private:
    std::vector<std::function<void()>> undo_;
};

struct Target {
    GLenum name;
    GLenum binding;
};

Target target_of(const XrSwapchainCreateInfo& info) {
    const bool is_array = info.arraySize > 1;
    if (info.faceCount > 1) {
        return is_array ? Target{GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY}
                        : Target{GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP};
    }
    if (info.sampleCount > 1) {
        return is_array ? Target{GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY}
                        : Target{GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE};
    }
    return is_array ? Target{GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY}
                    : Target{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D};
}

bool is_possible(const XrSwapchainCreateInfo& info) {
    const bool is_cube = info.faceCount > 1;
    return std::max(info.width, info.height) <= integer(is_cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE) &&
           info.arraySize <= integer(GL_MAX_ARRAY_TEXTURE_LAYERS) / info.faceCount &&
           (!is_cube || info.arraySize == 1 || has_feature(40, 32, "GL_ARB_texture_cube_map_array")) &&
           (info.sampleCount == 1 || (has_feature(43, 32, "GL_ARB_texture_storage_multisample") &&
                                      info.sampleCount <= std::min(integer(GL_MAX_COLOR_TEXTURE_SAMPLES),
                                                                   integer(GL_MAX_DEPTH_TEXTURE_SAMPLES))));
}

void allocate(GLenum target, const XrSwapchainCreateInfo& info) {
    const auto format = static_cast<GLenum>(info.format);
    const auto size = [](std::uint32_t value) { return static_cast<GLsizei>(value); };
    const GLsizei width = size(info.width);
    const GLsizei height = size(info.height);
    const GLsizei layers = size(info.arraySize * info.faceCount);
    if (info.sampleCount > 1 && info.arraySize > 1) {
        glTexStorage3DMultisample(target, size(info.sampleCount), format, width, height, layers, GL_TRUE);
    } else if (info.sampleCount > 1) {
        glTexStorage2DMultisample(target, size(info.sampleCount), format, width, height, GL_TRUE);
    } else if (info.arraySize > 1) {
        glTexStorage3D(target, size(info.mipCount), format, width, height, layers);
    } else {
        glTexStorage2D(target, size(info.mipCount), format, width, height);
    }
}

void attach_for_reading(GLuint texture, const XrSwapchainCreateInfo& info, std::uint32_t array_index,
                        std::uint32_t face) {
    if (info.arraySize > 1) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0,
                                  static_cast<GLint>(array_index * info.faceCount + face));
    } else {
        const GLenum target = info.faceCount > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target_of(info).name;
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, texture, 0);
    }
}

/// Averages the samples of what is attached for reading, in linear light, and attaches the result in its place.
void resolve(const XrSwapchainCreateInfo& info, BorrowedState& state) {
    const auto width = static_cast<GLsizei>(info.width);
    const auto height = static_cast<GLsizei>(info.height);
    const GLuint resolved = state.bind_new_renderbuffer();
    glRenderbufferStorage(GL_RENDERBUFFER, static_cast<GLenum>(info.format), width, height);
    const GLuint framebuffer = state.bind_new_framebuffer(GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, resolved);
    state.enable(GL_SCISSOR_TEST, false);
    state.enable(GL_RASTERIZER_DISCARD, false);
    if (epoxy_is_desktop_gl()) {
        state.enable(GL_FRAMEBUFFER_SRGB, true);
    }
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

/// So that glReadPixels gives packed rows of the texels as they are stored.
void read_plainly(BorrowedState& state) {
    state.bind(glBindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, 0);
    state.store_pixels(GL_PACK_ALIGNMENT, 4);
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        state.store_pixels(name, 0);
    }
    if (epoxy_is_desktop_gl()) {
        state.store_pixels(GL_PACK_SWAP_BYTES, 0);
        state.enable(GL_FRAMEBUFFER_SRGB, false);
    }
}

} // namespace

std::vector<OpenGlFormat> opengl_formats() {
    const bool is_desktop = epoxy_is_desktop_gl();
    if (const int version = epoxy_gl_version(); version < 30 || !has_feature(42, 30, "GL_ARB_texture_storage")) {
        refuse(XR_ERROR_GRAPHICS_DEVICE_INVALID, fmt::format("OpenGL{} {}.{}; it takes 3.0 with texture storage",
                                                             is_desktop ? "" : " ES", version / 10, version % 10));
    }
    std::vector<OpenGlFormat> formats{{GL_SRGB8_ALPHA8, TexelFormat::srgb_rgba8, GL_UNSIGNED_BYTE}};
    // These are ahead of 8 linear bits, which show bands in the dark.
    if (is_desktop) {
        formats.push_back({GL_RGBA16, TexelFormat::rgba16, GL_UNSIGNED_SHORT});
    }
    if (has_feature(30, 32, "GL_EXT_color_buffer_float")) {
        for (const GLenum floats : {GL_RGBA16F, GL_R11F_G11F_B10F, GL_RGBA32F}) {
            formats.push_back({floats, TexelFormat::rgba32_float, GL_FLOAT});
        }
    }
    formats.push_back({GL_RGB10_A2, TexelFormat::rgb10_a2, GL_UNSIGNED_INT_2_10_10_10_REV});
    formats.push_back({GL_RGBA8, TexelFormat::rgba8, GL_UNSIGNED_BYTE});
    for (const GLenum depth : {GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT24,
                               GL_DEPTH_COMPONENT16}) {
        formats.push_back({depth});
    }
    return formats;
}

GLuint make_texture(const XrSwapchainCreateInfo& info) {
    if (!is_possible(info)) {
        refuse_images(info);
    }
    const Target target = target_of(info);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    BorrowedState state;
    state.bind(glBindTexture, target.name, target.binding, texture);
    allocate(target.name, info);
    GLint is_allocated = GL_FALSE;
    glGetTexParameteriv(target.name, GL_TEXTURE_IMMUTABLE_FORMAT, &is_allocated);
    if (is_allocated == GL_FALSE) {
        glDeleteTextures(1, &texture);
        throw CallError{XR_ERROR_OUT_OF_MEMORY};
    }
    return texture;
}

Texels read_texture(GLuint texture, const XrSwapchainCreateInfo& info, const OpenGlFormat& format,
                    std::uint32_t array_index, const XrRect2Di& area, std::vector<std::uint8_t>& bytes) {
    const Extent size{area.extent.width, area.extent.height};
    const TexelFormat texels = checked(format.texels, XR_ERROR_LAYER_INVALID);
    const std::size_t face_bytes = texel_size(texels) * static_cast<std::size_t>(size.width * size.height);
    bytes.resize(face_bytes * info.faceCount);
    for (std::uint32_t face = 0; face < info.faceCount; ++face) {
        BorrowedState state;
        state.bind_new_framebuffer(GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING);
        attach_for_reading(texture, info, array_index, face);
        if (info.sampleCount > 1) {
            resolve(info, state);
        }
        read_plainly(state);
        glReadPixels(area.offset.x, area.offset.y, size.width, size.height, GL_RGBA, format.type,
                     &bytes[face * face_bytes]);
    }
    return {size, texels, bytes, info.faceCount == 1}; // A cube's faces lie the same way up in every API.
}

} // namespace marionette::simulator
