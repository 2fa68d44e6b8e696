#include "tests/app/game/flailing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace marionette::testing {
namespace {

/// A right arm and its sword. Angles are in radians.
struct Arm {
    double line = 0;     ///< Tilts the plane of the swing about the view: 0 is upright, a quarter turn level.
    double swing = 0;    ///< Within that plane, from straight ahead. Positive is above, or to the right.
    double aside = 0;    ///< Out of that plane.
    double roll = 0;     ///< About the blade. At 0 an edge leads the swing.
    double reach = 0.5;  ///< Metres from the pivot to the hand.
    double follow = 0.7; ///< The arm's share of the blade's turn. The wrist does the rest.
    double advance = 0;  ///< Metres that the whole body has stepped forward.
};

constexpr double level = half_turn / 2;
constexpr double diagonal = half_turn / 4;

/// In [-1, 1), and the same on every platform: SplitMix64's finaliser.
double uniform(std::uint64_t seed, int channel, double index = 0) {
    std::uint64_t bits = (seed + 1) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(channel) * 0xd1b54a32d192ed03 +
                         static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(index))) * 0x8cb92ba72f3d8dd7;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-52 - 1;
}

double wave(double cycles) {
    return std::sin(full_turn * cycles);
}

/// Eases from 0 to 1 over that part of each cycle.
double ramp(double cycles, double from, double to) {
    return glm::smoothstep(from, to, glm::fract(cycles));
}

/// Eases from one random value to the next in each unit of `x`.
double noise(std::uint64_t seed, int channel, double x) {
    return glm::mix(uniform(seed, channel, x), uniform(seed, channel, x + 1), ramp(x, 0, 1));
}

/// Where a motion has got to.
struct Beat {
    double cycles;
    double size; ///< About 1.
    std::uint64_t seed;

    /// Cycles that come at uneven times. It never runs backward, as the noise's slope is at most 3.
    [[nodiscard]] double uneven() const { return cycles + 0.45 * noise(seed, 10, cycles / 1.5); }
};

/// Winds up while turning from the line before, cuts through, comes back to the middle and pauses.
Arm cut(double cycles, double size, double line_before, double line) {
    const double swing = 1.5 * ramp(cycles, 0, 0.35) - 2.5 * ramp(cycles, 0.4, 0.62) + ramp(cycles, 0.62, 0.85);
    return {.line = glm::mix(line_before, line, ramp(cycles, 0, 0.25)), .swing = size * swing};
}

Arm sweep(const Beat& beat, double line) {
    return {.line = line, .swing = 1.2 * beat.size * wave(beat.cycles)};
}

Arm edge_sweep(const Beat& beat) {
    return sweep(beat, level);
}

Arm flat_sweep(const Beat& beat) {
    return {.aside = 1.2 * beat.size * wave(beat.cycles), .follow = 0.9};
}

Arm chops(const Beat& beat) {
    return {.swing = 0.4 + 0.95 * beat.size * wave(beat.cycles)};
}

Arm slashes(const Beat& beat) {
    return sweep(beat, std::copysign(diagonal, uniform(beat.seed, 11)));
}

Arm figure_of_eight(const Beat& beat) {
    const double across = std::cos(full_turn * beat.cycles);
    const double down = -std::cos(2 * full_turn * beat.cycles);
    return {.swing = 0.55 * beat.size * wave(2 * beat.cycles),
            .aside = beat.size * wave(beat.cycles),
            .roll = std::atan2(across, 1.1 * down)}; // The edge leads.
}

Arm spin(const Beat& beat) {
    return {.line = level, .swing = full_turn * beat.cycles, .roll = level * uniform(beat.seed, 11), .follow = 0};
}

Arm windmill(const Beat& beat) {
    return {.line = 0.3 * uniform(beat.seed, 11), .swing = -full_turn * beat.cycles, .follow = 0};
}

Arm stirring(const Beat& beat) {
    const double cone = 0.5 * beat.size;
    return {.swing = cone * wave(beat.cycles), .aside = cone * wave(beat.cycles + 0.25), .reach = 0.55, .follow = 0.4};
}

Arm jabs(const Beat& beat) {
    return {.swing = 0.1 * uniform(beat.seed, 11), .reach = 0.4 + 0.2 * beat.size * wave(beat.cycles)};
}

Arm lunges(const Beat& beat) {
    Arm arm = jabs(beat);
    arm.advance = 0.1 + 0.2 * wave(beat.cycles);
    return arm;
}

Arm wiper(const Beat& beat) {
    return {.line = 1.1 * beat.size * wave(beat.cycles), .swing = 0.8, .roll = level, .reach = 0.55, .follow = 0.2};
}

Arm wrist_waggle(const Beat& beat) {
    return {.line = level, .swing = 0.35 * beat.size * wave(beat.cycles), .reach = 0.6, .follow = 0, .advance = 0.15};
}

Arm full_cuts(const Beat& beat) {
    const double line = level * uniform(beat.seed, 11);
    return cut(beat.cycles, beat.size, line, line);
}

Arm cycle_of_cuts(const Beat& beat) {
    const auto line = [](double cycles) {
        constexpr std::array lines{diagonal, -diagonal, level, -level, 0.0};
        return lines[static_cast<std::size_t>(glm::mod(std::floor(cycles), static_cast<double>(lines.size())))];
    };
    return cut(beat.cycles, beat.size, line(beat.cycles - 1), line(beat.cycles));
}

