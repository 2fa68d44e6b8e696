#pragma once

#include <string>

namespace marionette::cli {

struct EditOptions {
    std::string file; ///< Empty to start at the welcome screen.
};

void edit_command(const EditOptions& options);

} // namespace marionette::cli
