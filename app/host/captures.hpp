#pragma once

#include "app/host/host_options.hpp"
#include "app/host/visuals.hpp"
#include "engine/video/video_file.hpp"

namespace marionette::host {

/// The screenshot and the video of a run, over all its sessions.
class Captures {
public:
    /// Refuses at once what cannot be written.
    explicit Captures(const HostOptions& options);

    [[nodiscard]] bool wanted() const { return screenshot_ || video_; }

    /// After a frame whose eyes were drawn, at that time of the run. Frames are dropped or repeated to keep time.
    void add_frame(Visuals& visuals, double time);

    /// Call it before `visuals` is destroyed.
    void keep_last_frame(Visuals& visuals);

    void save();

private:
    std::optional<platform::OutputFile> screenshot_;
    std::string last_frame_png_;
    std::optional<video::VideoFile> video_;
    double last_time_ = 0;
    double video_time_ = 0;
};

} // namespace marionette::host
