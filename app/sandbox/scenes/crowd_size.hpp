#pragma once

namespace marionette::sandbox {

inline constexpr int usual_crowd = 100;
inline constexpr int largest_crowd = 1000;

} // namespace marionette::sandbox
