// Plays a sound on the side that the head's right ear is turned to.
#include "engine/audio/speaker.hpp"

#include <thread>

int main() try {
    using namespace marionette;
    constexpr std::array recipes{audio::SoundRecipe{0.7, 620, 1, 7, 2.5, 6000, 0.0005, 90}};
    audio::Speaker speaker(recipes);
    const Rigid facing_back{{0, 1.6, 0}, {0, 0, 1, 0}};
    speaker.play(facing_back, std::array{audio::Sound{0, {-1, 1.6, 0.3}}});
    std::this_thread::sleep_for(std::chrono::seconds(2));
    return 0;
} catch (const std::exception&) {
    return 1;
}
