// Between XrTime and real time, which is the steady clock's count of nanoseconds. A live XrTime is that count.
//
// Where only frames advance the clock, all the real time that a frame has taken converts to that frame's display
// time. A program that locates things "now" then gets the same answers in every run.
#pragma once

#include "engine/simulator/world.hpp"

namespace marionette::simulator {

inline constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;

// Each throws XR_ERROR_TIME_INVALID for a time that the other side cannot represent.
[[nodiscard]] XrTime from_real_time(const World& world, std::int64_t seconds, std::int64_t nanoseconds);
[[nodiscard]] std::int64_t to_real_time(const World& world, XrTime time);

} // namespace marionette::simulator
