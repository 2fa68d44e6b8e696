#pragma once

#include "engine/platform/stopwatch.hpp"

#include <string>

namespace marionette::cli {

/// Shows progress on standard error: a bar on a terminal, and otherwise a line every 10%.
/// Work that takes under half a second shows nothing.
class ProgressLine {
public:
    explicit ProgressLine(std::string title) : title_(std::move(title)) {}

    /// `share` is from 0 to 1.
    void show(double share);
    void finish();

private:
    std::string title_;
    platform::Stopwatch since_start_;
    int shown_percent_ = -1;
};

} // namespace marionette::cli
