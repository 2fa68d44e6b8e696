#include "app/cli/progress_line.hpp"

#include "engine/platform/platform.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::cli {

void ProgressLine::show(double share) {
    constexpr double timeout_s = 0.5;
    constexpr int bar_width = 30;
    if (since_start_.seconds() < timeout_s) {
        return;
    }
    static const bool terminal = platform::errors_go_to_terminal();
    const int step = terminal ? 1 : 10;
    const int percent = static_cast<int>(100 * std::clamp(share, 0.0, 1.0)) / step * step;
    if (percent <= shown_percent_) {
        return;
    }
    shown_percent_ = percent;
    if (terminal) {
        platform::write_to_standard_error(fmt::format("\r{} [{:<{}}] {}%{}", title_,
                                                      std::string(percent * bar_width / 100, '#'), bar_width, percent,
                                                      percent == 100 ? "\n" : ""));
    } else {
        platform::write_to_standard_error(fmt::format("{}: {}%\n", title_, percent));
    }
}

void ProgressLine::finish() {
    if (shown_percent_ >= 0) {
        show(1);
    }
}

} // namespace marionette::cli
