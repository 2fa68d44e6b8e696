#include "app/sandbox/controls.hpp"

#include "app/sandbox/rig/limbs.hpp"
#include "engine/ui/hover.hpp"
#include "engine/ui/theme.hpp"

#include <marionette/solver.hpp>

#include <algorithm>

namespace marionette::sandbox {

void begin_canvas_window(const char* name, const ImVec2& corner, const ImVec2& size) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ui::reserve(*ImGui::GetWindowDrawList());
    ui::reserve(*ImGui::GetBackgroundDrawList()); // Signs go there.
}

Rect end_canvas_window() {
    const Rect area{{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y},
                    {ImGui::GetWindowWidth(), ImGui::GetWindowHeight()}};
    ImGui::End();
    return area;
}

void draw_sign(const Rect& area, std::string_view text, ImU32 colour, bool snug) {
    draw_sign(*ImGui::GetBackgroundDrawList(), area, text, colour, snug);
}

void draw_sign(ImDrawList& pen, const Rect& area, std::string_view text, ImU32 colour, bool snug) {
    constexpr float padding = 8;
    const glm::vec2 room = area.size;
    const glm::vec2 centre = area.corner + area.size / 2.0;
    for (const ui::TextSize size : {ui::TextSize::large, ui::TextSize::normal, ui::TextSize::small}) {
        const float points = ui::font_points[static_cast<std::size_t>(size)];
        const char* const end = text.data() + text.size();
        const ImVec2 needs = font_of(size).CalcTextSizeA(points, FLT_MAX, room.x - padding, text.data(), end);
        if (needs.y <= room.y || size == ui::TextSize::small) {
            const glm::vec2 half = glm::vec2(snug ? std::min(needs.x + 4 * padding, room.x) : room.x, room.y) / 2.0F;
            pen.AddRectFilled({centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y},
                              ImGui::GetColorU32(ImGuiCol_WindowBg), snug ? padding : 0);
            pen.AddText(&font_of(size), points, {centre.x - needs.x / 2, centre.y - std::min(needs.y, room.y) / 2},
                        colour, text.data(), end, room.x - padding);
            return;
        }
    }
}

void Controls::button(const char* text, std::string_view name, float width) {
    if (ui::button(text, width)) {
        send(name);
    }
}

void Controls::checkbox(const char* text, std::string_view name) {
    if (bool ticked = std::get<bool>(commands_.value_of(name)); ImGui::Checkbox(text, &ticked)) {
        send(name, ticked);
    }
    ui::note_hoverable(ImGui::GetFrameHeight());
}

void Controls::options(std::string_view name, std::initializer_list<const char*> titles, int first) {
    const CommandTable::Entry& choice = *commands_.find(name);
    const std::span shown(titles.begin(), std::min(titles.size(), choice.options.size() - first));
    if (int chosen = choice.chosen(); ui::choose(shown, chosen, first)) {
        send(name, std::string(choice.options[chosen]));
    }
}

void Controls::choice(const char* label, std::string_view name, std::initializer_list<const char*> titles) {
    ui::label(label);
    options(name, titles);
}

void Controls::solver_rows() {
    // Textbook is a switch on CCD and FABRIK, as the panel has no room for two more buttons.
    const auto current = static_cast<SolverKind>(commands_.find("solver")->chosen());
    bool textbook = current == SolverKind::ccd_textbook || current == SolverKind::fabrik_textbook;
    SolverKind method = !textbook                             ? current
                        : current == SolverKind::ccd_textbook ? SolverKind::ccd
                                                              : SolverKind::fabrik;
    ui::label("Solver");
    ui::choose(std::array{"Auto", "Analytic", "CCD"}, method);
    ImGui::SetCursorPosX(ui::label_width);
    constexpr float width = 66;
    for (const auto& [title, kind] : {std::pair("FABRIK", SolverKind::fabrik), {"Jacobian", SolverKind::jacobian}}) {
        method = ui::choice_button(title, method == kind, width) ? kind : method;
        ImGui::SameLine();
    }
    if (ui::choice_button("Textbook", textbook, ImGui::GetContentRegionAvail().x)) {
        textbook = !textbook;
        method = method == SolverKind::fabrik ? method : SolverKind::ccd;
    }
    const SolverKind chosen = textbook && method == SolverKind::ccd      ? SolverKind::ccd_textbook
                              : textbook && method == SolverKind::fabrik ? SolverKind::fabrik_textbook
                                                                         : method;
    if (chosen != current) {
        send("solver", std::string(name_of(chosen)));
    }
}

void Controls::joint_count_row() {
    ui::label("Joints");
    const ui::LowGrips grips;
    const auto before = static_cast<int>(std::get<double>(commands_.value_of("joints")));
    int joints = before;
    const float button = ImGui::GetFrameHeight();
    joints -= ui::button("-", button) && joints > fewest_joints ? 1 : 0;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-button - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SliderInt("##joints", &joints, fewest_joints, most_joints, "%d", ImGuiSliderFlags_NoInput);
    ui::note_hoverable();
    ImGui::SameLine();
    joints += ui::button("+", button) && joints < most_joints ? 1 : 0;
    if (joints != before) {
        send("joints", static_cast<double>(joints));
    }
}

} // namespace marionette::sandbox
