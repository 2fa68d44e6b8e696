#include "engine/audio/speaker.hpp"
#include "engine/platform/platform.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <thread>

namespace marionette {
using namespace audio;
using namespace platform;
namespace {

TEST_CASE("a sound on the side that the head's right ear is turned to is louder in the right channel") {
    // OpenAL Soft writes what it would play to a file, in real time.
    const ScratchFile heard("");
    const ScratchFile settings("channels = stereo\nsample-type = int16\n[wave]\nfile = " + heard.path().string() +
                               "\n");
    set_environment_variable("ALSOFT_DRIVERS", "wave");
    set_environment_variable("ALSOFT_CONF", settings.path().string());
    {
        constexpr std::array recipes{SoundRecipe{0.7, 620, 1, 7, 2.5, 6000, 0.0005, 90}};
        Speaker speaker(recipes);
        const Rigid facing_back{{0, 1.6, 0}, {0, 0, 1, 0}};
        speaker.play(facing_back, std::array{Sound{0, {-1, 1.6, 0.3}}});
        const std::uintmax_t enough = std::filesystem::file_size(heard.path()) + 60'000;
        for (int wait = 0; wait < 1000 && std::filesystem::file_size(heard.path()) < enough; ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
    std::ifstream file(heard.path(), std::ios::binary);
    file.seekg(128); // Past the header, to the start of a pair of samples.
    std::array<double, 2> loudness{};
    for (std::array<std::int16_t, 2> pair{}; file.read(reinterpret_cast<char*>(pair.data()), sizeof pair);) {
        loudness[0] += std::abs(pair[0]);
        loudness[1] += std::abs(pair[1]);
    }
    CHECK(loudness[1] > 1e6);
    CHECK(loudness[1] > 2 * loudness[0]);
}

} // namespace
} // namespace marionette
