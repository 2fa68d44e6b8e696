#include "engine/platform/channels/shared_memory.hpp"

#include <marionette/result.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>

namespace marionette::platform {
namespace {

// The bytes of the file that are locked: one during each access, and one for as long as the owner lives.
constexpr off_t access_byte = 0;
constexpr off_t owner_byte = 1;

struct flock lock_of(off_t byte, short type) {
    struct flock lock = {};
    lock.l_type = type;
    lock.l_start = byte;
    lock.l_len = 1;
    return lock;
}

void set_lock(int file, off_t byte, short type) {
    struct flock lock = lock_of(byte, type);
    while (fcntl(file, F_SETLKW, &lock) != 0 && errno == EINTR) {
    }
}

} // namespace

struct SharedMemory::Memory {
    int file = -1;
    bool is_owned = false;
};

SharedMemory::SharedMemory() : memory_(std::make_unique<Memory>()) {}

SharedMemory::SharedMemory(std::size_t /*most_bytes*/)
    : memory_(std::make_unique<Memory>(Memory{memfd_create("marionette-frames", 0), true})) {
    if (memory_->file < 0) {
        throw Failure(std::strerror(errno));
    }
    set_lock(memory_->file, owner_byte, F_WRLCK);
}

std::unique_ptr<SharedMemory> SharedMemory::open(const std::string& address) {
    std::unique_ptr<SharedMemory> shared(new SharedMemory);
    std::from_chars(address.data(), address.data() + address.size(), shared->memory_->file);
    return shared->memory_->file >= 0 ? std::move(shared) : nullptr;
}

SharedMemory::~SharedMemory() {
    if (memory_->is_owned) {
        close(memory_->file);
    }
}

std::string SharedMemory::address() const {
    return std::to_string(memory_->file);
}

void SharedMemory::lock() const {
    set_lock(memory_->file, access_byte, F_WRLCK);
}

void SharedMemory::unlock() const {
    set_lock(memory_->file, access_byte, F_UNLCK);
}

bool SharedMemory::read(std::size_t offset, std::span<std::byte> bytes) const {
    return pread(memory_->file, bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

void SharedMemory::write(std::size_t offset, std::span<const std::byte> bytes) const {
    if (pwrite(memory_->file, bytes.data(), bytes.size(), static_cast<off_t>(offset)) != std::ssize(bytes)) {
        throw Failure(std::strerror(errno));
    }
}

bool SharedMemory::is_owner_alive() const {
    struct flock held = lock_of(owner_byte, F_WRLCK);
    return fcntl(memory_->file, F_GETLK, &held) == 0 && held.l_type != F_UNLCK;
}

} // namespace marionette::platform
