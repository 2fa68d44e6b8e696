#include "engine/ui/joint_sliders.hpp"

#include "engine/ui/widgets.hpp"

#include <cmath>

namespace marionette::ui {
namespace {

bool slider(const char* format, double per_unit, const Range& range, double unlimited, double& value) {
    if (range.width() == 0) {
        ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
        return false;
    }
    const double low = per_unit * (std::isfinite(range.min) ? range.min : std::min(range.max, 0.0) - unlimited);
    const double high = per_unit * (std::isfinite(range.max) ? range.max : std::max(range.min, 0.0) + unlimited);
    const double digits = per_unit == 1 ? 1e3 : 1;
    double shown = std::round(per_unit * value * digits) / digits + 0.0; // Never "-0".
    ImGui::PushID(format);
    const LowGrips grips;
    const bool moved = ImGui::SliderScalar("##value", ImGuiDataType_Double, &shown, &low, &high, format,
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    value = moved ? shown / per_unit : value;
    return moved;
}

} // namespace

bool joint_sliders(const Joint& joint, JointValues& values) {
    constexpr double degrees = glm::degrees(1.0);
    constexpr std::array formats{"X %.0f°", "Y %.0f°", "Z %.0f°"};
    const int count = joint.mimic ? 0 : std::min(value_count(joint.kind), 3);
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(std::max(count, 1)) -
                         spacing);
    bool moved = false;
    if (count == 0) {
        ImGui::Dummy({0, ImGui::GetFrameHeight()});
    } else if (joint.kind == JointKind::slider) {
        moved = slider("%.3f", 1, joint.limits[0], 1, values[0]);
    } else if (joint.kind == JointKind::hinge) {
        moved = slider("%.0f°", degrees, joint.limits[0], half_turn, values[0]);
    }
    for (std::size_t axis = 0; count == 3 && axis < 3; ++axis) {
        if (axis > 0) {
            ImGui::SameLine();
        }
        const bool ranged = joint.kind == JointKind::ball && !joint.cone;
        moved |= slider(formats[axis], degrees, ranged ? joint.limits[axis] : Range{}, half_turn,
                        values[joint.kind == JointKind::free ? 3 + axis : axis]);
    }
    ImGui::PopItemWidth();
    return moved;
}

} // namespace marionette::ui
