#pragma once

#include "app/cli/model_file.hpp"

namespace marionette::cli {

struct InfoOptions {
    ModelFile file;
};

/// Prints what a file holds, for a person to read.
void info_command(const InfoOptions& options);

} // namespace marionette::cli
