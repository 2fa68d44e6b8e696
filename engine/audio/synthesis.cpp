#include "engine/audio/synthesis.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>
#include <array>
#include <random>

namespace marionette::audio {

/// The bending frequencies of a bar with free ends, relative to the lowest.
constexpr std::array bar_modes{1.0, 2.756, 5.404, 8.933, 13.34};

std::vector<std::int16_t> synthesise(const SoundRecipe& recipe, unsigned seed) {
    std::vector<double> wave(static_cast<std::size_t>(recipe.seconds * sample_rate));
    std::minstd_rand random(seed);
    const double smoothing = 1 - std::exp(-full_turn * recipe.noise_hz / sample_rate);
    double noise = 0;
    double peak = 0;
    for (std::size_t sample = 0; sample < wave.size(); ++sample) {
        const double time = static_cast<double>(sample) / sample_rate;
        noise += smoothing * (2.0 * static_cast<double>(random()) / std::minstd_rand::max() - 1 - noise);
        double level = recipe.noise * noise * std::exp(-recipe.noise_decay * time);
        for (const double mode : bar_modes) {
            level += recipe.tone * std::sin(full_turn * recipe.pitch_hz * mode * time) *
                     std::exp(-recipe.tone_decay * std::sqrt(mode) * time) / std::sqrt(mode);
        }
        wave[sample] = level * glm::smoothstep(0.0, recipe.attack_s, time) *
                       glm::smoothstep(0.0, recipe.seconds / 4, recipe.seconds - time);
        peak = std::max(peak, std::abs(wave[sample]));
    }
    std::vector<std::int16_t> samples(wave.size());
    std::transform(wave.begin(), wave.end(), samples.begin(),
                   [&](double level) { return static_cast<std::int16_t>(30'000 * level / peak); });
    return samples;
}

} // namespace marionette::audio
