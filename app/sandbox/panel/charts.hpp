#pragma once

#include "app/sandbox/scenes/compare_scene.hpp"
#include "app/sandbox/scenes/robot_scene.hpp"

namespace marionette::sandbox {

/// Fills the current ImGui window with plots of each solver's error, iterations and time.
void lay_out_plots(const CompareScene& scene);

/// Draws the solvers' names at the foot of the canvas, for the scene to show.
void draw_solver_labels();

/// Fills the current ImGui window with a gauge for each joint of one arm.
void lay_out_gauges(const RobotScene& scene, std::size_t arm);

} // namespace marionette::sandbox
