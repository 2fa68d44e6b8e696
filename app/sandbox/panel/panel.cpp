#include "app/sandbox/panel/panel.hpp"

#include "app/sandbox/panel/charts.hpp"
#include "app/sandbox/panel/fault_menu.hpp"
#include "app/sandbox/panel/ghost_plot.hpp"
#include "app/sandbox/panel/help.hpp"
#include "app/sandbox/panel/theme.hpp"

#include <algorithm>

namespace marionette {
namespace {

constexpr float part_width = 310;
constexpr float label_width = 76;
constexpr double reading_interval_s = 0.25; // Numbers that change on every frame cannot be read.

/// With no height, it takes what it needs.
void begin_window(const char* name, const ImVec2& corner, const ImVec2& size = {part_width, 0}) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

Rect end_window() {
    const Rect area{{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y},
                    {ImGui::GetWindowWidth(), ImGui::GetWindowHeight()}};
    ImGui::End();
    return area;
}

void label(const char* text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(label_width);
}

/// A row of buttons that fills the line, for the kinds from `first` on, with the chosen one lit. True if the user chose
/// another.
template <typename Kind>
bool choose(std::span<const char* const> names, Kind& chosen, Kind first = {}) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    float spare = ImGui::GetContentRegionAvail().x + spacing;
    for (const char* name : names) {
        spare -= ImGui::CalcTextSize(name).x + spacing;
    }
    const Kind before = chosen;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto kind = static_cast<Kind>(static_cast<std::size_t>(first) + i);
        const bool lit = kind == before;
        if (lit) {
            for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
                ImGui::PushStyleColor(part, accent_colour);
            }
            ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_BLACK);
        }
        if (i > 0) {
            ImGui::SameLine();
        }
        if (ImGui::Button(names[i], {ImGui::CalcTextSize(names[i]).x + spare / static_cast<float>(names.size()), 0})) {
            chosen = kind;
        }
        ImGui::PopStyleColor(lit ? 4 : 0);
    }
    ImGui::PopStyleVar();
    return chosen != before;
}

void lay_out_solver_choices(Sandbox& sandbox) {
    SolverKind solver = sandbox.options().solver;
    label("Solver");
    choose(std::array{"Auto", "Analytic", "CCD"}, solver);
    ImGui::SetCursorPosX(label_width);
    choose(std::array{"FABRIK", "Jacobian"}, solver, SolverKind::fabrik);
    sandbox.set_solver(solver);
}

void lay_out_stepping(CompareScene& scene) {
    label("Solve");
    if (bool paused = scene.paused(); choose(std::array{"Freely", "Step by step"}, paused)) {
        scene.set_paused(paused);
    }
    ImGui::SetCursorPosX(label_width);
    if (ImGui::Button("Straighten")) {
        scene.straighten();
    }
    ImGui::SameLine();
    if (ImGui::Button("Iterate once", {ImGui::GetContentRegionAvail().x, 0})) {
        scene.iterate_once();
    }
}

void lay_out_joint_count(Sandbox& sandbox) {
    label("Joints");
    int joints = sandbox.joint_count();
    const float button = ImGui::GetFrameHeight();
    joints -= ImGui::Button("-", {button, 0}) ? 1 : 0;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-button - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SliderInt("##joints", &joints, fewest_joints, most_joints, "%d", ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    joints += ImGui::Button("+", {button, 0}) ? 1 : 0;
    if (joints != sandbox.joint_count()) {
        sandbox.set_joint_count(joints);
    }
}

void lay_out_view_choices(Sandbox& sandbox, ViewSettings& view) {
    if (view.mirror) {
        label("View");
        choose(std::array{"Left", "Right", "Both", "Orbit"}, *view.mirror);
    }
    ImGui::SetCursorPosX(label_width);
    if (bool easing = sandbox.options().easing; ImGui::Checkbox("Easing", &easing)) {
        sandbox.set_easing(easing);
    }
    ImGui::SameLine(0, 20);
    ImGui::Checkbox("Help", &view.help);
    if (ImGui::Button("Bring the scene here", {ImGui::GetContentRegionAvail().x, 0})) {
        sandbox.bring_here();
    }
    if (view.mouse_is_user) {
        lay_out_fault_menu(view.faults);
    }
}

void lay_out_readings(double error_m, const Timings& timings) {
    const auto name = [](const char* text) {
        ImGui::TextDisabled("%s", text);
        ImGui::SameLine(112);
    };
    name("Error");
    ImGui::Text("%.2f mm", error_m * 1e3);
    name("Solve time");
    ImGui::Text("%.0f µs", timings.solve_s * 1e6);
    name("Frame time");
    ImGui::Text("%.1f ms (%.0f a second)", timings.frame_s * 1e3, timings.frame_s > 0 ? 1 / timings.frame_s : 0);
}

} // namespace

