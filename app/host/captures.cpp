#include "app/host/captures.hpp"

#include "engine/formats/image/png.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::host {

Captures::Captures(const HostOptions& options, bool live) : live_(live) {
    if (options.screenshot) {
        screenshot_.emplace(*options.screenshot);
    }
    if (options.video) {
        video_.emplace(*options.video);
    }
}

void Captures::add_frame(Visuals& visuals, double time) {
    if (!video_) {
        return;
    }
    const std::size_t due = clock_.frames_due(time, video_->frames_per_second());
    const std::size_t wanted = due - std::exchange(frames_due_, due);
    if (const gpu::Image* views = visuals.filmed(); live_ && views != nullptr) {
        if (!live_video_) {
            live_video_ = std::make_unique<LiveVideo>(visuals.gpu(), views->spec(), *video_);
        }
        live_video_->add(*views, wanted);
        return;
    }
    const std::optional<Picture> picture = wanted > 0 ? visuals.screenshot() : std::nullopt;
    while (picture && video_->frame_count() < due) {
        video_->add(*picture);
    }
}

void Captures::keep_last_frame(Visuals& visuals) {
    if (const std::unique_ptr<LiveVideo> ending = std::move(live_video_)) {
        const Status written = ending->finish();
        video_failure_ = written ? video_failure_ : written.error();
    }
    if (const std::optional<Picture> picture = screenshot_ ? visuals.screenshot() : std::nullopt) {
        last_frame_png_ = formats::encode_png(*picture);
    }
}

void Captures::save_screenshot() {
    if (screenshot_) {
        if (last_frame_png_.empty()) {
            throw Failure("no screenshot was written: the runtime never asked for an image");
        }
        screenshot_->write(last_frame_png_);
        screenshot_->publish();
    }
}

void Captures::save_video() {
    if (video_ && video_failure_) {
        throw Failure(video_failure_->message);
    }
    if (video_) {
        video_->finish();
        if (const std::size_t dropped = frames_due_ - video_->frame_count(); dropped > 0) {
            platform::log_warning(
                fmt::format("ffmpeg fell behind, so {} of the video's {} frames were dropped", dropped, frames_due_));
        }
    }
}

} // namespace marionette::host
