// Through XAudio2, which is part of Windows. It mixes and resamples; the panning is done here.
#include "engine/platform/sound/sound_device.hpp"

#include <windows.h>

#include <objbase.h>
#include <xaudio2.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace marionette::platform {
namespace {

constexpr UINT32 stereo = 2;
// Microsoft's default. MinGW's starts a mixer on every processor.
constexpr auto first_processor = static_cast<XAUDIO2_PROCESSOR>(1);

struct Voice {
    IXAudio2SourceVoice* source = nullptr;
    Vec3 position{0};
    float gain = 0;
};

/// Constant-power panning: the squares of the two gains have the same sum in every direction.
void pan(const Voice& voice, const Rigid& head) {
    constexpr double widest = 0.9; // The far ear still hears something, as a real one does.
    constexpr double head_radius_m = 0.1;
    const Vec3 seen = glm::conjugate(head.orientation) * (voice.position - head.position);
    const double distance = glm::length(seen);
    const double rightward = widest * seen.x / std::max(distance, head_radius_m);
    const double gain = voice.gain / std::max(distance, 1.0);
    const std::array gains{static_cast<float>(gain * std::sqrt((1 - rightward) / 2)),
                           static_cast<float>(gain * std::sqrt((1 + rightward) / 2))};
    voice.source->SetOutputMatrix(nullptr, 1, stereo, gains.data());
}

} // namespace

struct SoundDevice::Device {
    std::vector<std::vector<std::int16_t>> clips; ///< The engine reads them in place.
    IXAudio2* engine = nullptr;
    IXAudio2MasteringVoice* output = nullptr;
    std::array<Voice, voice_count> voices;
    Rigid head;
};

SoundDevice::SoundDevice() : device_(std::make_unique<Device>()) {}

std::unique_ptr<SoundDevice> SoundDevice::open(int sample_rate) {
    CO_MTA_USAGE_COOKIE for_as_long_as_we_run = nullptr; // Lets every thread use COM, which finds the output.
    CoIncrementMTAUsage(&for_as_long_as_we_run);
    std::unique_ptr<SoundDevice> opened(new SoundDevice);
    Device& device = *opened->device_;
    if (FAILED(XAudio2Create(&device.engine, 0, first_processor)) ||
        FAILED(device.engine->CreateMasteringVoice(&device.output, stereo))) {
        return nullptr;
    }
    const auto rate = static_cast<DWORD>(sample_rate);
    constexpr WORD sample_size = sizeof(std::int16_t);
    const WAVEFORMATEX mono{WAVE_FORMAT_PCM, 1, rate, rate * sample_size, sample_size, 8 * sample_size};
    for (Voice& voice : device.voices) {
        if (FAILED(device.engine->CreateSourceVoice(&voice.source, &mono))) {
            return nullptr;
        }
    }
    return opened;
}

SoundDevice::~SoundDevice() {
    // Destroying a voice waits for the mixer. Wine's Release does not, and its mixer would then read freed clips.
    for (const Voice& voice : device_->voices) {
        if (voice.source != nullptr) {
            voice.source->DestroyVoice();
        }
    }
    if (device_->output != nullptr) {
        device_->output->DestroyVoice();
    }
    if (device_->engine != nullptr) {
        device_->engine->Release();
    }
}

void SoundDevice::add_clip(const std::vector<std::int16_t>& samples) {
    device_->clips.push_back(samples);
}

void SoundDevice::move_listener(const Rigid& head) {
    device_->head = head;
    for (const Voice& voice : device_->voices) {
        pan(voice, head);
    }
}

void SoundDevice::play(std::size_t voice, std::size_t clip, const Vec3& position, float gain, float pitch) {
    Voice& chosen = device_->voices[voice];
    const std::vector<std::int16_t>& samples = device_->clips[clip];
    const XAUDIO2_BUFFER buffer{.Flags = XAUDIO2_END_OF_STREAM,
                                .AudioBytes = static_cast<UINT32>(samples.size() * sizeof samples[0]),
                                .pAudioData = reinterpret_cast<const BYTE*>(samples.data())};
    chosen.position = position;
    chosen.gain = gain;
    chosen.source->Stop();
    chosen.source->FlushSourceBuffers();
    pan(chosen, device_->head);
    chosen.source->SetFrequencyRatio(pitch);
    chosen.source->SubmitSourceBuffer(&buffer);
    chosen.source->Start();
}

} // namespace marionette::platform
