#include "app/game/trail.hpp"

#include <algorithm>

namespace marionette::game {

void PoseHistory::add(const PoseSample& sample) {
    constexpr double closest_s = 0.0025; // At higher rates, replace the newest so that the ring still spans 1 s.
    if (count_ < 2 || nth(count_ - 1).time - nth(count_ - 2).time >= closest_s) {
        end_ = (end_ + 1) % capacity;
        count_ = std::min(count_ + 1, capacity);
    }
    ring_[(end_ + capacity - 1) % capacity] = sample;
}

PoseSample PoseHistory::at(double time) const {
    std::size_t before = 0;
    std::size_t after = count_ - 1;
    while (after - before > 1) {
        const std::size_t middle = (before + after) / 2;
        (nth(middle).time <= time ? before : after) = middle;
    }
    const PoseSample& a = nth(before);
    const PoseSample& b = nth(after);
    const double fraction = b.time > a.time ? std::clamp((time - a.time) / (b.time - a.time), 0.0, 1.0) : 1;
    return {time, blend(a.sword, b.sword, fraction), glm::mix(a.head, b.head, fraction)};
}

} // namespace marionette::game
