#pragma once

#include <string>

namespace marionette {

struct InfoOptions {
    std::string file;
};

/// Prints what a file holds, for a person to read.
void info_command(const InfoOptions& options);

} // namespace marionette
