#include "engine/audio/speaker.hpp"

#include "engine/audio/synthesis.hpp"

namespace marionette::audio {

Speaker::Speaker(std::span<const SoundRecipe> recipes)
    : recipes_(recipes), device_(platform::SoundDevice::open(sample_rate)) {
    for (unsigned index = 0; device_ && index < recipes.size(); ++index) {
        device_->add_clip(synthesise(recipes[index], index + 1));
    }
}

void Speaker::play(const Rigid& head, std::span<const Sound> sounds) {
    if (!device_) {
        return;
    }
    device_->move_listener(head);
    for (const Sound& sound : sounds) {
        const std::size_t voice = played_++ % platform::SoundDevice::voice_count;
        const float pitch = recipes_[sound.recipe].tuned ? 1 : 0.92F + 0.04F * static_cast<float>(played_ * 3 % 5);
        device_->play(voice, sound.recipe, sound.position, sound.loudness, pitch);
    }
}

} // namespace marionette::audio
