#pragma once

#include "engine/audio/speaker.hpp"
#include "engine/jobs/worker.hpp"

#include <optional>

namespace marionette::audio {

/// A Speaker that is opened on another thread, as finding a device and synthesising the sounds take many frames.
class BackgroundSpeaker {
public:
    /// Starts to open a Speaker with these, unless it has them already. They must outlive it.
    void use(std::span<const SoundRecipe> recipes);

    /// Until the Speaker is open.
    void wait() const;

    /// As Speaker's. Sounds that come before it is open are dropped, as late ones would mislead.
    void play(const Rigid& head, std::span<const Sound> sounds);

private:
    const SoundRecipe* recipes_ = nullptr;
    std::unique_ptr<Speaker> speaker_;
    std::future<std::unique_ptr<Speaker>> opening_;
    std::optional<jobs::Worker> worker_;
};

} // namespace marionette::audio
