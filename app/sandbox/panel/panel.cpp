#include "app/sandbox/panel/panel.hpp"

#include "app/sandbox/panel/charts.hpp"
#include "app/sandbox/panel/duel_controls.hpp"
#include "app/sandbox/panel/fault_menu.hpp"
#include "app/sandbox/panel/ghost_plot.hpp"
#include "app/sandbox/panel/help.hpp"
#include "app/sandbox/panel/model_controls.hpp"
#include "app/sandbox/panel/signs.hpp"
#include "app/sandbox/panel/timing_plot.hpp"
#include "app/sandbox/panel/workshop_controls.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"
#include "engine/ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace marionette::sandbox {
namespace {

constexpr float part_width = 310;

constexpr double reading_interval_s = 0.25; // Numbers that change on every frame cannot be read.

/// So that a plot which fills up, or a longer line of text, does not allocate in a later frame.
void make_room(ImDrawList& pen) {
    constexpr int vertices = 12'000;
    constexpr int path_points = 256;
    pen.VtxBuffer.reserve(vertices);
    pen.IdxBuffer.reserve(3 * vertices);
    pen._Path.reserve(path_points);
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetDrawListSharedData()->TempBuffer.reserve(5 * path_points); // A thick line's normals and four edges.
#endif
}

/// Through `new`, as all else of ours, so that the benchmark counts what it allocates.
ImGuiContext* make_context() {
    ImGui::SetAllocatorFunctions([](std::size_t size, void* /*user*/) { return ::operator new(size); },
                                 [](void* memory, void* /*user*/) { ::operator delete(memory); });
    return ImGui::CreateContext();
}

/// With no height, it takes what it needs.
void begin_window(const char* name, const ImVec2& corner, const ImVec2& size = {part_width, 0}) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    make_room(*ImGui::GetWindowDrawList());
}

Rect end_window() {
    const Rect area{{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y},
                    {ImGui::GetWindowWidth(), ImGui::GetWindowHeight()}};
    ImGui::End();
    return area;
}

void lay_out_solver_choices(Sandbox& sandbox) {
    SolverKind solver = sandbox.options().solver;
    ui::label("Solver");
    ui::choose(std::array{"Auto", "Analytic", "CCD"}, solver);
    ImGui::SetCursorPosX(ui::label_width);
    ui::choose(std::array{"FABRIK", "Jacobian"}, solver, SolverKind::fabrik);
    sandbox.set_solver(solver);
}

void lay_out_stepping(CompareScene& scene) {
    ui::label("Solve");
    if (bool paused = scene.paused(); ui::choose(std::array{"Freely", "Step by step"}, paused)) {
        scene.set_paused(paused);
    }
    ImGui::SetCursorPosX(ui::label_width);
    if (ImGui::Button("Straighten")) {
        scene.straighten();
    }
    ImGui::SameLine();
    if (ui::wide_button("Iterate once")) {
        scene.iterate_once();
    }
}

