// XR_KHR_opengl_enable. Swapchains are textures in the program's own context, which may be OpenGL ES's.

#include "engine/simulator/graphics/opengl_setup.hpp"

#include "engine/simulator/graphics/opengl_context.hpp"
#include "engine/simulator/graphics/opengl_textures.hpp"

#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

class OpenGlGraphics final : public Graphics {
public:
    explicit OpenGlGraphics(std::unique_ptr<OpenGlContext> its_context) : context(std::move(its_context)) {
        use(XR_ERROR_GRAPHICS_DEVICE_INVALID, [&] {
            is_es = !epoxy_is_desktop_gl();
            formats_ = opengl_formats();
        });
    }

    void use(XrResult otherwise, const std::function<void()>& work) const {
        if (!context->use(work)) {
            refuse(otherwise, "an OpenGL context that cannot be made current on this thread");
        }
    }

    [[nodiscard]] std::vector<std::int64_t> formats() const override {
        std::vector<std::int64_t> names(formats_.size());
        std::ranges::transform(formats_, names.begin(), &OpenGlFormat::internal);
        return names;
    }

    [[nodiscard]] std::unique_ptr<Images> make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                      bool readable) override;

    void note_session_end() override { is_ending = true; }

    std::unique_ptr<OpenGlContext> context;
    bool is_es = false;
    bool is_ending = false;
    std::vector<std::uint8_t> bytes_read;

private:
    std::vector<OpenGlFormat> formats_;
};

class OpenGlImages final : public Images {
public:
    OpenGlImages(OpenGlGraphics& graphics, const XrSwapchainCreateInfo& info, const OpenGlFormat& format)
        : graphics_(graphics), info_(info), format_(format) {}

    ~OpenGlImages() override {
        // A program that is shutting down may have closed its display, and making its context current would then
        // crash. Textures that are not deleted here go with the context.
        if (!graphics_.is_ending || graphics_.context->is_current()) {
            static_cast<void>(graphics_.context->use(
                [this] { glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data()); }));
        }
    }

    void add_textures(std::size_t count) {
        graphics_.use(XR_ERROR_RUNTIME_FAILURE, [&] {
            while (textures_.size() < count) {
                textures_.push_back(make_texture(info_));
            }
            glFlush(); // For any context that shares them.
        });
    }

    void enumerate(std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageBaseHeader* output) const override {
        // The two APIs' structs differ only in their type.
        const XrStructureType type =
            graphics_.is_es ? XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_ES_KHR : XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR;
        write_images(textures_, &XrSwapchainImageOpenGLKHR::image, type, capacity, count, output);
    }

    [[nodiscard]] bool hold_depth() const override { return !format_.texels; }

    [[nodiscard]] Texels read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) override {
        Texels texels;
        graphics_.use(XR_ERROR_RUNTIME_FAILURE, [&] {
            texels = read_texture(textures_.at(image), info_, format_, array_index, area, graphics_.bytes_read);
        });
        return texels;
    }

private:
    OpenGlGraphics& graphics_;
    XrSwapchainCreateInfo info_;
    OpenGlFormat format_;
    std::vector<GLuint> textures_;
};

std::unique_ptr<Images> OpenGlGraphics::make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                    bool /*readable*/) {
    auto images =
        std::make_unique<OpenGlImages>(*this, info, *std::ranges::find(formats_, info.format, &OpenGlFormat::internal));
    images->add_textures(count);
    return images;
}

XrResult get_requirements(XrInstance handle, XrSystemId system, XrGraphicsRequirementsOpenGLKHR* output) {
    return write_opengl_requirements(handle, system, checked(output, XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR),
                                     XR_MAKE_VERSION(4, 6, 0));
}

} // namespace

std::unique_ptr<Graphics> bind_opengl(const Instance& instance, const void* chain) {
    std::unique_ptr<OpenGlContext> context = find_opengl_context(instance, chain);
    if (!context) {
        return nullptr;
    }
    require(instance.requirements_read.contains(GraphicsApi::opengl), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    return std::make_unique<OpenGlGraphics>(std::move(context));
}

Commands opengl_setup_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrGetOpenGLGraphicsRequirementsKHR, get_requirements, opengl_extension)};
}

} // namespace marionette::simulator
