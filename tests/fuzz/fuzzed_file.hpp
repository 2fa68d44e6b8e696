#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>

/// What libFuzzer calls with each input.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size); // NOLINT(*-identifier-naming)

namespace marionette {

/// Saves the input in the working folder, which scripts/fuzz makes for the run.
inline std::filesystem::path fuzzed_file(const std::string& extension, const std::uint8_t* data, std::size_t size) {
    std::filesystem::path path = "input" + extension;
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));
    return path;
}

} // namespace marionette
