#include "app/sandbox/shell/panel.hpp"

#include "app/sandbox/user/performer.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

#include <algorithm>

namespace marionette::sandbox {

constexpr std::array<const char*, 3> joint_names{"Shoulder", "Elbow", "Wrist"};
constexpr std::array<ImU32, 3> joint_colours{IM_COL32(80, 160, 255, 255), ui::accent_colour, IM_COL32_WHITE};
constexpr double centimetres_per_metre = 100;
constexpr double highest_error_cm = 20;
constexpr float scale_width = 46;

void lay_out_performer_plot(const Performer& performer) {
    ImGui::PushFont(&ui::font_of(ui::TextSize::small));
    ImGui::TextDisabled("Mean error from the performer");
    for (std::size_t joint = 0; joint < joint_names.size(); ++joint) {
        ImGui::SameLine(0, 18);
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(joint_colours[joint]), "%s %.1f cm", joint_names[joint],
                           performer.mean_error(joint) * centimetres_per_metre);
    }
    const float half_line = ImGui::GetTextLineHeight() / 2;
    const ImVec2 corner{ImGui::GetCursorScreenPos().x + scale_width, ImGui::GetCursorScreenPos().y + half_line};
    const ImVec2 size{ImGui::GetContentRegionAvail().x - scale_width, ImGui::GetContentRegionAvail().y - 2 * half_line};
    const auto point = [&](double seconds_ago, double error_cm) {
        return ImVec2(corner.x + size.x * static_cast<float>(1 - seconds_ago / Performer::history_s),
                      corner.y + size.y * static_cast<float>(1 - std::min(error_cm / highest_error_cm, 1.0)));
    };
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    for (const double level : {0.0, highest_error_cm / 2, highest_error_cm}) {
        const ImVec2 start = point(Performer::history_s, level);
        pen.AddLine(start, point(0, level), ImGui::GetColorU32(ImGuiCol_Separator));
        pen.AddText({start.x - scale_width, start.y - half_line}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                    ui::ShortText("{} cm", level).c_str());
    }
    // No more points than the plot is wide, however high the take's rate.
    const std::deque<Performer::Moment>& history = performer.history();
    const std::size_t stride = 1 + history.size() / 800;
    for (std::size_t joint = 0; joint < joint_names.size(); ++joint) {
        for (std::size_t i = 0; i < history.size(); i += stride) {
            pen.PathLineTo(
                point(history.back().time - history[i].time, history[i].errors[joint] * centimetres_per_metre));
        }
        pen.PathStroke(joint_colours[joint], 0, 1.5F);
    }
    ImGui::PopFont();
}

} // namespace marionette::sandbox
