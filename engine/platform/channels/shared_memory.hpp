#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace marionette::platform {

/// Bytes that this process shares with its descendants. They have no name, and outlast a descendant however it ends.
class SharedMemory {
public:
    /// For the owner. Only what is written takes memory. Throws a Failure with the cause alone.
    explicit SharedMemory(std::size_t most_bytes);
    /// For a descendant. Null if the address is certainly wrong; only what is read there can show that it is right.
    static std::unique_ptr<SharedMemory> open(const std::string& address);
    ~SharedMemory();
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;

    [[nodiscard]] std::string address() const;

    /// Keeps the other process out. The system unlocks it if this one dies.
    void lock() const;
    void unlock() const;

    /// False if it fails, as it may where nothing was written.
    [[nodiscard]] bool read(std::size_t offset, std::span<std::byte> bytes) const;
    /// Throws a Failure with the cause alone.
    void write(std::size_t offset, std::span<const std::byte> bytes) const;

    /// For a descendant to ask.
    [[nodiscard]] bool is_owner_alive() const;

private:
    struct Memory;
    SharedMemory();

    std::unique_ptr<Memory> memory_;
};

} // namespace marionette::platform
