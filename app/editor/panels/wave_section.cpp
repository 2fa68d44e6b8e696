#include "app/editor/panels/side_panel.hpp"

#include "app/editor/panels/controls.hpp"

namespace marionette::editor {
namespace {

constexpr double degrees = glm::degrees(1.0);

/// Shows `value` times `per_unit`, which `shown` bounds.
void slider_row(const char* name, double& value, double per_unit, const Range& shown, const char* format,
                const char* help) {
    ImGui::PushID(name);
    ui::label(name);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const ui::LowGrips grips;
    if (double number = value * per_unit;
        ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, &shown.min, &shown.max, format)) {
        value = std::isnan(number) ? value : shown.clamp(number) / per_unit;
    }
    tooltip(help);
    ImGui::PopID();
}

} // namespace

void lay_out_wave_section(Workspace& work) {
    WaveTool& tool = work.wave;
    if (section("Wave", "Close")) {
        work.toggle_wave();
    }
    ui::label("Joints");
    ui::choose(std::array{"Selected", "And below", "Ticked"}, tool.scope);

    const Wave wave = tool.wave(work.document());
    const auto has = [&](JointKind kind) {
        return std::ranges::any_of(wave.joints, [&](const WaveJoint& waving) {
            return work.document().skeleton()[waving.joint].kind == kind;
        });
    };
    slider_row("Amplitude", tool.settings.amplitude, degrees, {0, 90}, "%.0f°",
               "How far each joint turns to either side of the pose. Ctrl-click to type.");
    slider_row("Period", tool.settings.period, 1, {0.2, 8}, "%.1f s", "The time of one cycle. Ctrl-click to type.");
    slider_row("Phase", tool.settings.lag, degrees, {-180, 180}, "%.0f° a joint",
               "How far each joint lags behind the one above it. Ctrl-click to type.");
    // A row that the chosen joints do not need is greyed, not hidden, so that the ticks below stay where they are.
    const auto in_skeleton = [&](JointKind kind) {
        return std::ranges::count(work.document().skeleton().joints(), kind, &Joint::kind) > 0;
    };
    if (in_skeleton(JointKind::slider)) {
        ImGui::BeginDisabled(!has(JointKind::slider));
        slider_row("Slide", tool.settings.slider_amplitude, 1, {0, 1 / work.viewpoint.stage_from_model.scale.x}, "%.3f",
                   "The amplitude of sliders, in the file's units");
        ImGui::EndDisabled();
    }
    if (in_skeleton(JointKind::ball) || in_skeleton(JointKind::free)) {
        ImGui::BeginDisabled(!has(JointKind::ball) && !has(JointKind::free));
        ui::label("Ball axis");
        ui::choose(std::array{"X", "Y", "Z"}, tool.settings.axis);
        ImGui::EndDisabled();
    }
    ui::label("Bake");
    ImGui::SetNextItemWidth(110);
    {
        const ui::LowGrips grips;
        ImGui::SliderInt("##cycles", &tool.cycles, 1, 10, tool.cycles == 1 ? "1 cycle" : "%d cycles",
                         ImGuiSliderFlags_NoInput);
    }
    ImGui::SameLine();
    if (ui::choice_button("Bake to keys", !wave.joints.empty(), ImGui::GetContentRegionAvail().x)) {
        work.bake_wave();
    }
    tooltip("Make a clip of keys that loops (K)");
}

} // namespace marionette::editor
