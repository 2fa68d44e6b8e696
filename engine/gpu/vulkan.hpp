#pragma once

#include "engine/draw/camera.hpp"

#include <volk.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace marionette::gpu {

/// If `result` is an error, throws a Failure that says "cannot `action`".
void check(VkResult result, const char* action);

/// A move-only owner of one Vulkan device object.
template <typename Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) {
            destroy_(device_, handle_, nullptr);
        }
    }

    operator Handle() const { return handle_; }
    [[nodiscard]] const Handle* address() const { return &handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

template <typename Handle, typename Info>
[[nodiscard]] Owned<Handle>
make_owned(VkDevice device, VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
           typename Owned<Handle>::Destroy destroy, const Info& info, const char* action) {
    Handle handle = VK_NULL_HANDLE;
    check(create(device, &info, nullptr, &handle), action);
    return {device, handle, destroy};
}

/// Calls `list(arguments..., &count, items)` twice: for the count, then for the items.
template <typename Item, typename List, typename... Arguments>
[[nodiscard]] std::vector<Item> list_vulkan(const char* action, List list, const Arguments&... arguments) {
    std::uint32_t count = 0;
    check(list(arguments..., &count, nullptr), action);
    std::vector<Item> items(count);
    check(list(arguments..., &count, items.data()), action);
    items.resize(count);
    return items;
}

template <typename Container>
[[nodiscard]] std::uint32_t count_of(const Container& items) {
    return static_cast<std::uint32_t>(items.size());
}

[[nodiscard]] inline VkExtent2D to_vulkan(Extent size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

[[nodiscard]] inline VkRect2D to_vulkan(const Rect& area) {
    const glm::ivec2 corner = area.corner;
    const glm::uvec2 size = area.size;
    return {{corner.x, corner.y}, {size.x, size.y}};
}

[[nodiscard]] inline VkExtent3D to_vulkan_3d(Extent size) {
    return {to_vulkan(size).width, to_vulkan(size).height, 1};
}

} // namespace marionette::gpu
