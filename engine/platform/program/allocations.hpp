#pragma once

namespace marionette::platform {

/// A program that is built with allocations_posix.cpp or allocations_windows.cpp defines this. It is called for each
/// allocation, on the thread that makes it, and must make none itself.
void note_allocation() noexcept;

} // namespace marionette::platform
