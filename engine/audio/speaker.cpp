#include "engine/audio/speaker.hpp"

#include "engine/audio/synthesis.hpp"
#include "engine/platform/platform.hpp"

#include <AL/al.h>
#include <AL/alc.h>

namespace marionette::audio {
namespace {

bool open_default_device() {
    const platform::MutedStandardError quiet; // ALSA prints an error for every absent sound card.
    ALCdevice* const device = alcOpenDevice(nullptr);
    if (device == nullptr) {
        return false;
    }
    ALCcontext* const context = alcCreateContext(device, nullptr);
    if (context == nullptr) {
        alcCloseDevice(device);
        return false;
    }
    alcMakeContextCurrent(context);
    return true;
}

} // namespace

Speaker::Speaker(std::span<const SoundRecipe> recipes)
    : recipes_(recipes), open_(open_default_device()), buffers_(recipes.size()) {
    if (!open_) {
        return;
    }
    alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    for (unsigned index = 0; index < buffers_.size(); ++index) {
        const std::vector<std::int16_t> samples = synthesise(recipes[index], index + 1);
        alBufferData(buffers_[index], AL_FORMAT_MONO16, samples.data(),
                     static_cast<ALsizei>(std::span(samples).size_bytes()), sample_rate);
    }
}

Speaker::~Speaker() {
    if (!open_) {
        return;
    }
    ALCcontext* const context = alcGetCurrentContext();
    ALCdevice* const device = alcGetContextsDevice(context);
    alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context);
    alcCloseDevice(device);
}

void Speaker::play(const Rigid& head, std::span<const Sound> sounds) {
    if (!open_) {
        return;
    }
    const glm::vec3 ears = head.position;
    const glm::vec3 ahead = head.orientation * Vec3{0, 0, -1};
    const glm::vec3 up = head.orientation * Vec3{0, 1, 0};
    const std::array facing{ahead.x, ahead.y, ahead.z, up.x, up.y, up.z};
    alListener3f(AL_POSITION, ears.x, ears.y, ears.z);
    alListenerfv(AL_ORIENTATION, facing.data());
    for (const Sound& sound : sounds) {
        const ALuint source = sources_[played_++ % sources_.size()];
        const glm::vec3 place = sound.position;
        const bool tuned = recipes_[sound.recipe].tuned;
        alSourceStop(source);
        alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[sound.recipe]));
        alSource3f(source, AL_POSITION, place.x, place.y, place.z);
        alSourcef(source, AL_GAIN, sound.loudness);
        alSourcef(source, AL_PITCH, tuned ? 1 : 0.92F + 0.04F * static_cast<float>(played_ * 3 % 5));
        alSourcePlay(source);
    }
}

} // namespace marionette::audio
