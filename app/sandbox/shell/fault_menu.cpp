#include "app/sandbox/shell/panel.hpp"

#include "engine/ui/short_text.hpp"
#include "engine/ui/widgets.hpp"

namespace marionette::sandbox {

bool lay_out_fault_menu(FaultSwitches& faults) {
    if (ui::wide_button("Faults...")) {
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
        return false;
    }
    ImGui::TextDisabled("Faults of the simulator");
    const ImVec2 half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2(0, 0.5F));
    for (std::size_t i = 0; i < fault_labels.size(); ++i) {
        const auto fault = static_cast<Fault>(i);
        if (ui::lit_button(ui::ShortText("F{}  {}", i + 1, fault_labels[i]).c_str(), faults.is_on(fault), half.x)) {
            faults.trigger(fault);
        }
        if (i % 2 == 0) {
            ImGui::SameLine();
        }
    }
    ImGui::PopStyleVar();
    if (ImGui::Button("Back", half)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return true;
}

} // namespace marionette::sandbox
