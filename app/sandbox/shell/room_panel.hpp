#pragma once

#include "app/sandbox/shell/panel.hpp"

namespace marionette::sandbox {

/// The panel's canvas as it hangs in the room, and the controllers that point at it.
class RoomPanel {
public:
    explicit RoomPanel(bool open) : open_(open) {}

    /// Opens or closes on the secondary or menu button, and finds what the hands point at.
    void step(const Input& input, const Sandbox& sandbox, const Panel& panel);

    /// It is see-through in places, so draw it last.
    void draw(const scenery::Shapes& shapes, DrawList& list) const;

    [[nodiscard]] bool open() const { return open_; }
    [[nodiscard]] const PanelPointer& pointer() const { return pointer_; }
    [[nodiscard]] std::optional<std::size_t> pressing_hand() const {
        return pointer_.pressed ? std::optional(pointing_hand_) : std::nullopt;
    }

private:
    struct Beam {
        Vec3 from;
        Vec3 to;
        glm::dvec2 on_canvas;
    };

    void hang(const Rigid& eyes);
    [[nodiscard]] std::optional<Beam> beam_of(const HandInput& hand) const;
    void point(const Input& input, const Panel& panel);

    bool open_;
    Rigid pose_; ///< Of the canvas's centre, facing +Z.
    std::optional<Rigid> seen_anchor_;
    bool toggle_was_down_ = false;
    std::array<bool, 2> trigger_down_{};
    std::size_t pointing_hand_ = right;
    std::optional<Beam> beam_;
    PanelPointer pointer_;
};

} // namespace marionette::sandbox
