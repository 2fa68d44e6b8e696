#pragma once

#include "engine/simulator/protocol/frame_channel.hpp"
#include "engine/video/video_clock.hpp"
#include "engine/video/video_file.hpp"

namespace marionette::host {

/// Films another program on the simulator, by the run's own clock, from its first picture to its last.
class ProgramVideo {
public:
    explicit ProgramVideo(const std::filesystem::path& path) : file_(path) {}

    /// Takes the channel's picture, if that is new. An error from ffmpeg waits for `finish`, as it is no reason to end
    /// the program.
    void follow(const protocol::FrameChannel& frames);

    /// Throws a Failure.
    void finish(const protocol::FrameChannel& frames);

private:
    void add_new_picture();

    video::VideoFile file_;
    std::optional<video::VideoClock> clock_;
    std::size_t earlier_frames_ = 0; ///< From before that clock.
    protocol::ShownFrame shown_;     ///< It lasts until the time of the next.
    protocol::ShownFrame next_;
    std::optional<Error> failure_;
};

} // namespace marionette::host
