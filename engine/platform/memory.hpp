#pragma once

namespace marionette::platform {

/// Gives freed memory back to the system. The allocator otherwise keeps it for the thread that freed it, even one that
/// has exited, and no other can use it.
void release_freed_memory();

} // namespace marionette::platform
