#include "app/host/viewer.hpp"

#include <cstring>

namespace marionette::host {
namespace {

/// Scales the eye's image by nearest neighbour.
void fill_pane(const protocol::ShownFrame& frame, const Pane& pane, Extent window, std::vector<std::uint8_t>& pixels) {
    const glm::ivec2 corner = pane.in_window.corner;
    const glm::ivec2 size = glm::min(glm::ivec2(pane.in_window.size), glm::ivec2(window.width, window.height) - corner);
    const glm::dvec2 scale = pane.in_eye.size / pane.in_window.size;
    const int first_column = static_cast<int>(pane.eye) * frame.eye_size.width;
    for (int y = 0; y < size.y; ++y) {
        const int row = static_cast<int>(pane.in_eye.corner.y + (y + 0.5) * scale.y);
        const std::uint8_t* from = &frame.pixels[2 * byte_count({frame.eye_size.width, row})];
        std::uint8_t* to = &pixels[byte_count({window.width, corner.y + y}) + byte_count({corner.x, 1})];
        for (int x = 0; x < size.x; ++x, to += 4) {
            const int column = first_column + static_cast<int>(pane.in_eye.corner.x + (x + 0.5) * scale.x);
            std::memcpy(to, from + byte_count({column, 1}), 4);
        }
    }
}

} // namespace

Viewer::Viewer(window::WindowLink& window, const protocol::FrameChannel& frames, protocol::ControlSender& control)
    : window_(window), frames_(frames), control_(control) {}

void Viewer::step() {
    read_events();
    // Once for each frame of the program, so that it sees even the shortest tap.
    const bool fresh = frames_.read(frame_);
    constexpr double longest_silence_s = 0.1;
    if (fresh || since_step_.seconds() > longest_silence_s) {
        control_.send(steering_.step(since_step_.lap()));
    }
    const window::WindowState state = window_.state();
    quit_requested_ = quit_requested_ || state.close_requests > 0;
    if (frame_.number > 0 && !state.size.empty() && (fresh || state.size != layout_.window || mode_ != layout_.mode)) {
        draw(state.size);
    }
}

void Viewer::read_events() {
    window_.take_events(events_);
    for (const WindowEvent& event : events_) {
        steering_.note(event);
        if (!layout_.window.empty()) {
            steering_.act(event, layout_, {});
        }
        if (event.type == WindowEvent::Type::press && event.key == Key::v) {
            mode_ = mode_ == MirrorMode::both_eyes ? MirrorMode::left_eye
                                                   : static_cast<MirrorMode>(static_cast<int>(mode_) + 1);
        } else if (event.type == WindowEvent::Type::press && event.key == Key::escape) {
            quit_requested_ = true;
        }
    }
}

void Viewer::draw(Extent size) {
    layout_ = lay_out_mirror(size, mode_, frame_.eyes, frame_.eye_size, {});
    window_.withdraw();
    pixels_.resize(byte_count(size));
    for (const Pane& pane : layout_.panes()) {
        fill_pane(frame_, pane, size, pixels_);
    }
    window_.offer({size, pixels_, true});
}

} // namespace marionette::host