void lay_out_joint_count(Sandbox& sandbox) {
    ui::label("Joints");
    const ui::LowGrips grips;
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

void lay_out_crowd_size(Sandbox& sandbox) {
    constexpr std::array sizes{10, usual_crowd, largest_crowd};
    ui::label("People");
    auto size = std::find(sizes.begin(), sizes.end(), sandbox.options().crowd) - sizes.begin();
    if (ui::choose(std::array{"10", "100", "1000"}, size)) {
        sandbox.set_crowd(sizes[size]);
    }
}

void lay_out_view_choices(Sandbox& sandbox, ViewSettings& view) {
    if (view.mirror) {
        ui::label("View");
        ui::choose(std::array{"Left", "Right", "Both", "Orbit"}, *view.mirror);
    }
    ImGui::Checkbox("Help", &view.help);
    if (sandbox.scene().eases()) {
        ImGui::SameLine(0, 20);
        if (bool easing = sandbox.options().easing; ImGui::Checkbox("Easing", &easing)) {
            sandbox.set_easing(easing);
        }
    }
    if (view.mouse_is_user) {
        ImGui::SameLine(0, 20);
        lay_out_fault_menu(view.faults);
    }
    if (ImGui::Button("Calibrate")) {
        sandbox.calibrate();
    }
    ImGui::SameLine();
    if (ImGui::Button("Scene here")) {
        sandbox.bring_here();
    }
    ImGui::SameLine();
    view.timings ^= ui::choice_button("Timings", view.timings, ImGui::GetContentRegionAvail().x);
}

void lay_out_scene_choices(Sandbox& sandbox) {
    ui::label("Scene");
    SceneKind scene = sandbox.options().scene;
    ui::choose(std::array{"Arms", "Chain", "Compare"}, scene);
    ImGui::SetCursorPosX(ui::label_width);
    ui::choose(std::array{"Robot", "Skinning", "Duel", "Crowd"}, scene, SceneKind::robot);
    if (sandbox.options().file) {
        ImGui::SetCursorPosX(ui::label_width);
        ImGui::PushID("file");
        if (ui::choice_button(sandbox.options().file->name, scene == SceneKind::file,
                              ImGui::GetContentRegionAvail().x)) {
            scene = SceneKind::file;
        }
        ImGui::PopID();
    }
    if (scene != sandbox.options().scene) {
        sandbox.set_scene(scene);
    }
}

void lay_out_scene_controls(Sandbox& sandbox) {
    if (auto* workshop = sandbox.scene_as<SkinningScene>()) {
        lay_out_workshop(*workshop);
        return;
    }
    if (auto* duel = sandbox.scene_as<DuelScene>()) {
        lay_out_duel(*duel);
        return;
    }
    if (CompareScene* compare = sandbox.compare()) {
        lay_out_stepping(*compare);
    } else {
        lay_out_solver_choices(sandbox);
    }
    if (sandbox.options().scene == SceneKind::crowd) {
        lay_out_crowd_size(sandbox);
        return;
    }
    const auto* model = sandbox.scene_as<ModelScene>();
    if (const RobotScene* robot = sandbox.robot(); robot != nullptr && !robot->refusal().empty()) {
        ui::wrapped_text(ui::ShortText("Using auto: {}", robot->refusal()));
    } else if (robot == nullptr && (model == nullptr || model->takes_more_joints())) {
        lay_out_joint_count(sandbox);
    }
}

void lay_out_readings(double error_m, const Timings& timings) {
    ImGui::PushFont(&ui::font_of(ui::TextSize::small));
    ImGui::TextDisabled("Error");
    ImGui::SameLine();
    ImGui::Text("%.2f mm", error_m * 1e3);
    ImGui::SameLine(118);
    ImGui::TextDisabled("Solve");
    ImGui::SameLine();
    ImGui::Text("%.0f µs", timings.latest().mean.of(timing::CpuStage::step) * 1e6);
    ImGui::SameLine(204);
    ImGui::TextDisabled("Frame");
    ImGui::SameLine();
    ImGui::Text("%.1f ms", timings.latest().frame * 1e3);
    ImGui::PopFont();
}

} // namespace

Panel::Panel(double pixels_per_point) : context_(make_context(), ImGui::DestroyContext) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(panel_canvas.x), static_cast<float>(panel_canvas.y)};
    ui::apply_theme(static_cast<float>(pixels_per_point));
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
    make_room(*ImGui::GetBackgroundDrawList());
    begin_window("controls", {io.DisplaySize.x - part_width, 0});
    lay_out_scene_choices(sandbox);
    lay_out_scene_controls(sandbox);
    lay_out_view_choices(sandbox, view);
    if (sandbox.scene().eases() || sandbox.compare() != nullptr) { // Something reaches for a target.
        lay_out_readings(shown_error_, timings);
    }
    controls_area_ = end_window();

    help_area_ = {};
    if (view.help) {
        begin_window("help", {0, 0});
        lay_out_help(view, sandbox);
        help_area_ = end_window();
    }
    lay_out_charts(sandbox, view, timings);
    if (!sandbox.prompt().empty()) {
        draw_banner(sandbox.prompt());
    }
    ImGui::Render();
}

void Panel::lay_out_charts(const Sandbox& sandbox, const ViewSettings& view, const Timings& timings) {
    const auto show = [&](float width, float height, const auto& contents) {
        begin_window("charts", {0, charts_top}, {width, height});
        contents();
        charts_area_ = end_window();
    };
    constexpr auto whole = glm::vec2(panel_canvas.x, labels_top - charts_top - 4);
    charts_area_ = {};
    if (sandbox.compare() != nullptr) {
        draw_solver_labels();
    }
    if (view.timings) {
        show(whole.x, whole.y, [&] { lay_out_timing_plot(timings); });
    } else if (const CompareScene* compare = sandbox.compare()) {
        show(whole.x, whole.y, [&] { lay_out_plots(*compare); });
    } else if (const RobotScene* robot = sandbox.robot(); robot != nullptr && !sandbox.targets().empty()) {
        show(whole.x, whole.y, [&] { lay_out_gauges(*robot, sandbox.selected()); });
    } else if (auto* workshop = sandbox.scene_as<SkinningScene>()) {
        show(whole.x, whole.y, [&] { lay_out_joint_sliders(*workshop); });
    } else if (auto* model = sandbox.scene_as<ModelScene>(); model != nullptr) {
        show(440, 0, [&] { lay_out_playback(*model); });
    } else if (view.ghost != nullptr && view.show_ghost) {
        show(whole.x, whole.y, [&] { lay_out_ghost_plot(*view.ghost); });
    }
}

ImFontAtlas& Panel::fonts() const {
    return *ImGui::GetIO().Fonts;
}

const ImDrawData* Panel::drawing() const {
    return ImGui::GetDrawData();
}

} // namespace marionette::sandbox
