#pragma once

#include "engine/draw/camera.hpp"
#include "engine/draw/picture.hpp"
#include "engine/platform/channels/shared_memory.hpp"

#include <marionette/result.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace marionette::protocol {

/// What a simulated headset showed.
struct ShownFrame {
    std::uint64_t number = 0; ///< It counts up; 0 is no frame yet.
    double seconds = 0;       ///< Of its display, on the run's clock.
    Extent eye_size;
    std::array<Camera, 2> eyes;       ///< In stage space.
    std::vector<std::uint8_t> pixels; ///< sRGB in BGRA order, with the eyes side by side.

    [[nodiscard]] Picture picture() const { return {{2 * eye_size.width, eye_size.height}, pixels, true}; }
};

/// How far the program on the simulator has come.
enum class Progress : std::uint8_t { not_connected, connected, finished };

/// Which pictures the parent is given. For `every`, the program waits until the parent has acknowledged the last.
enum class Pictures : std::uint8_t { none, latest, every };

/// From the simulator to the process that started its program: the latest frame, in shared memory. It
/// outlasts the program, however that ends.
class FrameChannel {
public:
    /// For the parent.
    explicit FrameChannel(Pictures wanted);
    /// For the simulator.
    static Result<std::unique_ptr<FrameChannel>> open(const std::string& address);

    [[nodiscard]] std::string address() const { return memory_->address(); }
    [[nodiscard]] bool wants_pictures() const;

    void set_progress(Progress progress) const;
    [[nodiscard]] Progress progress() const;

    /// That the simulator refused to make an instance, and has said why.
    void note_refusal() const;
    [[nodiscard]] bool has_refusal() const;

    /// It is given the next number.
    void write(const ShownFrame& frame) const;
    /// Replaces `frame` and gives true, if there is a newer one.
    bool read(ShownFrame& frame) const;
    void acknowledge(const ShownFrame& frame) const;

private:
    explicit FrameChannel(std::unique_ptr<platform::SharedMemory> memory) : memory_(std::move(memory)) {}
    [[nodiscard]] bool parent_is_behind() const;

    std::unique_ptr<platform::SharedMemory> memory_;
};

} // namespace marionette::protocol
