#pragma once

namespace marionette::platform {

/// A function in a shared library, which is loaded on first use and stays. Null if either is missing.
[[nodiscard]] void* find_in_shared_library(const char* library, const char* function);

} // namespace marionette::platform
