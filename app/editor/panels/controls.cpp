#include "app/editor/panels/controls.hpp"

namespace marionette::editor {

void begin_pane(const char* name, const Rect& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(area.corner));
    ImGui::SetNextWindowSize(im(area.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

void begin_dialog(const char* title, float width) {
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const Point screen = point_of(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos({-8, -8});
    ImGui::SetNextWindowSize(im(screen + 16.0));
    ImGui::SetNextWindowBgAlpha(0.6F);
    ImGui::Begin("veil", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::End();
    ImGui::SetNextWindowPos(im(screen * Point{0.5, 0.46}), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(22, 18));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    ImGui::PushFont(&ui::font_of(ui::TextSize::large));
    ImGui::TextUnformatted(title);
    ImGui::PopFont();
    ImGui::Spacing();
}

void end_dialog(bool close) {
    if (close) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void heading(const char* text) {
    ImGui::PushFont(&ui::font_of(ui::TextSize::normal));
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void section(const char* title) {
    ImGui::Spacing();
    ImGui::Separator();
    heading(title);
}

bool section(const char* title, const char* button) {
    constexpr float width = 84;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    section(title);
    ImGui::SameLine(right - width);
    return ImGui::Button(button, {width, 0});
}

void tooltip(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

bool icon_button(Icon icon, const char* help) {
    ImGui::PushID(icon == Icon::pause ? 0 : static_cast<int>(icon));
    const bool pressed = ImGui::Button("##icon", {30, 0});
    ImGui::PopID();
    const Pen pen(*ImGui::GetWindowDrawList());
    const Point at = (point_of(ImGui::GetItemRectMin()) + point_of(ImGui::GetItemRectMax())) / 2.0;
    const auto arrow = [&](double from, double to, double half) {
        pen.fill(std::array{at + Point{from, -half}, at + Point{to, 0}, at + Point{from, half}}, ink::text);
    };
    const auto bar = [&](double left, double width) { pen.box({at + Point{left, -6}, {width, 12}}, ink::text); };
    if (icon == Icon::play) {
        arrow(-4, 7, 7);
    } else if (icon == Icon::pause) {
        bar(-5, 4);
        bar(1, 4);
    } else if (icon == Icon::start) {
        bar(-6, 2);
        arrow(5, -4, 6);
    } else {
        const double way = icon == Icon::later_key ? 1 : -1;
        arrow(-8 * way, -2 * way, 4.5);
        pen.diamond(at + Point{4 * way, 0}, 5, ui::accent_colour);
    }
    tooltip(help);
    return pressed;
}

bool toggle_button(const char* text, bool& on, const char* help) {
    const bool pressed = ui::choice_button(text, on, ImGui::CalcTextSize(text).x + 18);
    tooltip(help);
    on = on != pressed;
    return pressed;
}

bool text_field(const char* id, const std::string& text, std::string& typed, ImGuiInputTextFlags flags) {
    std::array<char, 512> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    if (ImGui::InputText(id, buffer.data(), buffer.size(), flags | ImGuiInputTextFlags_AutoSelectAll) ||
        ImGui::IsItemActive()) {
        typed = buffer.data();
    }
    return ImGui::IsItemDeactivatedAfterEdit() && typed != text;
}

bool number_fields(const char* id, std::span<double> numbers, double step, const char* format, const Range& range) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed =
        ImGui::DragScalarN(id, ImGuiDataType_Double, numbers.data(), static_cast<int>(numbers.size()),
                           static_cast<float>(step), &range.min, &range.max, format, ImGuiSliderFlags_NoRoundToFormat);
    for (double& number : numbers) {
        number = range.clamp(std::isnan(number) ? 0 : number);
    }
    return changed;
}

} // namespace marionette::editor
