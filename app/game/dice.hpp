#pragma once

#include <cmath>
#include <random>

namespace marionette::game {

/// Seeded chances. The standard distributions differ between libraries, so these use the generator's raw bits.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed) {}

    [[nodiscard]] double between(double low, double high) {
        return low + (high - low) * std::ldexp(static_cast<double>(random_() >> 11U), -53);
    }
    [[nodiscard]] bool chance(double probability) { return between(0, 1) < probability; }
    /// From 0 to `count` - 1.
    [[nodiscard]] int below(int count) { return static_cast<int>(random_() % static_cast<std::uint64_t>(count)); }

    /// Makes all later chances depend on `value` too, to the nearest thousandth, so that rounding plays no part.
    void stir(double value) { random_.seed(random_() ^ static_cast<std::uint64_t>(std::llround(1000 * value))); }

private:
    std::mt19937_64 random_;
};

} // namespace marionette::game