/// Starts a cut from one side, then goes over the top and cuts from the other.
Arm feints(const Beat& beat) {
    const auto part = [&](double from, double to) { return ramp(beat.cycles, from, to); };
    const double swing = 1.3 * part(0, 0.2) - 0.7 * part(0.2, 0.35) + 0.7 * part(0.35, 0.55) - 2.2 * part(0.55, 0.75) +
                         0.9 * part(0.75, 1);
    return {.line = 1.2 * (1 - 2 * part(0.33, 0.55) + 2 * part(0.85, 1)), .swing = beat.size * swing};
}

Arm stepping_sweep(const Beat& beat) {
    Arm arm = sweep(beat, 1.2);
    arm.advance = 0.35 * wave(beat.cycles / 6);
    return arm;
}

Arm bursts(const Beat& beat) {
    Arm arm = sweep(beat, level * uniform(beat.seed, 11));
    arm.swing *= 0.7 * (ramp(beat.cycles / 6, 0, 0.1) - ramp(beat.cycles / 6, 0.5, 0.6));
    return arm;
}

/// Four quick sweeps, then a long rest with the blade drawn back.
Arm flurries(const Beat& beat) {
    constexpr double share = 0.29;
    const double sweeps = 4 * std::min(glm::fract(beat.cycles) / share, 1.0);
    return {.line = level + 0.3 * uniform(beat.seed, 11), .swing = 1.2 * beat.size * std::cos(half_turn * sweeps)};
}

Arm smooth_noise(const Beat& beat) {
    // Each channel has a rate of its own, so that they never all come to rest at once.
    const auto channel = [&](int index) { return noise(beat.seed, 11 + index, beat.cycles * (2.3 - 0.29 * index)); };
    return {.swing = 0.2 + 1.1 * beat.size * channel(0),
            .aside = 1.2 * beat.size * channel(1),
            .roll = level * channel(2),
            .reach = 0.48 + 0.14 * channel(3)};
}

Arm drifting_sweep(const Beat& beat) {
    const double cycles = beat.cycles + noise(beat.seed, 11, beat.cycles / 4);
    return sweep({cycles, beat.size, beat.seed}, level + 0.5 * noise(beat.seed, 12, beat.cycles / 5));
}

Arm random_cuts(const Beat& beat) {
    const double cycles = beat.uneven();
    const double size = beat.size * (0.9 + 0.2 * uniform(beat.seed, 11, cycles));
    return cut(cycles, size, 2 * uniform(beat.seed, 12, cycles - 1), 2 * uniform(beat.seed, 12, cycles));
}

Arm random_jabs(const Beat& beat) {
    const double cycles = beat.uneven();
    const double out = ramp(cycles, 0.2, 0.5) - ramp(cycles, 0.5, 0.9);
    return {.swing = 0.3 * noise(beat.seed, 11, cycles),
            .aside = 0.25 * noise(beat.seed, 12, cycles),
            .reach = 0.2 + 0.37 * beat.size * out,
            .advance = 0.1 * out * (1 + uniform(beat.seed, 13, cycles))};
}

Quat turn_of(const Arm& arm, double share) {
    const auto about = [](double angle, const Vec3& axis) { return glm::angleAxis(angle, axis); };
    return about(arm.line, {0, 0, -1}) * about(share * arm.aside, {0, -1, 0}) * about(share * arm.swing, {1, 0, 0}) *
           about(arm.roll, {0, 0, -1});
}

template <Arm (*Motion)(const Beat&)>
FlailPose play(double seconds, double hertz, std::uint64_t seed) {
    const Arm arm = Motion({seconds * hertz + 3 * (1 + uniform(seed, 0)), 1 + 0.2 * uniform(seed, 1), seed});
    const Vec3 eyes{0.05 * uniform(seed, 2), 1.6 + 0.08 * uniform(seed, 3), 0.08 * uniform(seed, 4) - arm.advance};
    const Vec3 pivot = eyes + Vec3{0.1, -0.3 + 0.12 * uniform(seed, 5), 0};
    FlailPose pose{{eyes}, {pivot + turn_of(arm, arm.follow) * Vec3{0, 0, -arm.reach}, turn_of(arm, 1)}};
    if (seed % 2 == 1) {
        pose.head.position.x *= -1;
        pose.grip.position.x *= -1;
        pose.grip.orientation.y *= -1;
        pose.grip.orientation.z *= -1;
    }
    return pose;
}

} // namespace

std::span<const Flail> flails() {
    static constexpr auto all = std::to_array<Flail>({
        {"flat sweep", true, play<flat_sweep>},
        {"edge sweep", true, play<edge_sweep>},
        {"chops", true, play<chops>},
        {"slashes", true, play<slashes>},
        {"figure of eight", true, play<figure_of_eight>},
        {"spin", true, play<spin>},
        {"windmill", true, play<windmill>},
        {"stirring", true, play<stirring>},
        {"jabs", true, play<jabs>},
        {"lunges", true, play<lunges>},
        {"wiper", true, play<wiper>},
        {"wrist waggle", true, play<wrist_waggle>},
        {"full cuts", true, play<full_cuts>},
        {"cycle of cuts", true, play<cycle_of_cuts>},
        {"feints", true, play<feints>},
        {"stepping sweep", true, play<stepping_sweep>},
        {"bursts", true, play<bursts>},
        {"flurries", true, play<flurries>},
        {"smooth noise", false, play<smooth_noise>},
        {"drifting sweep", false, play<drifting_sweep>},
        {"random cuts", false, play<random_cuts>},
        {"random jabs", false, play<random_jabs>},
    });
    return all;
}

} // namespace marionette::testing
