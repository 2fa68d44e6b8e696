#pragma once

#include "engine/platform/output_file.hpp"

namespace marionette::cli {

/// Writes to standard output at once, for a program that waits on each answer. Throws a Failure if it cannot.
inline void print_result(std::string_view text) {
    platform::OutputFile("-").write(text);
}

} // namespace marionette::cli
