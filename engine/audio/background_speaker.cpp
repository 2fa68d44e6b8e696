#include "engine/audio/background_speaker.hpp"

#include <utility>

namespace marionette::audio {

void BackgroundSpeaker::use(std::span<const SoundRecipe> recipes) {
    if (std::exchange(recipes_, recipes.data()) == recipes.data()) {
        return;
    }
    // OpenAL's mixer must be prompt, and inherits the priority of the thread that starts it.
    jobs::Worker& worker = worker_ ? *worker_ : worker_.emplace(/*background=*/false);
    worker.discard(std::pair(std::move(speaker_), std::move(opening_))); // Only one may exist at a time.
    opening_ = worker.submit([recipes] { return std::make_unique<Speaker>(recipes); });
}

void BackgroundSpeaker::wait() const {
    if (opening_.valid()) {
        opening_.wait();
    }
}

void BackgroundSpeaker::play(const Rigid& head, std::span<const Sound> sounds) {
    if (jobs::is_ready(opening_)) {
        speaker_ = opening_.get();
    }
    if (speaker_) {
        speaker_->play(head, sounds);
    }
}

} // namespace marionette::audio
