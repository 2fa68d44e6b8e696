#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace marionette::sandbox::compare {

enum class Pace { freely, slowly, step_by_step };

/// The scene, set up to show one thing. Places are from a chain's root.
struct Lesson {
    std::string_view solvers;
    int joints = 0;
    Pace pace = Pace::step_by_step;
    std::optional<Vec3> start; ///< Where the chains' tips start. By default they are straight.
    Vec3 target{0};
    std::string_view prompt;
};

inline constexpr std::array<std::string_view, 3> lesson_names{"textbook", "curl", "stall"};

inline constexpr std::array<Lesson, lesson_names.size()> lessons{
    {{.solvers = "analytic, ccd-textbook, fabrik-textbook, jacobian", .joints = 4, .target = {-0.16, 0.2, 0}},
     {.solvers = "ccd-textbook, ccd",
      .joints = 20,
      .target = {-0.14, 0.16, 0},
      .prompt = "Iterate: whole turns, tip first, coil the chain. The cure is to share each turn out."},
     {.solvers = "ccd-textbook, ccd",
      .joints = 20,
      .pace = Pace::slowly,
      .start = Vec3{-0.14, 0.16, 0},
      .target = {-0.2, 0.33, 0},
      .prompt = "Near full reach one joint alone gains little, so CCD stalls. The cure is momentum."}}};

} // namespace marionette::sandbox::compare
