#include "engine/simulator/protocol/frame_channel.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <thread>

namespace marionette::protocol {
namespace {

constexpr std::uint64_t signature = 0x4D6172696F6E0002;

// The bytes of the file that are locked: one during each access, and one for as long as the parent lives.
constexpr off_t access_byte = 0;
constexpr off_t parent_byte = 1;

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

/// Keeps the other process out of the file. The system lets go of the lock if this one dies.
class Access {
public:
    explicit Access(int file) : file_(file) {
        set_lock(file_, access_byte, F_WRLCK);
        if (pread(file_, &header, sizeof header, 0) != sizeof header) {
            header = {};
        }
    }
    ~Access() { set_lock(file_, access_byte, F_UNLCK); }
    Access(const Access&) = delete;
    Access& operator=(const Access&) = delete;

    void write(const void* bytes, std::size_t size, off_t offset) const {
        if (pwrite(file_, bytes, size, offset) != static_cast<ssize_t>(size)) {
            throw Failure(fmt::format("cannot pass a frame on from the simulator: {}", std::strerror(errno)));
        }
    }
    void save_header() const { write(&header, sizeof header, 0); }

    Header header;

private:
    int file_;
};

} // namespace

FrameChannel::FrameChannel(Pictures wanted) : file_(memfd_create("marionette-frames", 0)), owned_(true) {
    if (file_ < 0) {
        throw Failure(fmt::format("cannot open a channel from the simulator: {}", std::strerror(errno)));
    }
    set_lock(file_, parent_byte, F_WRLCK);
    Access access(file_);
    access.header = {.signature = signature, .wanted = wanted};
    access.save_header();
}

Result<std::unique_ptr<FrameChannel>> FrameChannel::open(const std::string& address) {
    std::unique_ptr<FrameChannel> channel(new FrameChannel);
    std::from_chars(address.data(), address.data() + address.size(), channel->file_);
    if (Access(channel->file_).header.signature != signature) {
        return Error{fmt::format("{} is '{}', which is no frame channel; {}", simulator_variable::frames, address,
                                 closed_descriptors_hint)};
    }
    return channel;
}

FrameChannel::~FrameChannel() {
    if (owned_) {
        close(file_);
    }
}

bool FrameChannel::wants_pictures() const {
    return Access(file_).header.wanted != Pictures::none;
}

void FrameChannel::set_progress(Progress progress) const {
    Access access(file_);
    access.header.progress = progress;
    access.save_header();
}

Progress FrameChannel::progress() const {
    return Access(file_).header.progress;
}

void FrameChannel::note_refusal() const {
    Access access(file_);
    access.header.has_refusal = true;
    access.save_header();
}

bool FrameChannel::has_refusal() const {
    return Access(file_).header.has_refusal;
}

bool FrameChannel::parent_is_behind() const {
    const Header header = Access(file_).header;
    struct flock alive = lock_of(parent_byte, F_WRLCK);
    return header.wanted == Pictures::every && header.acknowledged != header.number &&
           fcntl(file_, F_GETLK, &alive) == 0 && alive.l_type != F_UNLCK;
}

void FrameChannel::acknowledge(const ShownFrame& frame) const {
    Access access(file_);
    access.header.acknowledged = frame.number;
    access.save_header();
}

void FrameChannel::write(const ShownFrame& frame) const {
    while (parent_is_behind()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    Access access(file_);
    access.write(frame.pixels.data(), frame.pixels.size(), sizeof(Header));
    ++access.header.number;
    access.header.seconds = frame.seconds;
    access.header.eye_size = frame.eye_size;
    access.header.eyes = frame.eyes;
    access.save_header();
}

bool FrameChannel::read(ShownFrame& frame) const {
    const Access access(file_);
    if (access.header.number == frame.number) {
        return false;
    }
    frame.number = access.header.number;
    frame.seconds = access.header.seconds;
    frame.eye_size = access.header.eye_size;
    frame.eyes = access.header.eyes;
    frame.pixels.resize(2 * byte_count(frame.eye_size));
    return pread(file_, frame.pixels.data(), frame.pixels.size(), sizeof(Header)) ==
           static_cast<ssize_t>(frame.pixels.size());
}

} // namespace marionette::protocol
