#include "engine/platform/channels/shared_memory.hpp"

#include "engine/platform/channels/lent_handles.hpp"

#include <algorithm>

namespace marionette::platform {

struct SharedMemory::Memory {
    win32::Handle owner; ///< Null in the owner itself.
    win32::Handle section;
    win32::Handle mutex;
    std::unique_ptr<void, decltype(&UnmapViewOfFile)> view{nullptr, UnmapViewOfFile};

    bool map() {
        view.reset(MapViewOfFile(section.get(), FILE_MAP_WRITE, 0, 0, 0));
        return view != nullptr;
    }

    /// The section is only reserved, so pages are committed as they are needed. Null past its end.
    [[nodiscard]] std::byte* commit(std::size_t offset, std::size_t size) const {
        std::byte* const start = static_cast<std::byte*>(view.get()) + offset;
        return size == 0 || VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != nullptr ? start : nullptr;
    }
};

SharedMemory::SharedMemory() : memory_(std::make_unique<Memory>()) {}

SharedMemory::SharedMemory(std::size_t most_bytes) : SharedMemory() {
    memory_->mutex = win32::own(CreateMutexW(nullptr, FALSE, nullptr));
    memory_->section =
        win32::own(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE | SEC_RESERVE,
                                      static_cast<DWORD>(most_bytes >> 32U), static_cast<DWORD>(most_bytes), nullptr));
    if (!memory_->mutex || !memory_->section || !memory_->map()) {
        throw Failure(win32::error_text());
    }
}

std::unique_ptr<SharedMemory> SharedMemory::open(const std::string& address) {
    std::optional<win32::LentHandles> lent = win32::borrow(address, 2);
    if (!lent) {
        return nullptr;
    }
    std::unique_ptr<SharedMemory> shared(new SharedMemory);
    *shared->memory_ = {std::move(lent->lender), std::move(lent->handles[0]), std::move(lent->handles[1])};
    return shared->memory_->map() ? std::move(shared) : nullptr;
}

SharedMemory::~SharedMemory() = default;

std::string SharedMemory::address() const {
    return win32::lend({memory_->section.get(), memory_->mutex.get()});
}

void SharedMemory::lock() const {
    WaitForSingleObject(memory_->mutex.get(), INFINITE);
}

void SharedMemory::unlock() const {
    ReleaseMutex(memory_->mutex.get());
}

bool SharedMemory::read(std::size_t offset, std::span<std::byte> bytes) const {
    const std::byte* const start = memory_->commit(offset, bytes.size());
    if (start != nullptr) {
        std::copy_n(start, bytes.size(), bytes.begin());
    }
    return start != nullptr;
}

void SharedMemory::write(std::size_t offset, std::span<const std::byte> bytes) const {
    std::byte* const start = memory_->commit(offset, bytes.size());
    if (start == nullptr) {
        throw Failure(win32::error_text());
    }
    std::ranges::copy(bytes, start);
}

bool SharedMemory::is_owner_alive() const {
    return WaitForSingleObject(memory_->owner.get(), 0) == WAIT_TIMEOUT;
}

} // namespace marionette::platform
