#include "app/sandbox/shell/panel.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

/// ImGui allocates through `new`, as the rest of the program does, so that the benchmark counts its allocations too.
ImGuiContext* make_context() {
    ImGui::SetAllocatorFunctions([](std::size_t size, void* /*user*/) { return ::operator new(size); },
                                 [](void* memory, void* /*user*/) { ::operator delete(memory); });
    return ImGui::CreateContext();
}

void lay_out_scene_choices(const SceneLoader& scenes, Controls& controls) {
    // Those with no title come last, and get no button.
    const auto built_in = static_cast<int>(
        std::ranges::count_if(scene_types(), [](const SceneType& type) { return *type.title != '\0'; }));
    const auto file_scene = static_cast<int>(scene_types().size()) - 1;
    int chosen = scenes.index();
    ui::label("Scene");
    std::array<const char*, 4> titles{};
    for (int first = 0, count = 3; first < built_in; first += count, count = std::min(4, built_in - first)) {
        std::ranges::transform(scene_types().subspan(first, count), titles.begin(), &SceneType::title);
        ImGui::SetCursorPosX(ui::label_width);
        ui::choose(std::span(titles).first(count), chosen, first);
    }
    if (const OpenFile* file = scenes.file()) {
        ImGui::SetCursorPosX(ui::label_width);
        ImGui::PushID("file");
        if (ui::choice_button(file->name, chosen == file_scene, ImGui::GetContentRegionAvail().x)) {
            chosen = file_scene;
        }
        ImGui::PopID();
    }
    if (chosen != scenes.index()) {
        controls.send("scene", std::string(scene_types()[chosen].name));
    }
}

void lay_out_view_choices(const SceneTraits& scene, ViewSettings& view, Controls& controls) {
    if (view.window) {
        controls.choice("View", "view", {"Left", "Right", "Both", "Orbit"});
    }
    controls.checkbox("Help", "help");
    if (scene.eases) {
        ImGui::SameLine(0, 20);
        controls.checkbox("Easing", "easing");
    }
    if (view.mouse_is_user) {
        ImGui::SameLine(0, 20);
        lay_out_fault_menu(view.faults);
    }
    controls.button("Calibrate", "calibrate");
    ImGui::SameLine();
    controls.button("Scene here", "place_scene");
    ImGui::SameLine();
    if (ui::choice_button("Timings", view.timings, ImGui::GetContentRegionAvail().x)) {
        controls.send("timings", !view.timings);
    }
}

void lay_out_reading(const char* name, const ui::ShortText& value) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine();
    ImGui::TextUnformatted(value.c_str());
}

} // namespace

Panel::Panel(double pixels_per_point) : context_(make_context(), ImGui::DestroyContext) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(panel_canvas.x), static_cast<float>(panel_canvas.y)};
    ui::apply_theme(static_cast<float>(pixels_per_point));
}

std::vector<Command> Panel::update(const PanelPointer& pointer, const Timings& timings, double dt,
                                   const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view) {
    constexpr float column_width = 310;
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 position = pointer.position.value_or(glm::dvec2(-FLT_MAX));
    io.MousePos = {position.x, position.y};
    io.MouseDown[0] = pointer.pressed;
    io.DeltaTime = static_cast<float>(std::clamp(dt, 1e-4, 1.0));
    take_readings(sandbox, dt);

    const Scene& scene = sandbox.scene();
    Controls controls(scene.commands);
    ImGui::NewFrame();
    if (view.timings) {
        controls.charts([&] { lay_out_timing_plot(timings); });
    }
    begin_canvas_window("controls", {io.DisplaySize.x - column_width, 0}, {column_width, 0});
    lay_out_scene_choices(scenes, controls);
    scene.lay_out(controls);
    lay_out_view_choices(scene.traits, view, controls);
    if (scene.traits.reaches) {
        ImGui::PushFont(&ui::font_of(ui::TextSize::small));
        lay_out_reading("Error", ui::ShortText("{:.2f} mm", shown_.error_m * 1e3));
        ImGui::SameLine(118);
        lay_out_reading("Solve", ui::ShortText("{:.0f} µs", shown_.solve_s * 1e6));
        ImGui::SameLine(204);
        lay_out_reading("Frame", ui::ShortText("{:.1f} ms", timings.latest().frame * 1e3));
        ImGui::PopFont();
    }
    controls_area_ = end_canvas_window();
    if (view.performer != nullptr && view.show_performer) {
        controls.charts([&] { lay_out_performer_plot(*view.performer); });
    }
    charts_area_ = controls.charts_area;

    help_area_ = {};
    if (view.help) {
        begin_canvas_window("help", {0, 0}, {column_width, 0});
        lay_out_help(view, scene.traits);
        help_area_ = end_canvas_window();
    }
    if (!sandbox.prompt().empty()) {
        draw_sign(banner_area, sandbox.prompt(), ImGui::GetColorU32(ImGuiCol_Text), /*snug=*/true);
    }
    ImGui::Render();
    return std::move(controls.sent);
}

void Panel::take_readings(const Sandbox& sandbox, double dt) {
    constexpr double interval_s = 0.25; // Numbers that change on every frame cannot be read.
    longest_solve_s_ = std::max(longest_solve_s_, sandbox.feedback().solve_seconds);
    since_shown_s_ += dt;
    if (since_shown_s_ >= interval_s) {
        since_shown_s_ = 0;
        shown_ = {sandbox.error(), std::exchange(longest_solve_s_, 0)};
    }
}

ImFontAtlas& Panel::fonts() const {
    return *ImGui::GetIO().Fonts;
}

const ImDrawData* Panel::drawing() const {
    return ImGui::GetDrawData();
}

} // namespace marionette::sandbox
