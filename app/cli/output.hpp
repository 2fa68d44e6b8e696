#pragma once

#include "engine/core/output_file.hpp"

namespace marionette {

/// Writes to standard output at once, for a program that waits on each answer. Throws a Failure if it cannot.
inline void print_result(std::string_view text) {
    OutputFile("-").write(text);
}

} // namespace marionette
