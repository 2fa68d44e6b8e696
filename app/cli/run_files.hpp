#pragma once

// Checks of the files that `run` and `simulate` are given.

#include "app/cli/commands.hpp"

#include <marionette/result.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace marionette::cli {

using GivenFiles = std::initializer_list<std::optional<std::string>>;

inline void refuse_to_overwrite(GivenFiles inputs, GivenFiles outputs) {
    for (const auto& output : outputs) {
        for (const auto& input : inputs) {
            std::error_code missing;
            if (output && input && std::filesystem::equivalent(*output, *input, missing)) {
                throw WrongCall(*output + " is read by this run, and would be overwritten; write to another file");
            }
        }
    }
}

/// The simulator opens it by name.
inline void require_take_file(const std::filesystem::path& path) {
    std::error_code missing;
    if (path == "-" || std::filesystem::is_other(path, missing)) {
        throw Failure(path.string() + ": a take must be a file, not a pipe");
    }
}

} // namespace marionette::cli
