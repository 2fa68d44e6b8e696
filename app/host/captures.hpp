#pragma once

#include "app/host/host_options.hpp"
#include "app/host/live_video.hpp"
#include "app/host/visuals.hpp"
#include "engine/video/video_clock.hpp"
#include "engine/video/video_file.hpp"

namespace marionette::host {

/// The screenshot and the video of a run, over all its sessions.
class Captures {
public:
    /// Refuses at once what cannot be written.
    /// If `live`, no frame waits for the video, which is scaled down and may lose pictures.
    Captures(const HostOptions& options, bool live);

    [[nodiscard]] bool wanted() const { return screenshot_ || video_; }

    /// After a frame whose eyes were drawn, at that time of the run. Frames are dropped or repeated to keep time.
    void add_frame(Visuals& visuals, double time);

    /// Call it before `visuals` is destroyed.
    void keep_last_frame(Visuals& visuals);

    void save_screenshot();
    void save_video();

private:
    std::optional<platform::OutputFile> screenshot_;
    std::string last_frame_png_;
    std::optional<video::VideoFile> video_;
    bool live_;
    std::unique_ptr<LiveVideo> live_video_; ///< For one session.
    std::size_t frames_due_ = 0;
    std::optional<Error> video_failure_;
    video::VideoClock clock_;
};

} // namespace marionette::host
