#include "app/host/captures.hpp"

#include "engine/formats/image/png.hpp"

#include <algorithm>

namespace marionette::host {

constexpr double longest_still_s = 1; // A longer pause, as with the headset off, is cut short.

Captures::Captures(const HostOptions& options) {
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
    video_time_ += std::min(time - std::exchange(last_time_, time), longest_still_s);
    const auto due = static_cast<std::size_t>(video_time_ * video_->frames_per_second() + 1e-3) + 1;
    const std::optional<Picture> picture = video_->frame_count() < due ? visuals.screenshot() : std::nullopt;
    while (picture && video_->frame_count() < due) {
        video_->add(*picture);
    }
}

void Captures::keep_last_frame(Visuals& visuals) {
    if (const std::optional<Picture> picture = screenshot_ ? visuals.screenshot() : std::nullopt) {
        last_frame_png_ = formats::encode_png(*picture);
    }
}

void Captures::save() {
    if (screenshot_) {
        if (last_frame_png_.empty()) {
            throw Failure("no screenshot was written: the runtime never asked for an image");
        }
        screenshot_->write(last_frame_png_);
        screenshot_->publish();
    }
    if (video_) {
        video_->finish();
    }
}

} // namespace marionette::host
