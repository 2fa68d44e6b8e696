#include "engine/ui/live_sliders.hpp"

#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"
#include "engine/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ui {
namespace {

constexpr float grip_margin = 2; // As ImGui's own, so that the grip lies under the pointer that drags it.

double shown_value(double value, const SliderScale& scale) {
    double steps = 1;
    for (int digit = 0; digit < scale.decimals; ++digit) {
        steps *= 10;
    }
    return std::round(scale.per_unit * value * steps) / steps + 0.0; // Never "-0".
}

} // namespace

LiveSliders::LiveSliders() {
    constexpr std::size_t most_that_show = 32;
    sliders_.reserve(most_that_show);
}

std::optional<double> LiveSliders::slider(const char* id, const double& value, const SliderScale& scale) {
    double shown = shown_value(value, scale);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
    const bool moved = ImGui::SliderScalar(id, ImGuiDataType_Double, &shown, &scale.low, &scale.high, "",
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(2);
    if (ImGui::IsItemVisible()) {
        const ImDrawList& window = *ImGui::GetWindowDrawList();
        sliders_.push_back({&value, scale, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), window.GetClipRectMin(),
                            window.GetClipRectMax()});
    }
    return moved ? std::optional(shown / scale.per_unit) : std::nullopt;
}

void LiveSliders::draw(Layer& layer) const {
    Fingerprint values;
    for (const Slider& each : sliders_) {
        values.add(shown_value(*each.value, each.scale));
    }
    ImDrawList* pen = layer.redraw(values);
    if (pen == nullptr) {
        return;
    }
    ImFont& font = font_of(TextSize::normal);
    const float points = font_points[static_cast<std::size_t>(TextSize::normal)];
    const float grip_width = ImGui::GetStyle().GrabMinSize;
    for (const auto& [value, scale, low, high, clip_low, clip_high] : sliders_) {
        const double shown = shown_value(*value, scale);
        const double share = scale.high > scale.low ? (shown - scale.low) / (scale.high - scale.low) : 0;
        const float travel = high.x - low.x - 2 * grip_margin - grip_width;
        const float left = low.x + grip_margin + travel * static_cast<float>(std::clamp(share, 0.0, 1.0));
        const float top = std::max(high.y - (high.y - low.y - grip_margin) * low_grip_share, clip_low.y);
        if (const float foot = std::min(high.y, clip_high.y); foot > top) {
            pen->AddRectFilled({left, top}, {left + grip_width, foot}, accent_colour);
        }
        const ShortText number = ShortText::number(scale.prefix, shown, scale.decimals, scale.suffix);
        const std::string_view text = number;
        const char* const end = text.data() + text.size();
        const float width = std::ceil(font.CalcTextSizeA(points, FLT_MAX, 0, text.data(), end).x);
        const ImVec4 clip{low.x, std::max(low.y, clip_low.y), high.x, std::min(high.y, clip_high.y)};
        pen->AddText(&font, points, {std::max(low.x, (low.x + high.x - width) / 2), (low.y + high.y - points) / 2},
                     ImGui::GetColorU32(ImGuiCol_Text), text.data(), end, 0, &clip);
    }
}

} // namespace marionette::ui
