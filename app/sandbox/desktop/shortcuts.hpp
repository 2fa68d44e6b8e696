#pragma once

#include "app/sandbox/desktop/held_keys.hpp"
#include "app/sandbox/sandbox.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::sandbox {

/// What keys and dropped files do to the sandbox. All that changes it from a desk passes through here or through the
/// panel, as a DeskInput, so a recording replays it with no help.
class Shortcuts {
public:
    /// It must outlive this.
    explicit Shortcuts(Sandbox& sandbox) : sandbox_(sandbox) {}

    /// Any but a pointer.
    void apply(const formats::DeskInput& input);

private:
    void on_key(Key key);
    void glide_target(double dt);
    void open_scene(std::string_view name);

    Sandbox& sandbox_;
    HeldKeys keys_;
    double arrows_held_s_ = 0;
};

} // namespace marionette::sandbox
