#pragma once

#include <fmt/core.h>

#include <string>

namespace marionette {

/// `robot` is FILE or FILE:EFFECTOR. By default the effector is the first joint behind the most hinges and sliders.
/// With several effectors, joined by commas, only the worst cases are measured.
void measure_robot(const std::string& robot);
void measure_ball_trees();
void measure_ball_chain();
void measure_scaling();
void measure_limbs();
void measure_body();
void measure_avatar();
void measure_skinning();

inline void print_row(std::string_view measure, std::string_view figure, std::string_view goal, bool met,
                      std::string_view detail) {
    fmt::print("  {:<30} {:>9}  goal {:<8} {:<6}  {}\n", measure, figure, goal, met ? "met" : "MISSED", detail);
}

inline void print_speedup(std::string_view measure, double ratio, double goal, std::string_view detail) {
    print_row(measure, fmt::format("{:.1f}x", ratio), fmt::format("{}x", goal), ratio >= goal, detail);
}

inline void print_share(std::string_view measure, double percent, double goal, std::string_view detail) {
    print_row(measure, fmt::format("{:.2f}%", percent), fmt::format("{}%", goal), percent >= goal, detail);
}

} // namespace marionette
