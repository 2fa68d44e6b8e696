#pragma once

#include <string>

namespace marionette::cli {

struct BodyOptions {
    std::string take;
    std::string profile; ///< Empty for none.
};

/// Prints the shoulders, elbows and wrists for each line of a take.
void body_command(const BodyOptions& options);

} // namespace marionette::cli
