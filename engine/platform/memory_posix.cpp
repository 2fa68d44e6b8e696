#include "engine/platform/memory.hpp"

#include <cstdlib> // Defines __GLIBC__.
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace marionette::platform {

void release_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace marionette::platform
