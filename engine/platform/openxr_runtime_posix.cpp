#include "engine/platform/openxr_runtime.hpp"

namespace marionette::platform {

std::optional<std::filesystem::path> imposed_openxr_runtime() {
    return std::nullopt;
}

} // namespace marionette::platform
