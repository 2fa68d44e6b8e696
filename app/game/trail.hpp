#pragma once

#include <marionette/geometry.hpp>

#include <array>

namespace marionette::game {

struct PoseSample {
    double time = 0;
    Rigid sword;
    Vec3 head{0};
};

/// A ring buffer of the player's poses over the last second or more.
class PoseHistory {
public:
    /// Times must not decrease.
    void add(const PoseSample& sample);
    void clear() { count_ = 0; }

    [[nodiscard]] bool reaches_back_to(double time) const { return count_ > 0 && nth(0).time <= time; }

    /// Interpolates between samples, and clamps outside them. There must be at least one.
    [[nodiscard]] PoseSample at(double time) const;

private:
    static constexpr std::size_t capacity = 512;

    /// The oldest is 0.
    [[nodiscard]] const PoseSample& nth(std::size_t index) const {
        return ring_[(end_ + capacity - count_ + index) % capacity];
    }

    std::array<PoseSample, capacity> ring_;
    std::size_t end_ = 0;
    std::size_t count_ = 0;
};

} // namespace marionette::game
