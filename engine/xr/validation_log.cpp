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
    if (std::none_of(layers.begin(), layers.end(),
                     [](const auto& layer) { return std::string_view(layer.layerName) == validation_layer; })) {
        throw Failure("MARIONETTE_VALIDATE needs OpenXR's validation layer; install openxr-layer-corevalidation");
    }
    do {
        folder_ = std::filesystem::temp_directory_path() / ("marionette-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(folder_));
    platform::set_environment_variable("XR_CORE_VALIDATION_EXPORT_TYPE", "text");
    platform::set_environment_variable("XR_CORE_VALIDATION_FILE_NAME", (folder_ / file_name).string());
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
