#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string_view>

namespace marionette {

/// A file that holds exactly these bytes for as long as this lives.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view bytes)
        : path_(std::filesystem::temp_directory_path() / ("marionette-" + std::to_string(std::random_device()()))) {
        std::ofstream(path_, std::ios::binary) << bytes;
    }
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace marionette
