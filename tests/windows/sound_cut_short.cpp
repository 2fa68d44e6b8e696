// Restarts voices and closes the device while sounds play, as a duel that ends in a clash does.
#include "engine/platform/sound/sound_device.hpp"

#include <thread>

int main() try {
    using marionette::platform::SoundDevice;
    constexpr int sample_rate = 48000;
    // So large that freeing it unmaps it, and a late read crashes.
    const std::vector<std::int16_t> samples(std::size_t{60} * sample_rate, 100);
    for (int round = 0; round < 30; ++round) {
        const std::unique_ptr<SoundDevice> device = SoundDevice::open(sample_rate);
        if (!device) {
            return 1;
        }
        device->add_clip(samples);
        for (std::size_t sound = 0; sound < 2 * SoundDevice::voice_count; ++sound) {
            device->play(sound % SoundDevice::voice_count, 0, {}, 1, 1);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    return 0;
} catch (const std::exception&) {
    return 1;
}
