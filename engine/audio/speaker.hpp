#pragma once

#include "engine/audio/sound.hpp"
#include "engine/platform/sound/sound_device.hpp"

#include <span>

namespace marionette::audio {

/// Positional audio through the system's default output; silent if there is none. Only one may exist at a time.
class Speaker {
public:
    /// `recipes` must outlive it.
    explicit Speaker(std::span<const SoundRecipe> recipes);

    /// Call every frame: moves the listener and starts `sounds`. If too many overlap, the oldest are cut off.
    void play(const Rigid& head, std::span<const Sound> sounds);

private:
    std::span<const SoundRecipe> recipes_;
    std::unique_ptr<platform::SoundDevice> device_; ///< It has a clip for each recipe.
    std::size_t played_ = 0;
};

} // namespace marionette::audio
