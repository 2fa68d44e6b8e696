#pragma once

namespace marionette::platform {

/// Gives freed memory back to the system. The allocator otherwise keeps it for this thread, and no other can use it.
void release_freed_memory();

} // namespace marionette::platform
