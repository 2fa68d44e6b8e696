#pragma once

#include "app/host/run_options.hpp"

namespace marionette::cli {

/// Reads the files that the flags name, and the user's own profile. Throws a Failure or a WrongCall.
[[nodiscard]] sandbox::SandboxOptions sandbox_options(const host::RunOptions& options);

} // namespace marionette::cli
