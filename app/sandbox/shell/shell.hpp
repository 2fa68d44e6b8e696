#pragma once

#include "app/sandbox/desktop/held_keys.hpp"
#include "app/sandbox/shell/panel.hpp"
#include "app/sandbox/shell/version_1_panel.hpp"

namespace marionette::sandbox {

/// Turns keys, the panel's pointer and a take's events into commands, and applies them. It has the commands that every
/// scene shares.
class Shell {
public:
    /// What it refers to must outlive it. Each command that is applied is appended to `log`, unless that is null.
    Shell(Sandbox& sandbox, SceneLoader& scenes, ViewSettings& view, const formats::RecordingSetup& setup,
          std::vector<Command>* log);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;

    /// Throws a Failure for a command that the scene does not have, or a value that it does not take.
    void handle(const formats::UiEvent& event);
    /// Lays the panel out for this frame, and applies what the pointer does to it.
    void update_panel(const PanelPointer& pointer, const Timings& timings, double dt);

    [[nodiscard]] const Panel& panel() const { return panel_; }

private:
    void add_sandbox_commands();
    void add_view_commands();
    void offer_scenes();
    void open_scene(std::string_view name);
    void open_file(const std::filesystem::path& path);
    void press(Key key);
    void glide_target(double dt);
    void apply(const Command& command);

    Sandbox& sandbox_;
    SceneLoader& scenes_;
    ViewSettings& view_;
    std::vector<Command>* log_;
    CommandTable commands_;
    Panel panel_;
    Version1Panel version_1_panel_;
    HeldKeys keys_;
    double arrows_held_s_ = 0;
};

} // namespace marionette::sandbox
