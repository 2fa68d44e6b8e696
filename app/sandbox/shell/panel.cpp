#include "app/sandbox/shell/panel.hpp"

#include "app/sandbox/banner.hpp"
#include "app/sandbox/charts.hpp"
#include "app/sandbox/controls.hpp"
#include "app/sandbox/shell/file_browser.hpp"
#include "engine/ui/hover.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

// ImGui sizes a window and scrolls a list one layout late, and a new list needs its size before it can scroll.
constexpr int layouts_to_settle = 2;
constexpr int layouts_to_settle_anew = 3;
constexpr float column_width = 310;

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
    for (int first = 0, count = 4; first < built_in; first += count, count = std::min(4, built_in - first)) {
        std::ranges::transform(scene_types().subspan(first, count), titles.begin(), &SceneType::title);
        ImGui::SetCursorPosX(ui::label_width);
        ui::choose(std::span(titles).first(count), chosen, first);
    }
    if (const OpenFile* file = scenes.file()) {
        ImGui::SetCursorPosX(ui::label_width);
        ImGui::PushID("file");
        constexpr float wear_width = 64;
        const float beside = file->is_humanoid ? wear_width + ImGui::GetStyle().ItemSpacing.x : 0;
        if (ui::choice_button(file->name, chosen == file_scene, ImGui::GetContentRegionAvail().x - beside)) {
            chosen = file_scene;
        }
        if (file->is_humanoid) {
            ImGui::SameLine();
            if (ui::choice_button("Wear it", false, wear_width)) {
                for (const std::string& bone : file->bones) {
                    controls.send("bone", bone);
                }
                controls.send("wear", file->path);
            }
        }
        ImGui::PopID();
    }
    if (chosen != scenes.index()) {
        controls.send("scene", std::string(scene_types()[chosen].name));
    }
}

/// True while the menu of faults is open.
bool lay_out_view_choices(const Scene& scene, ViewSettings& view, Controls& controls) {
    if (view.window) {
        controls.choice("View", "view", {"Left", "Right", "Both", "Orbit"});
    }
    controls.checkbox("Help", "help");
    if (scene.traits.eases) {
        ImGui::SameLine(0, 20);
        controls.checkbox("Easing", "easing");
    }
    bool menu_open = false;
    if (view.mouse_is_user) {
        ImGui::SameLine(0, 20);
        menu_open = lay_out_fault_menu(view.faults);
    }
    controls.button("Calibrate", "calibrate");
    ImGui::SameLine();
    controls.button("Scene here", "place_scene");
    ImGui::SameLine();
    if (ui::choice_button("Timings", view.timings, ImGui::GetContentRegionAvail().x)) {
        controls.send("timings", !view.timings);
    }
    return menu_open;
}

void lay_out_file_choices(const Sandbox& sandbox, FileBrowser& browser, Controls& controls) {
    const SandboxOptions& options = sandbox.options();
    const bool recording = sandbox.recorder().wants_recording;
    constexpr float short_width = 48;
    constexpr float take_off_width = 64;
    for (const auto& [title, purpose] :
         {std::pair("Open", FileBrowser::Purpose::open), std::pair("Wear", FileBrowser::Purpose::wear)}) {
        if (ui::choice_button(title, false, short_width)) {
            browser.show(purpose, options.recent.folder, options.live);
        }
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(!options.avatar);
    if (ui::choice_button("Take off", false, take_off_width)) {
        controls.send("take_off");
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::choice_button(recording ? "Stop and save" : "Record motion", recording, ImGui::GetContentRegionAvail().x)) {
        controls.send("record_motion", !recording);
    }
}

} // namespace

struct Panel::Layers {
    ui::Hover hover;
    ui::LiveSliders live_sliders;
    Charts charts;
    ui::Layer highlight;
    ui::Layer sliders;
    ui::Layer readings;
    ui::Layer banner;
    ui::LayeredDrawing drawing;
};

