#pragma once

#include "engine/simulator/calls.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"

namespace marionette::simulator {

/// An instance of OpenXR 1.1 counts as having an extension of this name, as it does in the Khronos registry.
inline constexpr std::string_view version_1_1 = "XR_VERSION_1_1";

// OpenXR names these only beside the headers of their platforms.
inline constexpr std::string_view vulkan_extension = "XR_KHR_vulkan_enable";
inline constexpr std::string_view vulkan2_extension = "XR_KHR_vulkan_enable2";
inline constexpr std::string_view opengl_extension = "XR_KHR_opengl_enable";

/// Extensions, of which an instance must have one. Empty for what needs none.
using Needs = std::vector<std::string_view>;

inline const Needs local_floor_needs{XR_EXT_LOCAL_FLOOR_EXTENSION_NAME, version_1_1};

/// The end of a refusal, for something that is there but not enabled.
[[nodiscard]] std::string unmet(const Needs& needs);

struct Extension {
    std::string_view name;
    std::uint32_t version;
};

/// The loader adds XR_EXT_debug_utils, which it implements itself.
[[nodiscard]] std::vector<Extension> offered_extensions();

} // namespace marionette::simulator
