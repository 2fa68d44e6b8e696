#pragma once

#include "app/editor/gui.hpp"
#include "app/editor/panels/file_chooser.hpp"

#include <deque>
#include <functional>

namespace marionette::editor {

// Each dialog returns nullopt or false while it is open.

/// Returns the index of the chosen answer. Enter chooses the last, and Esc the first.
std::optional<std::size_t> ask(const char* title, const std::string& text, std::span<const char* const> answers,
                               const KeyStroke& stroke);

struct Example {
    const char* name;
    const char* note;
    const char* file; ///< Relative to the assets folder.
};

inline constexpr std::array<Example, 8> examples{{
    {"Chain", "2D, six links", "examples/chain.xml"},
    {"Character", "2D, branched", "examples/character.xml"},
    {"Skewed arm", "3D, tilted hinges", "examples/skewed_arm.xml"},
    {"Arm mesh", "3D, to rig yourself", "meshes/arm.obj"},
    {"Whip", "2D, animated", "examples/chain_2d.marionette"},
    {"Dance", "2D, animated", "examples/character_2d.marionette"},
    {"Crane", "3D, animated", "examples/chain_3d.marionette"},
    {"Kick", "3D, animated", "examples/character_3d.marionette"},
}};

struct Welcome {
    enum class Choice { nothing, example, open, flat, solid } choice = Choice::nothing;
    const Example* example = nullptr;
};
std::optional<Welcome> welcome(const KeyStroke& stroke);

[[nodiscard]] inline bool asks_for_help(const KeyStroke& stroke) {
    return stroke == KeyStroke{Key::h} || stroke == KeyStroke{Key::f1};
}

/// Lists the mouse and keyboard controls. True once it is closed.
bool show_help(const KeyStroke& stroke);

/// Shows dialogs one at a time, in the order that they were added.
class DialogQueue {
public:
    using Dialog = std::function<bool(const KeyStroke&)>; ///< True once it is closed.

    std::filesystem::path folder = std::filesystem::current_path(); ///< Where the next file chooser should start.

    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    void add(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
    void show_message(const char* title, std::string text);
    /// Calls `action` with the chosen file, unless the user cancels.
    void choose(FileChooser chooser, std::function<void(const std::filesystem::path&)> action);
    /// Calls `action`, after asking if the `file` that it writes exists.
    void confirm_replacing(const std::filesystem::path& file, std::function<void()> action);
    /// Closes them all, unanswered.
    void dismiss();

    void lay_out(const KeyStroke& stroke);

private:
    std::deque<Dialog> waiting_;
    bool dismissed_ = false;
};

} // namespace marionette::editor
