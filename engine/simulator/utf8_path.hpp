#pragma once

#include <filesystem>
#include <string>

namespace marionette::simulator {

/// Variables and requests are UTF-8. With Microsoft's standard library, a path made straight from a string would be
/// read in the code page of whichever program has loaded the simulator.
[[nodiscard]] inline std::filesystem::path utf8_path(const std::string& name) {
    return std::u8string(name.begin(), name.end());
}

} // namespace marionette::simulator
