#pragma once

#include <marionette/geometry.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace marionette::platform {

/// Plays mono clips at places around a listener, on the system's default output. Only one may exist at a time.
/// A sound is as loud as its gain within a metre, and beyond that falls off as one over its distance.
class SoundDevice {
public:
    static constexpr std::size_t voice_count = 12;

    /// Null if the machine has no output.
    static std::unique_ptr<SoundDevice> open(int sample_rate);
    ~SoundDevice();
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;

    /// Clips are numbered from 0, as they are added.
    void add_clip(const std::vector<std::int16_t>& samples);

    void move_listener(const Rigid& head);

    /// Cuts off what the voice was playing. `pitch` multiplies the speed, by at most 2.
    void play(std::size_t voice, std::size_t clip, const Vec3& position, float gain, float pitch);

private:
    struct Device;
    SoundDevice();

    std::unique_ptr<Device> device_;
};

} // namespace marionette::platform
