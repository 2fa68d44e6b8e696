#pragma once

#include "app/sandbox/desktop/held_keys.hpp"
#include "app/sandbox/shell/panel.hpp"
#include "app/sandbox/shell/scene_changer.hpp"
#include "app/sandbox/shell/version_1_panel.hpp"

namespace marionette::sandbox {

/// Turns keys, the panel's pointer and a take's events into commands, and applies them. It has the commands that every
/// scene shares.
class Shell {
public:
    /// What it refers to must outlive it. Each command is appended to `log` as it takes effect, unless that is null.
    Shell(Sandbox& sandbox, SceneLoader& scenes, ViewSettings& view, const formats::RecordingSetup& setup,
          std::vector<Command>* log);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;

    /// Throws a Failure for a command that the scene does not have, or a value that it does not take.
    void handle(const formats::UiEvent& event);
    /// Brings the panel up to date, and applies what the pointer does to it.
    void update_panel(const PanelPointer& pointer, const Timings& timings, double dt);
    /// Call between frames. Live, the commands `scene`, `open`, `wear` and `take_off` only start to load, and take
    /// effect here. With `after_upload`, that is once the new meshes are on the GPU.
    void take_loaded_scene(bool after_upload) {
        if (changer_.busy()) {
            note_change(changer_.poll(after_upload));
        }
    }

    [[nodiscard]] Panel& panel() { return panel_; }
    [[nodiscard]] const Panel& panel() const { return panel_; }

private:
    void add_sandbox_commands();
    void add_avatar_commands();
    void add_view_commands();
    void offer_scenes();
    void wait_unless_live();
    void note_change(const std::optional<Command>& command);
    void press(Key key);
    void glide_target(double dt);
    void apply(const Command& command);
    void note_effect(const Command& command);

    Sandbox& sandbox_;
    SceneLoader& scenes_;
    ViewSettings& view_;
    std::vector<Command>* log_;
    CommandTable commands_;
    SceneChanger changer_;
    Panel panel_;
    Version1Panel version_1_panel_;
    std::vector<std::string> bones_; ///< For the next avatar.
    HeldKeys keys_;
    double arrows_held_s_ = 0;
};

} // namespace marionette::sandbox