Panel::Panel(double pixels_per_point)
    : context_(make_context(), ImGui::DestroyContext), layers_(std::make_unique<Layers>()),
      browser_(std::make_unique<FileBrowser>()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {static_cast<float>(panel_canvas.x), static_cast<float>(panel_canvas.y)};
    ui::apply_theme(static_cast<float>(pixels_per_point));
    invalidate();
}

Panel::~Panel() = default;

std::vector<Command> Panel::update(const PanelPointer& pointer, const Timings& timings, double dt,
                                   const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view) {
    take_readings(sandbox, dt);
    note_changes(sandbox, view);
    std::vector<Command> sent;
    const bool lays_out = follow(pointer, view) || layouts_due_ > 0;
    if (lays_out) {
        ImGuiIO& io = ImGui::GetIO();
        const glm::vec2 position = imgui_pointer_.value_or(glm::dvec2(-FLT_MAX));
        io.MousePos = {position.x, position.y};
        io.MouseDown[0] = pointer.pressed;
        io.DeltaTime = static_cast<float>(std::clamp(dt, 1e-4, 1.0));
        sent = lay_out(sandbox, scenes, view);
    }
    draw_layers(sandbox, timings, view);
    const bool ours_to_light = pointer.position && !imgui_pointer_ && controls_area_.contains(*pointer.position);
    layers_->hover.draw(layers_->highlight, ours_to_light ? pointer.position : std::nullopt);
    gather_drawing(lays_out);
    return sent;
}

void Panel::invalidate() {
    layouts_due_ = help_layouts_due_ = layouts_to_settle_anew;
}

bool Panel::browsing() const {
    return browser_->shown();
}

void Panel::note_changes(const Sandbox& sandbox, const ViewSettings& view) {
    const bool performer = view.performer != nullptr && view.show_performer;
    const ui::Fingerprint view_now(view.window, view.mouse_is_user, view.mirror, view.timings, view.help, performer,
                                   sandbox.recorder().wants_recording);
    const bool browsed = browser_->poll();
    const std::optional<ui::Fingerprint> scene_now = sandbox.scene().layout_fingerprint();
    if (std::exchange(view_shown_, view_now) != view_now || !scene_now || browsed) {
        invalidate();
    }
    // The performer's plot and the faults' switches change by themselves.
    if (std::exchange(scene_shown_, scene_now) != scene_now || performer || menu_open_) {
        layouts_due_ = std::max(layouts_due_, layouts_to_settle);
    }
}

/// ImGui gets the pointer while it presses, and over the menu and a scene's charts. True if that has moved.
bool Panel::follow(const PanelPointer& pointer, const ViewSettings& view) {
    const bool working = std::exchange(was_pressed_, pointer.pressed) || pointer.pressed;
    if (working) {
        layouts_due_ = std::max(layouts_due_, layouts_to_settle);
    }
    std::optional<glm::dvec2> told;
    if (pointer.position && (working || menu_open_ || (!view.timings && charts_area_.contains(*pointer.position)))) {
        told = glm::floor(*pointer.position); // As ImGui does.
    }
    return std::exchange(imgui_pointer_, told) != told;
}

std::vector<Command> Panel::lay_out(const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view) {
    const Scene& scene = sandbox.scene();
    ++layouts_;
    Charts& charts = layers_->charts;
    if (layouts_due_ > 0) { // A mere hover moves nothing, so the layers stay good.
        --layouts_due_;
        std::ranges::for_each(charts.plots_, &ui::Layer::clear);
        for (ui::Layer* layer : {&charts.signs_, &layers_->highlight, &layers_->sliders, &layers_->readings}) {
            layer->clear();
        }
    }
    layers_->hover.clear();
    layers_->live_sliders.clear();
    Controls controls(scene.commands, layers_->live_sliders);
    ImGui::NewFrame();
    if (view.timings) {
        controls.charts(lay_out_timing_plot);
    }
    lay_out_controls(sandbox, scenes, view, controls);
    charts.area = controls.inside_charts;
    if (view.performer != nullptr && view.show_performer) {
        controls.charts([&] { lay_out_performer_plot(*view.performer); });
    }
    charts_area_ = controls.charts_area;

    if (!view.help) {
        help_area_ = {};
    } else if (help_layouts_due_ > 0) {
        --help_layouts_due_;
        begin_canvas_window("help", {0, 0}, {column_width, 0});
        lay_out_help(view, scene.traits);
        help_area_ = end_canvas_window();
    } else {
        ui::keep_window("help");
    }
    ImGui::Render();
    return std::move(controls.sent);
}

