#include "engine/audio/synthesis.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>
#include <array>
#include <random>

namespace marionette::audio {
namespace {

/// A struck body's modes, and a burst of noise.
struct Recipe {
    double seconds;
    double pitch_hz;
    double tone;
    double tone_decay; ///< Of the lowest mode, each second. Higher ones die sooner.
    double noise;
    double noise_hz; ///< It is filtered above this.
    double attack_s;
    double noise_decay;
};

/// In the order of SoundKind.
constexpr std::array<Recipe, sound_kind_count> recipes{{{0.7, 620, 1, 7, 2.5, 6000, 0.0005, 90},
                                                        {1.2, 930, 1, 3.5, 1.5, 8000, 0.0005, 120},
                                                        {0.3, 70, 1, 22, 9, 500, 0.002, 30},
                                                        {0.4, 0, 0, 0, 1, 900, 0.2, 9},
                                                        {1.8, 330, 1, 2.2, 0.3, 2000, 0.003, 80}}};

/// The bending modes of a bar with free ends, over the lowest.
constexpr std::array bar_modes{1.0, 2.756, 5.404, 8.933, 13.34};

} // namespace

std::vector<std::int16_t> synthesise(SoundKind kind) {
    const Recipe& recipe = recipes[static_cast<std::size_t>(kind)];
    std::vector<double> wave(static_cast<std::size_t>(recipe.seconds * sample_rate));
    std::minstd_rand random(static_cast<unsigned>(kind) + 1);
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
