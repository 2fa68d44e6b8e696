#include "engine/ui/joint_sliders.hpp"

#include "engine/ui/widgets.hpp"

#include <cmath>

namespace marionette::ui {
namespace {

struct Unit {
    const char* format; ///< For ImGui, and the same for a live slider:
    SliderScale scale;
    double unlimited; ///< How far a slider reaches where the joint has no limit.
};

constexpr double degrees = glm::degrees(1.0);
constexpr Unit length{"%.3f", {.decimals = 3}, 1};
constexpr Unit angle{"%.0f°", {.per_unit = degrees, .suffix = "°"}, half_turn};
constexpr std::array<Unit, 3> axis_angles{
    {{"X %.0f°", {.per_unit = degrees, .prefix = "X ", .suffix = "°"}, half_turn},
     {"Y %.0f°", {.per_unit = degrees, .prefix = "Y ", .suffix = "°"}, half_turn},
     {"Z %.0f°", {.per_unit = degrees, .prefix = "Z ", .suffix = "°"}, half_turn}}};

std::optional<double> plain_slider(const char* format, double value, const SliderScale& scale) {
    const double digits = std::pow(10, scale.decimals);
    double shown = std::round(scale.per_unit * value * digits) / digits + 0.0; // Never "-0".
    const LowGrips grips;
    const bool moved = ImGui::SliderScalar("##value", ImGuiDataType_Double, &shown, &scale.low, &scale.high, format,
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    return moved ? std::optional(shown / scale.per_unit) : std::nullopt;
}

std::optional<JointValues> lay_out_sliders(const Joint& joint, const JointValues& values, LiveSliders* live) {
    std::optional<JointValues> changed;
    const auto slider = [&](const Unit& unit, const Range& range, std::size_t index) {
        if (range.width() == 0) {
            ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
            return;
        }
        SliderScale scale = unit.scale;
        scale.low = scale.per_unit * (std::isfinite(range.min) ? range.min : std::min(range.max, 0.0) - unit.unlimited);
        scale.high =
            scale.per_unit * (std::isfinite(range.max) ? range.max : std::max(range.min, 0.0) + unit.unlimited);
        ImGui::PushID(unit.format);
        if (const std::optional<double> moved = live != nullptr ? live->slider("##value", values[index], scale)
                                                                : plain_slider(unit.format, values[index], scale)) {
            changed.emplace(values)[index] = *moved;
        }
        ImGui::PopID();
    };
    const int count = joint.mimic ? 0 : std::min(value_count(joint.kind), 3);
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(std::max(count, 1)) -
                         spacing);
    if (count == 0) {
        ImGui::Dummy({0, ImGui::GetFrameHeight()});
    } else if (joint.kind == JointKind::slider) {
        slider(length, joint.limits[0], 0);
    } else if (joint.kind == JointKind::hinge) {
        slider(angle, joint.limits[0], 0);
    }
    for (std::size_t axis = 0; count == 3 && axis < 3; ++axis) {
        if (axis > 0) {
            ImGui::SameLine();
        }
        const bool ranged = joint.kind == JointKind::ball && !joint.cone;
        slider(axis_angles[axis], ranged ? joint.limits[axis] : Range{},
               joint.kind == JointKind::free ? 3 + axis : axis);
    }
    ImGui::PopItemWidth();
    return changed;
}

} // namespace

bool joint_sliders(const Joint& joint, JointValues& values) {
    const std::optional<JointValues> changed = lay_out_sliders(joint, values, nullptr);
    values = changed.value_or(values);
    return changed.has_value();
}

std::optional<JointValues> joint_sliders(const Joint& joint, const JointValues& values, LiveSliders& sliders) {
    return lay_out_sliders(joint, values, &sliders);
}

} // namespace marionette::ui
