// All that the rest of the simulator knows of the graphics APIs.
#pragma once

#include "engine/simulator/calls.hpp"
#include "engine/simulator/graphics/texels.hpp"

#include <memory>

namespace marionette::simulator {

struct Instance;

inline constexpr std::uint32_t cube_faces = 6;

/// The images of one swapchain.
class Images {
public:
    Images() = default;
    virtual ~Images() = default;
    Images(const Images&) = delete;
    Images& operator=(const Images&) = delete;

    /// As xrEnumerateSwapchainImages.
    virtual void enumerate(std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageBaseHeader* output) const = 0;
    [[nodiscard]] virtual bool hold_depth() const = 0;

    virtual void note_acquire() {}
    virtual void note_release(std::size_t /*image*/) {}

    /// That part of a colour image, once the program's drawing is done; for a cube, of each face in turn. The bytes are
    /// valid until the next read in this session. Only xrEndFrame may call it.
    [[nodiscard]] virtual Texels read(std::size_t image, std::uint32_t array_index, const XrRect2Di& area) = 0;
};

/// The program's device or context, which a session borrows.
class Graphics {
public:
    Graphics() = default;
    virtual ~Graphics() = default;
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;

    /// That swapchains can have, best first.
    [[nodiscard]] virtual std::vector<std::int64_t> formats() const = 0;

    /// In one of those formats. Throws for what the device cannot do. Only `readable` ones may be read.
    [[nodiscard]] virtual std::unique_ptr<Images> make_images(const XrSwapchainCreateInfo& info, std::size_t count,
                                                              bool readable) = 0;

    /// The images that are left are about to go with their session.
    virtual void note_session_end() {}
};

/// For Images::enumerate: `Element` is the API's own struct, of that type, and `field` its member for the image.
template <typename Element, typename Image>
void write_images(const std::vector<Image>& images, Image Element::*field, XrStructureType type, std::uint32_t capacity,
                  std::uint32_t* count, XrSwapchainImageBaseHeader* output) {
    auto image = images.begin();
    for (Element& element : output_array(images.size(), capacity, count, reinterpret_cast<Element*>(output))) {
        require(element.type == type);
        element.*field = *image++;
    }
}

/// For Graphics::make_images: ends the call with what was asked for, in words.
[[noreturn]] void refuse_images(const XrSwapchainCreateInfo& info);

// Each is null unless the chain has a binding of its kind, whose extension is enabled. It throws if that is wrong.
[[nodiscard]] std::unique_ptr<Graphics> bind_vulkan(const Instance& instance, const void* chain);
[[nodiscard]] std::unique_ptr<Graphics> bind_opengl(const Instance& instance, const void* chain);

/// The next OpenXR instance may supply a different Vulkan loader.
void forget_vulkan_loader();

} // namespace marionette::simulator
