#include "app/sandbox/scenes/crowd/crowd.hpp"

#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"

#include <marionette/body.hpp>

#include <random>

namespace marionette::sandbox::crowd {
namespace {

constexpr int key_count = 96;
constexpr double usual_eye_height = Proportions{}.eye_height;

/// Of a right hand, in metres from the eyes of someone of usual height.
struct Sweep {
    Vec3 middle;
    Vec3 swing;
    double pitch; ///< Degrees that the forearm is raised from hanging.
    double yaw;   ///< Degrees that it is then turned outward.

    [[nodiscard]] Rigid at(double beat) const {
        return {middle + swing * std::sin(beat), ik::yawed(glm::radians(-yaw)) * ik::pitched(glm::radians(pitch))};
    }
};

constexpr Sweep hanging{{0.25, -0.8, -0.08}, {0, 0, 0.07}, 20, 0};
constexpr Sweep waving{{0.38, 0.08, -0.2}, {0.13, 0, 0}, 165, 40};
constexpr Sweep cheering{{0.3, 0.28, -0.14}, {0, 0.1, 0}, 170, 10};
constexpr Sweep clapping{{0.11, -0.3, -0.34}, {0.08, 0, 0}, 115, -20};
constexpr Sweep boxing{{0.15, -0.18, -0.42}, {0, 0, 0.16}, 110, -10};
constexpr Sweep flapping{{0.55, -0.28, -0.25}, {0, 0.18, 0}, 90, 55};

struct Gesture {
    std::array<Sweep, 2> hands;
    double lag; ///< Of the right hand behind the left, in radians.
};

constexpr std::array<Gesture, 8> gestures{{{{hanging, waving}, 0},
                                           {{waving, hanging}, 0},
                                           {{waving, waving}, half_turn},
                                           {{cheering, cheering}, 0},
                                           {{hanging, cheering}, 0},
                                           {{clapping, clapping}, 0},
                                           {{boxing, boxing}, half_turn},
                                           {{flapping, flapping}, 0}}};

void add_key(formats::DeviceTracks& device, double time, const Rigid& pose) {
    device.given = true;
    device.position.push_back({time, pose.position});
    device.orientation.push_back({time, pose.orientation});
}

} // namespace

formats::Take onlooker_take(unsigned seed) {
    std::mt19937 random(seed);
    const auto between = [&](double least, double most) {
        return glm::mix(least, most, static_cast<double>(random()) / std::mt19937::max());
    };
    const double height = between(1.48, 1.78);
    const Gesture& first = gestures[random() % gestures.size()];
    const Gesture& second = gestures[random() % gestures.size()];
    const double beats = std::round(between(6, 10));
    const double start = between(0, full_turn);
    const double sway = seed % 3 == 1 ? between(0.22, 0.32) : between(0.02, 0.08); // Some pace to and fro.
    const double glance = between(-0.6, 0.6);

    formats::Take take{.duration = between(6, 9)};
    for (int key = 0; key <= key_count; ++key) {
        const double time = take.duration * key / key_count;
        const double cycle = start + full_turn * key / key_count;
        const double beat = beats * cycle;
        const Vec3 eyes{sway * std::sin(2 * cycle), height - 0.015 * (1 + std::sin(beat)), 0};
        add_key(take.head, time,
                {eyes, ik::yawed(glance * std::sin(cycle + 1)) * ik::pitched(0.12 * std::sin(3 * cycle))});
        for (const std::size_t side : both_sides) {
            const auto pose_in = [&](const Gesture& gesture) {
                return gesture.hands[side].at(beat - (side == right ? gesture.lag : 0));
            };
            Rigid grip =
                ik::as_right(side, blend(pose_in(first), pose_in(second), glm::smoothstep(-0.4, 0.4, std::sin(cycle))));
            grip.position = eyes + grip.position * (height / usual_eye_height);
            add_key(take.hands[side], time, grip);
        }
    }
    return take;
}

} // namespace marionette::sandbox::crowd
