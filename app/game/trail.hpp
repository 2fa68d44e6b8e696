#pragma once

#include <marionette/geometry.hpp>

#include <array>

namespace marionette::game {

struct Glimpse {
    double time = 0;
    Rigid sword;
    Vec3 head{0};
};

/// Where the player has been over the last second or more.
class Trail {
public:
    /// Time must not go back.
    void add(const Glimpse& glimpse);
    void clear() { count_ = 0; }

    [[nodiscard]] bool reaches_back_to(double time) const { return count_ > 0 && nth(0).time <= time; }

    /// Between two glimpses, a blend; outside them all, the nearest. It must not be empty.
    [[nodiscard]] Glimpse at(double time) const;

private:
    static constexpr std::size_t capacity = 512;

    /// The oldest is 0.
    [[nodiscard]] const Glimpse& nth(std::size_t index) const {
        return ring_[(end_ + capacity - count_ + index) % capacity];
    }

    std::array<Glimpse, capacity> ring_;
    std::size_t end_ = 0;
    std::size_t count_ = 0;
};

} // namespace marionette::game
