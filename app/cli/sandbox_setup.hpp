#pragma once

#include "app/host/run_options.hpp"

namespace marionette {

/// Reads the files that the flags name, and the user's own profile. Throws a Failure or a WrongCall.
[[nodiscard]] SandboxOptions sandbox_options(const RunOptions& options);

} // namespace marionette