Panel::Panel(double pixels_per_point, std::string file_name)
    : context_(ImGui::CreateContext(), ImGui::DestroyContext), file_name_(std::move(file_name)) {
    std::replace(file_name_.begin(), file_name_.end(), '#', ' '); // ImGui reads two of them as the end of a label.
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(panel_canvas.x), static_cast<float>(panel_canvas.y)};
    apply_theme(static_cast<float>(pixels_per_point));
}

void Panel::update(const PanelPointer& pointer, const Timings& timings, double dt, Sandbox& sandbox,
                   ViewSettings& view) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 position = pointer.position.value_or(glm::dvec2(-FLT_MAX));
    io.MousePos = {position.x, position.y};
    io.MouseDown[0] = pointer.pressed;
    io.DeltaTime = static_cast<float>(std::clamp(dt, 1e-4, 1.0));
    since_error_shown_ += dt;
    if (since_error_shown_ >= reading_interval_s) {
        since_error_shown_ = 0;
        shown_error_ = sandbox.error();
    }

    ImGui::NewFrame();
    begin_window("controls", {io.DisplaySize.x - part_width, 0});
    lay_out_scene_choices(sandbox);
    if (CompareScene* compare = sandbox.compare()) {
        lay_out_stepping(*compare);
    } else {
        lay_out_solver_choices(sandbox);
    }
    if (const RobotScene* robot = sandbox.robot(); robot == nullptr) {
        lay_out_joint_count(sandbox);
    } else if (!robot->refusal().empty()) {
        ImGui::TextWrapped("Using auto: %.*s", static_cast<int>(robot->refusal().size()), robot->refusal().data());
    }
    lay_out_view_choices(sandbox, view);
    ImGui::Spacing();
    lay_out_readings(shown_error_, timings);
    controls_area_ = end_window();

    help_area_ = {};
    if (view.help) {
        begin_window("help", {0, 0});
        lay_out_help(view, sandbox);
        help_area_ = end_window();
    }
    lay_out_charts(sandbox);
    if (view.ghost != nullptr && view.show_ghost && charts_area_.size.x == 0) {
        begin_window("charts", {0, charts_top}, {panel_canvas.x, labels_top - charts_top - 4});
        lay_out_ghost_plot(*view.ghost);
        charts_area_ = end_window();
    }
    ImGui::Render();
}

void Panel::lay_out_scene_choices(Sandbox& sandbox) const {
    label("Scene");
    SceneKind scene = sandbox.options().scene;
    choose(std::array{"Arms", "Chain", "Compare", "Robot"}, scene);
    if (sandbox.options().file) {
        ImGui::SetCursorPosX(label_width);
        choose(std::array{file_name_.c_str()}, scene, SceneKind::file);
    }
    if (scene != sandbox.options().scene) {
        sandbox.set_scene(scene);
    }
}

void Panel::lay_out_charts(const Sandbox& sandbox) {
    charts_area_ = {};
    const CompareScene* compare = sandbox.compare();
    const RobotScene* robot = sandbox.targets().empty() ? nullptr : sandbox.robot();
    if (compare == nullptr && robot == nullptr) {
        return;
    }
    begin_window("charts", {0, charts_top}, {panel_canvas.x, labels_top - charts_top - 4});
    if (compare != nullptr) {
        lay_out_plots(*compare);
        draw_solver_labels();
    } else {
        lay_out_gauges(*robot, sandbox.selected());
    }
    charts_area_ = end_window();
}

ImFontAtlas& Panel::fonts() const {
    return *ImGui::GetIO().Fonts;
}

const ImDrawData* Panel::drawing() const {
    return ImGui::GetDrawData();
}

} // namespace marionette
