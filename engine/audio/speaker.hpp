#pragma once

#include "engine/audio/sound.hpp"

#include <array>
#include <span>
#include <vector>

namespace marionette::audio {

/// Positional audio through OpenAL's default device; silent if there is none. Only one may exist at a time.
class Speaker {
public:
    /// `recipes` must outlive it.
    explicit Speaker(std::span<const SoundRecipe> recipes);
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// Call every frame: moves the listener and starts `sounds`. If too many overlap, the oldest are cut off.
    void play(const Rigid& head, std::span<const Sound> sounds);

private:
    std::span<const SoundRecipe> recipes_;
    bool open_ = false;             ///< If so, OpenAL's current context is ours.
    std::vector<unsigned> buffers_; ///< One for each recipe.
    std::array<unsigned, 12> sources_{};
    std::size_t played_ = 0;
};

} // namespace marionette::audio
