#include "app/host/live_video.hpp"

#include <algorithm>
#include <utility>

namespace marionette::host {
namespace {

constexpr int widest = 1920; // Pixels. A Quest 3's eyes whole are 36 MB a frame.

// A hiccup is made up by showing the next picture for longer. To make up more would only put a slow ffmpeg further
// behind.
constexpr std::size_t most_owed_frames = 6;

Extent row_size(const gpu::ImageSpec& views) {
    const auto count = static_cast<int>(views.layers);
    const int width = std::min(views.size.width, widest / count);
    return {count * width, std::max(views.size.height * width / views.size.width, 1)};
}

} // namespace

LiveVideo::LiveVideo(const gpu::Gpu& gpu, const gpu::ImageSpec& views, video::VideoFile& file)
    : gpu_(gpu), file_(file),
      row_(gpu,
           {row_size(views), views.format,
            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT}),
      commands_(gpu) {}

void LiveVideo::add(const gpu::Image& views, std::size_t frames) {
    const bool is_encoding =
        encoding_.valid() && encoding_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (picture_ && commands_.is_done() && !is_encoding) {
        encode();
    }
    if (picture_) {
        owed_frames_ = std::min(owed_frames_ + frames, most_owed_frames);
    } else if (frames > 0 && status_) {
        picture_frames_ = frames + std::exchange(owed_frames_, 0);
        read_back(views);
    }
}

Status LiveVideo::finish() {
    picture_frames_ += std::exchange(owed_frames_, 0);
    encode();
    wait_for_encoder();
    return status_;
}

void LiveVideo::read_back(const gpu::Image& views) {
    const Extent from = views.spec().size;
    const Extent to = row_.spec().size;
    VkCommandBuffer commands = commands_.begin();
    gpu::barrier(commands, row_, gpu::use::discarded, gpu::use::copy_target);
    const auto count = static_cast<int>(views.spec().layers);
    for (int view = 0; view < count; ++view) {
        const VkImageBlit part{gpu::colour_layer(view),
                               {{0, 0, 0}, {from.width, from.height, 1}},
                               gpu::colour_layer(0),
                               {{view * to.width / count, 0, 0}, {(view + 1) * to.width / count, to.height, 1}}};
        vkCmdBlitImage(commands, views, gpu::use::copy_source.layout, row_, gpu::use::copy_target.layout, 1, &part,
                       VK_FILTER_LINEAR);
        gpu::barrier(commands, gpu::use::copy_target, gpu::use::copy_target);
    }
    gpu::barrier(commands, row_, gpu::use::copy_target, gpu::use::colour_target);
    picture_ = {to, gpu::read_back(gpu_, commands, row_, to, pixels_[writing_]),
                row_.spec().format == VK_FORMAT_B8G8R8A8_UNORM};
    commands_.submit();
}

void LiveVideo::encode() {
    commands_.wait();
    wait_for_encoder();
    if (const std::optional<Picture> picture = std::exchange(picture_, std::nullopt); picture && status_) {
        writing_ = 1 - writing_;
        encoding_ = std::async(std::launch::async, [this, shown = *picture, frames = picture_frames_] {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                file_.add(shown);
            }
        });
    }
}

void LiveVideo::wait_for_encoder() try {
    if (encoding_.valid()) {
        encoding_.get();
    }
} catch (const Failure& fault) {
    status_ = Error{fault.what()};
}

} // namespace marionette::host
