#include "engine/platform/platform.hpp"

#include <dlfcn.h>

namespace marionette::platform {

void* find_in_shared_library(const char* library, const char* function) {
    void* const handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    return handle == nullptr ? nullptr : dlsym(handle, function);
}

} // namespace marionette::platform
