#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/gpu/memory.hpp"
#include "engine/platform/status.hpp"
#include "engine/video/video_file.hpp"

#include <future>

namespace marionette::host {

/// Films the eyes, or a camera, without ever waiting: the GPU scales each picture down, a later frame finds it done,
/// and another thread gives it to ffmpeg. A picture that finds ffmpeg still busy is dropped.
class LiveVideo {
public:
    /// `views` describes the images that `add` is given.
    LiveVideo(const gpu::Gpu& gpu, const gpu::ImageSpec& views, video::VideoFile& file);

    /// `views` has a layer for each, in the copy source layout, and should last for `frames` frames of the video. After
    /// an error from ffmpeg it does nothing, as that is no reason to end the wearer's session.
    void add(const gpu::Image& views, std::size_t frames);

    /// Waits for the last pictures, and gives that error.
    Status finish();

private:
    void read_back(const gpu::Image& views);
    void encode();
    void wait_for_encoder();

    const gpu::Gpu& gpu_;
    video::VideoFile& file_;
    gpu::Image row_;                    ///< The views side by side.
    std::array<gpu::Buffer, 2> pixels_; ///< ffmpeg is given one while the GPU writes the other.
    std::size_t writing_ = 0;
    std::optional<Picture> picture_; ///< From the start of its read-back until it is given to ffmpeg.
    std::size_t picture_frames_ = 0;
    std::size_t owed_frames_ = 0; ///< Of pictures that were dropped, for the next to make up.
    Status status_ = success;
    gpu::Commands commands_;
    std::future<void> encoding_; ///< Last, so that it ends before its pixels do.
};

} // namespace marionette::host
