// The robot scene's commands, and its part of the panel.
#include "app/sandbox/controls.hpp"

#include "app/sandbox/scenes/robot/gauge.hpp"
#include "app/sandbox/scenes/robot/robot_scene.hpp"
#include "engine/platform/status.hpp"
#include "engine/ui/short_text.hpp"

namespace marionette::sandbox::robot {

void RobotScene::add_commands() {
    commands.add(
        "motion_scale",
        [this](const CommandValue& value) { motion_scale_ = as_number(value, motion_scales.min, motion_scales.max); },
        [this] { return motion_scale_; });
    commands.add_flag("stand_behind", stands_behind_, Key::t, [this] { place(); });
    commands.add("episode", [this](const CommandValue& value) {
        if (const std::string& action = as_text(value); action == "start") {
            episodes_.start();
        } else if (action == "keep") {
            episodes_.keep();
        } else if (action == "discard") {
            episodes_.discard();
        } else {
            throw Failure("it must be start, keep or discard");
        }
    });
    commands.bind(Key::r, "episode", [this] { return episodes_.is_recording() ? "keep" : "start"; });
    commands.bind(Key::backspace, "episode", "discard");
}

void RobotScene::lay_out(Controls& controls) const {
    if (!steering_.is_limited()) {
        controls.solver_rows();
        ui::wrapped_text(steering_.refusal().empty() ? ui::ShortText("No speed limits or collision checks")
                                                     : ui::ShortText("No limits. Using auto: {}", steering_.refusal()));
    } else {
        constexpr std::array scales{0.25, 0.5, 1.0, 2.0};
        const auto lit = static_cast<int>(std::ranges::find(scales, motion_scale_) - scales.begin());
        ui::label("Motion");
        if (const int chosen = ui::choice_row(std::array{"0.25×", "0.5×", "1×", "2×"}, lit); chosen != lit) {
            controls.send("motion_scale", scales[chosen]);
        }
        ui::label("Episode");
        const bool is_recording = episodes_.is_recording();
        if (ui::lit_button(is_recording ? "Keep" : "Start", is_recording, 106)) {
            controls.send("episode", is_recording ? "keep" : "start");
        }
        ImGui::SameLine();
        ImGui::BeginDisabled(!is_recording);
        if (ui::wide_button("Discard")) {
            controls.send("episode", "discard");
        }
        ImGui::EndDisabled();
        controls.checkbox("Stand behind it", "stand_behind");
    }
    if (targets_.empty()) {
        return;
    }
    controls.charts([&] {
        const std::vector<int>& joints = steering_.robot().arms[selected].joints;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            draw_gauge_track(*ImGui::GetWindowDrawList(), steering_.skeleton()[joints[i]],
                             ui::column(controls.inside_charts, i, joints.size()));
        }
    });
}

} // namespace marionette::sandbox::robot
