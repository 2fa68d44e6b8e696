#pragma once

#include <filesystem>
#include <optional>

namespace marionette::platform {

/// Nothing if the OpenXR loader heeds XR_RUNTIME_JSON in this process and its children. In an elevated process on
/// Windows it does not, and this gives the manifest of the runtime that it will load, or an empty path for none.
[[nodiscard]] std::optional<std::filesystem::path> imposed_openxr_runtime();

} // namespace marionette::platform
