#pragma once

#include "app/cli/model_file.hpp"

namespace marionette::cli {

struct ConvertOptions {
    ModelFile file;
    std::string output;
    std::string clip; ///< The one to keep; empty for all.
};

/// Writes a file in the format of the output's extension, and warns of what that cannot hold.
void convert_command(const ConvertOptions& options);

} // namespace marionette::cli
