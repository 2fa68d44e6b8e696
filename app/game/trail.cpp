#include "app/game/trail.hpp"

#include <algorithm>

namespace marionette::game {

void Trail::add(const Glimpse& glimpse) {
    constexpr double closest_s = 0.0025; // At higher frame rates the newest is replaced, so the ring still spans 1 s.
    if (count_ < 2 || nth(count_ - 1).time - nth(count_ - 2).time >= closest_s) {
        end_ = (end_ + 1) % capacity;
        count_ = std::min(count_ + 1, capacity);
    }
    ring_[(end_ + capacity - 1) % capacity] = glimpse;
}

Glimpse Trail::at(double time) const {
    std::size_t before = 0;
    std::size_t after = count_ - 1;
    while (after - before > 1) {
        const std::size_t middle = (before + after) / 2;
        (nth(middle).time <= time ? before : after) = middle;
    }
    const Glimpse& a = nth(before);
    const Glimpse& b = nth(after);
    const double share = b.time > a.time ? std::clamp((time - a.time) / (b.time - a.time), 0.0, 1.0) : 1;
    return {time, blend(a.sword, b.sword, share), glm::mix(a.head, b.head, share)};
}

} // namespace marionette::game
