#include "engine/simulator/protocol/frame_channel.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>

namespace marionette::protocol {
namespace {

constexpr std::uint64_t signature = 0x4D6172696F6E0001;

/// The pixels follow it.
struct Header {
    std::uint64_t signature = 0;
    bool wants_pictures = false;
    Progress progress = Progress::not_connected;
    std::uint64_t number = 0;
    Extent eye_size;
    std::array<Camera, 2> eyes;
};

/// Keeps the other process out of the file. The system lets go of the lock if this one dies.
class Access {
public:
    explicit Access(int file) : file_(file) {
        lock(F_WRLCK);
        if (pread(file_, &header, sizeof header, 0) != sizeof header) {
            header = {};
        }
    }
    ~Access() { lock(F_UNLCK); }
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
    void lock(short type) const {
        struct flock whole = {};
        whole.l_type = type;
        while (fcntl(file_, F_SETLKW, &whole) != 0 && errno == EINTR) {
        }
    }

    int file_;
};

} // namespace

FrameChannel::FrameChannel(bool wants_pictures) : file_(memfd_create("marionette-frames", 0)), owned_(true) {
    if (file_ < 0) {
        throw Failure(fmt::format("cannot open a channel from the simulator: {}", std::strerror(errno)));
    }
    Access access(file_);
    access.header = {.signature = signature, .wants_pictures = wants_pictures};
    access.save_header();
}

Result<std::unique_ptr<FrameChannel>> FrameChannel::open(const std::string& address) {
    std::unique_ptr<FrameChannel> channel(new FrameChannel);
    std::from_chars(address.data(), address.data() + address.size(), channel->file_);
    if (Access(channel->file_).header.signature != signature) {
        return Error{fmt::format("{} is '{}', which is no frame channel", simulator_variable::frames, address)};
    }
    return channel;
}

FrameChannel::~FrameChannel() {
    if (owned_) {
        close(file_);
    }
}

bool FrameChannel::wants_pictures() const {
    return Access(file_).header.wants_pictures;
}

void FrameChannel::set_progress(Progress progress) const {
    Access access(file_);
    access.header.progress = progress;
    access.save_header();
}

Progress FrameChannel::progress() const {
    return Access(file_).header.progress;
}

void FrameChannel::write(const ShownFrame& frame) const {
    Access access(file_);
    access.write(frame.pixels.data(), frame.pixels.size(), sizeof(Header));
    ++access.header.number;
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
    frame.eye_size = access.header.eye_size;
    frame.eyes = access.header.eyes;
    frame.pixels.resize(2 * byte_count(frame.eye_size));
    return pread(file_, frame.pixels.data(), frame.pixels.size(), sizeof(Header)) ==
           static_cast<ssize_t>(frame.pixels.size());
}

} // namespace marionette::protocol
