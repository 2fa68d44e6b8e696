#include "engine/xr/validation_log.hpp"

#include "engine/gpu/validation.hpp"
#include "engine/platform/platform.hpp"
#include "engine/xr/openxr.hpp"

#include <algorithm>
#include <fstream>
#include <random>

namespace marionette::xr {

constexpr const char* file_name = "openxr.log";

ValidationLog::ValidationLog() {
    const auto layers = list_of(XrApiLayerProperties{XR_TYPE_API_LAYER_PROPERTIES}, "list the API layers",
                                xrEnumerateApiLayerProperties);
    const auto layer = std::ranges::find_if(
        layers, [](const auto& listed) { return std::string_view(listed.layerName) == validation_layer; });
    if (layer == layers.end()) {
        throw Failure(
            "MARIONETTE_VALIDATE needs OpenXR's validation layer; on Debian, install openxr-layer-corevalidation");
    }
    knows_local_floor_ = layer->specVersion >= XR_MAKE_VERSION(1, 1, 0); // Its manifest gives no patch number.
    do {
        folder_ = std::filesystem::temp_directory_path() / ("marionette-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(folder_));
    platform::set_environment_variable("XR_CORE_VALIDATION_EXPORT_TYPE", "text");
    platform::set_environment_variable("XR_CORE_VALIDATION_FILE_NAME", (folder_ / file_name).string());
}

bool ValidationLog::would_reject(std::string_view extension) const {
    // No layer knows the spaces that Monado's extension makes.
    return extension == XR_MNDX_XDEV_SPACE_EXTENSION_NAME ||
           (extension == XR_EXT_LOCAL_FLOOR_EXTENSION_NAME && !knows_local_floor_);
}

ValidationLog::~ValidationLog() {
    std::ifstream log(folder_ / file_name);
    for (std::string line; std::getline(log, line);) {
        if (line.find("VALID_ERROR") != std::string::npos || line.find("VALID_WARNING") != std::string::npos) {
            gpu::report_validation("OpenXR", line);
        }
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

} // namespace marionette::xr
