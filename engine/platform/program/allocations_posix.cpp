// The linker's --wrap sends our own calls of malloc here, Eigen's among
// them, and `new` is replaced so that the standard library's go the same way.
#include "engine/platform/program/allocations.hpp"

#include <cstdlib>
#include <new>

namespace marionette::platform {

void* real_malloc(std::size_t size) asm("__real_malloc");
void* real_calloc(std::size_t count, std::size_t size) asm("__real_calloc");
void* real_realloc(void* memory, std::size_t size) asm("__real_realloc");
void* counted_malloc(std::size_t size) asm("__wrap_malloc");
void* counted_calloc(std::size_t count, std::size_t size) asm("__wrap_calloc");
void* counted_realloc(void* memory, std::size_t size) asm("__wrap_realloc");

void* counted_malloc(std::size_t size) {
    note_allocation();
    return real_malloc(size);
}

void* counted_calloc(std::size_t count, std::size_t size) {
    note_allocation();
    return real_calloc(count, size);
}

void* counted_realloc(void* memory, std::size_t size) {
    note_allocation();
    return real_realloc(memory, size);
}

} // namespace marionette::platform

void* operator new(std::size_t size) {
    void* const memory = marionette::platform::counted_malloc(size > 0 ? size : 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    marionette::platform::note_allocation();
    const auto step = static_cast<std::size_t>(alignment);
    void* const memory = std::aligned_alloc(step, (size / step + 1) * step);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
