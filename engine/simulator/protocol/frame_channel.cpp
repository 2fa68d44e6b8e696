#include "engine/simulator/protocol/frame_channel.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

#include <mutex>
#include <thread>

namespace marionette::protocol {
namespace {

constexpr std::uint64_t signature = 0x4D6172696F6E0002;

/// The pixels follow it.
struct Header {
    std::uint64_t signature = 0;
    Pictures wanted = Pictures::none;
    Progress progress = Progress::not_connected;
    bool has_refusal = false;
    std::uint64_t number = 0;
    std::uint64_t acknowledged = 0;
    double seconds = 0;
    Extent eye_size;
    std::array<Camera, 2> eyes;
};

constexpr std::size_t most_bytes = sizeof(Header) + std::size_t{2} * 4 * max_eye_size * max_eye_size;

/// Keeps the other process out of the memory.
class Access {
public:
    explicit Access(const platform::SharedMemory& memory) : memory_(memory), lock_(memory) {
        if (!memory_.read(0, std::as_writable_bytes(std::span(&header, 1)))) {
            header = {};
        }
    }

    void write(std::size_t offset, std::span<const std::byte> bytes) const try {
        memory_.write(offset, bytes);
    } catch (const Failure& cause) {
        throw Failure(fmt::format("cannot pass a frame on from the simulator: {}", cause.what()));
    }
    void save_header() const { write(0, std::as_bytes(std::span(&header, 1))); }

    Header header;

private:
    const platform::SharedMemory& memory_;
    std::lock_guard<const platform::SharedMemory> lock_;
};

std::unique_ptr<platform::SharedMemory> make_memory() try {
    return std::make_unique<platform::SharedMemory>(most_bytes);
} catch (const Failure& cause) {
    throw Failure(fmt::format("cannot open a channel from the simulator: {}", cause.what()));
}

} // namespace

FrameChannel::FrameChannel(Pictures wanted) : memory_(make_memory()) {
    Access access(*memory_);
    access.header = {.signature = signature, .wanted = wanted};
    access.save_header();
}

Result<std::unique_ptr<FrameChannel>> FrameChannel::open(const std::string& address) {
    std::unique_ptr<platform::SharedMemory> memory = platform::SharedMemory::open(address);
    if (!memory || Access(*memory).header.signature != signature) {
        return lost_channel(simulator_variable::frames, address, "no frame channel");
    }
    return std::unique_ptr<FrameChannel>(new FrameChannel(std::move(memory)));
}

bool FrameChannel::wants_pictures() const {
    return Access(*memory_).header.wanted != Pictures::none;
}

void FrameChannel::set_progress(Progress progress) const {
    Access access(*memory_);
    access.header.progress = progress;
    access.save_header();
}

Progress FrameChannel::progress() const {
    return Access(*memory_).header.progress;
}

void FrameChannel::note_refusal() const {
    Access access(*memory_);
    access.header.has_refusal = true;
    access.save_header();
}

bool FrameChannel::has_refusal() const {
    return Access(*memory_).header.has_refusal;
}

bool FrameChannel::parent_is_behind() const {
    const Header header = Access(*memory_).header;
    return header.wanted == Pictures::every && header.acknowledged != header.number && memory_->is_owner_alive();
}

void FrameChannel::acknowledge(const ShownFrame& frame) const {
    Access access(*memory_);
    access.header.acknowledged = frame.number;
    access.save_header();
}

void FrameChannel::write(const ShownFrame& frame) const {
    while (parent_is_behind()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    Access access(*memory_);
    access.write(sizeof(Header), std::as_bytes(std::span(frame.pixels)));
    ++access.header.number;
    access.header.seconds = frame.seconds;
    access.header.eye_size = frame.eye_size;
    access.header.eyes = frame.eyes;
    access.save_header();
}

bool FrameChannel::read(ShownFrame& frame) const {
    const Access access(*memory_);
    if (access.header.number == frame.number) {
        return false;
    }
    frame.number = access.header.number;
    frame.seconds = access.header.seconds;
    frame.eye_size = access.header.eye_size;
    frame.eyes = access.header.eyes;
    frame.pixels.resize(2 * byte_count(frame.eye_size));
    return memory_->read(sizeof(Header), std::as_writable_bytes(std::span(frame.pixels)));
}

} // namespace marionette::protocol