void Panel::lay_out_controls(const Sandbox& sandbox, const SceneLoader& scenes, ViewSettings& view,
                             Controls& controls) {
    const Scene& scene = sandbox.scene();
    begin_canvas_window("controls", {static_cast<float>(panel_canvas.x) - column_width, 0}, {column_width, 0});
    shows_scene_ = !browser_->shown();
    if (shows_scene_) {
        lay_out_scene_choices(scenes, controls);
        scene.lay_out(controls);
        menu_open_ = lay_out_view_choices(scene, view, controls);
        lay_out_file_choices(sandbox, *browser_, controls);
        if (scene.traits.reaches) {
            lay_out_readings();
        }
    } else {
        menu_open_ = false;
        browser_->lay_out(controls);
    }
    controls_area_ = end_canvas_window();
}

void Panel::lay_out_readings() {
    constexpr std::array names{"Error", "Solve", "Frame"};
    constexpr std::array<float, 3> starts{0, 118, 204};
    ImGui::PushFont(&ui::font_of(ui::TextSize::small));
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(starts[i]);
        }
        ImGui::TextDisabled("%s", names[i]);
        reading_places_[i] = {ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x, ImGui::GetItemRectMin().y};
    }
    ImGui::PopFont();
}

void Panel::draw_layers(const Sandbox& sandbox, const Timings& timings, const ViewSettings& view) {
    Charts& charts = layers_->charts;
    const Scene& scene = sandbox.scene();
    const Rect inside_charts = charts.area;
    charts.drew_plot_ = false;
    if (view.timings) {
        draw_timing_plot(timings, charts);
        charts.area = {};
    }
    scene.draw_charts(charts);
    charts.area = inside_charts;
    layers_->live_sliders.draw(layers_->sliders);

    if (scene.traits.reaches && !menu_open_ && shows_scene_) {
        if (ImDrawList* pen =
                layers_->readings.redraw(ui::Fingerprint(shown_.error_m, shown_.solve_s, timings.samples()))) {
            const std::array texts{ui::ShortText::number("", shown_.error_m * 1e3, 2, " mm"),
                                   ui::ShortText::number("", shown_.solve_s * 1e6, 0, " µs"),
                                   ui::ShortText::number("", timings.latest().frame * 1e3, 1, " ms")};
            for (std::size_t i = 0; i < texts.size(); ++i) {
                ui::write(*pen, ui::point(reading_places_[i]), ImGui::GetColorU32(ImGuiCol_Text), texts[i]);
            }
        }
    }
    const std::string_view prompt = sandbox.prompt();
    if (ImDrawList* pen = layers_->banner.redraw(ui::Fingerprint(prompt))) {
        prompt_area_ = prompt.empty() ? Rect{} : draw_banner(*pen, prompt);
    }
}

void Panel::gather_drawing(bool laid_out) {
    auto& plots = layers_->charts.plots_;
    const std::array<ui::Layer*, 5 + Charts::most_plots> layers{
        &layers_->banner,    &layers_->charts.signs_, &layers_->readings,  &layers_->sliders,
        &std::get<0>(plots), &std::get<1>(plots),     &std::get<2>(plots), &layers_->highlight};
    bool changed = laid_out;
    for (ui::Layer* layer : layers) {
        changed = layer->take_change() || changed;
    }
    if (!changed) {
        return;
    }
    layers_->drawing.reset();
    for (ui::Layer* layer : layers) {
        layers_->drawing.add(*layer);
    }
    drawing_ = layers_->drawing.get();
    painted_ = false;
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

} // namespace marionette::sandbox
