// Only `new` is replaced, so Eigen's own calls of malloc go uncounted. malloc cannot be wrapped as on Linux: MinGW
// calls it to make the very thread-local variable that the count is kept by.
#include "engine/platform/program/allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace marionette::platform {
namespace {

void* counted(void* memory) {
    note_allocation();
    return memory != nullptr ? memory : throw std::bad_alloc();
}

} // namespace
} // namespace marionette::platform

void* operator new(std::size_t size) {
    return marionette::platform::counted(std::malloc(std::max<std::size_t>(size, 1)));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return marionette::platform::counted(
        _aligned_malloc(std::max<std::size_t>(size, 1), static_cast<std::size_t>(alignment)));
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    _aligned_free(memory);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
