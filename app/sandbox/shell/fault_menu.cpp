#include "app/sandbox/shell/panel_parts.hpp"

#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

namespace marionette::sandbox {

void lay_out_fault_menu(FaultSwitches& faults) {
    if (ImGui::Button("Faults...", {ImGui::GetContentRegionAvail().x, 0})) {
        ImGui::OpenPopup("faults");
    }
    ImGui::SetNextWindowPos(ImGui::GetWindowPos());
    ImGui::SetNextWindowSize(ImGui::GetWindowSize());
    ImGui::PushStyleColor(ImGuiCol_PopupBg, ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    ImGui::PushStyleVar(ImGuiStyleVar_PopupRounding, ImGui::GetStyle().WindowRounding);
    const bool open = ImGui::BeginPopup("faults", ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (!open) {
        return;
    }
    ImGui::TextDisabled("Faults of the simulator");
    const ImVec2 half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2(0, 0.5F));
    for (std::size_t i = 0; i < fault_labels.size(); ++i) {
        const auto fault = static_cast<Fault>(i);
        const bool lit = faults.is_on(fault);
        if (lit) {
            for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
                ImGui::PushStyleColor(part, ui::accent_colour);
            }
            ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_BLACK);
        }
        if (ImGui::Button(ui::ShortText("F{}  {}", i + 1, fault_labels[i]).c_str(), half)) {
            faults.trigger(fault);
        }
        ImGui::PopStyleColor(lit ? 4 : 0);
        if (i % 2 == 0) {
            ImGui::SameLine();
        }
    }
    ImGui::PopStyleVar();
    if (ImGui::Button("Back", half)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace marionette::sandbox
