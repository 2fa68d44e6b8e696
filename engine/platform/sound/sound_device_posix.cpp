#include "engine/platform/sound/sound_device.hpp"

#include "engine/platform/platform.hpp"

#include <AL/al.h>
#include <AL/alc.h>

#include <array>
#include <span>

namespace marionette::platform {

struct SoundDevice::Device {
    ALCdevice* output = nullptr;
    ALCcontext* context = nullptr;
    int sample_rate = 0;
    std::vector<ALuint> buffers;
    std::array<ALuint, voice_count> sources{};
};

SoundDevice::SoundDevice() : device_(std::make_unique<Device>()) {}

std::unique_ptr<SoundDevice> SoundDevice::open(int sample_rate) {
    const MutedStandardError quiet; // ALSA prints an error for every absent sound card.
    std::unique_ptr<SoundDevice> opened(new SoundDevice);
    Device& device = *opened->device_;
    device.sample_rate = sample_rate;
    device.output = alcOpenDevice(nullptr);
    device.context = device.output != nullptr ? alcCreateContext(device.output, nullptr) : nullptr;
    if (device.context == nullptr) {
        return nullptr;
    }
    alcMakeContextCurrent(device.context);
    alGenSources(voice_count, device.sources.data());
    return opened;
}

SoundDevice::~SoundDevice() {
    if (device_->context != nullptr) {
        alDeleteSources(voice_count, device_->sources.data());
        alDeleteBuffers(static_cast<ALsizei>(device_->buffers.size()), device_->buffers.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(device_->context);
    }
    if (device_->output != nullptr) {
        alcCloseDevice(device_->output);
    }
}

void SoundDevice::add_clip(const std::vector<std::int16_t>& samples) {
    ALuint& buffer = device_->buffers.emplace_back();
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, samples.data(), static_cast<ALsizei>(std::span(samples).size_bytes()),
                 device_->sample_rate);
}

void SoundDevice::move_listener(const Rigid& head) {
    const glm::vec3 ears = head.position;
    const glm::vec3 ahead = head.orientation * Vec3{0, 0, -1};
    const glm::vec3 up = head.orientation * Vec3{0, 1, 0};
    const std::array facing{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z};
    alListener3f(AL_POSITION, ears.x, ears.y, ears.z);
    alListenerfv(AL_ORIENTATION, facing.data());
}

void SoundDevice::play(std::size_t voice, std::size_t clip, const Vec3& position, float gain, float pitch) {
    const ALuint source = device_->sources[voice];
    const glm::vec3 place = position;
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(device_->buffers[clip]));
    alSource3f(source, AL_POSITION, place.x, place.y, place.z);
    alSourcef(source, AL_GAIN, gain);
    alSourcef(source, AL_PITCH, pitch);
    alSourcePlay(source);
}

} // namespace marionette::platform
