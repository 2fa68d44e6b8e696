#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <string_view>

namespace marionette::sandbox::compare {

enum class Pace { freely, slowly, step_by_step };

/// The scene, set up to show one thing. Places are from a chain's root.
struct Lesson {
    std::string_view solvers;
    int joints = 0;
    Pace pace = Pace::step_by_step;
    /// Of the tips. A straight chain would be a singular case, with all of the Jacobian's columns parallel.
    Vec3 start{0};
    Vec3 target{0};
    std::string_view prompt;
};

inline constexpr std::array<std::string_view, 3> lesson_names{"textbook", "curl", "stall"};

inline constexpr std::array<Lesson, lesson_names.size()> lessons{
    {{.solvers = "analytic, ccd-textbook, fabrik-textbook, jacobian",
      .joints = 4,
      .start = Vec3{0, 0.37, 0},
      .target = {-0.165, 0.27, 0}},
     {.solvers = "ccd-textbook, ccd",
      .joints = 20,
      .start = Vec3{0, 0.38, 0},
      .target = {-0.14, 0.16, 0},
      .prompt = "Step or iterate. Whole turns, tip first, coil the chain. The cure: each joint takes a share."},
     {.solvers = "ccd-textbook, ccd",
      .joints = 20,
      .pace = Pace::slowly,
      .start = Vec3{-0.14, 0.16, 0},
      .target = {-0.16, 0.351, 0},
      .prompt = "Near full reach one joint alone gains little, so CCD stalls. The cure is momentum."}}};

} // namespace marionette::sandbox::compare
