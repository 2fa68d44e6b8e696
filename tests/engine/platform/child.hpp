#pragma once

#include "engine/platform/child_process.hpp"
#include "engine/platform/platform.hpp"

#include <fstream>
#include <random>

namespace marionette::platform {

/// Starts child.cpp's program, which is beside ours.
inline std::unique_ptr<ChildProcess> start_child(std::vector<std::string> words,
                                                 const ChildProcess::Options& options = {}) {
    words.insert(words.begin(), program_path().replace_filename("test_child").string());
    return ChildProcess::start(words, options).or_throw();
}

inline std::string bytes_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Its name has a space, and letters that no one Windows code page has all of.
struct ScratchFolder {
    ScratchFolder() { std::filesystem::create_directory(path); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    [[nodiscard]] std::ptrdiff_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(path), {});
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("Zoë 人形 " + std::to_string(std::random_device()()));
};

} // namespace marionette::platform
