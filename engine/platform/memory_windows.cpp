#include "engine/platform/memory.hpp"

#include <malloc.h>

namespace marionette::platform {

void release_freed_memory() {
    _heapmin();
}

} // namespace marionette::platform
