// Debian has no ffmpeg for Windows. This opens its output as that does, and copies the raw frames into it.
#include "engine/platform/program.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) try {
    const std::string url = marionette::platform::start_program(argc, argv).back();
    constexpr std::string_view scheme = "file:";
    if (!url.starts_with(scheme)) {
        return 0;
    }
    std::ofstream film(std::filesystem::path(url.substr(scheme.size())), std::ios::binary);
    return (film << std::cin.rdbuf()) ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}
