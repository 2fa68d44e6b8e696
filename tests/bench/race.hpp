#pragma once

#include <functional>
#include <vector>

namespace marionette {

/// The processor time that this thread has used.
[[nodiscard]] double thread_microseconds();

/// Does the cases from `first` up to `end`.
using Contestant = std::function<void(int first, int end)>;

/// Each one's mean microseconds of processor time for a case. They take turns, a batch at a time, so that a change in
/// the machine's speed falls on all alike.
[[nodiscard]] std::vector<double> race(const std::vector<Contestant>& contestants, int cases, int batch);

} // namespace marionette
