#pragma once

#include <filesystem>
#include <string>

namespace marionette {

/// Opens two files in place of a driver's pipes, and gives the value of MARIONETTE_SIM_DRIVER for them. They stay open,
/// as a driver's pipes do.
[[nodiscard]] std::string open_as_driver(const std::filesystem::path& requests, const std::filesystem::path& answers);

} // namespace marionette
