#pragma once

#include "app/sandbox/desktop/held_keys.hpp"
#include "app/sandbox/scene.hpp"
#include "engine/draw/mirror_layout.hpp"

namespace marionette::sandbox {

/// Mouse and keyboard as a headset and two controllers, for the simulator. The hands go along with the body, and the
/// mouse works one of them at a time. One that is left alone goes back to rest.
class SimulatedUser {
public:
    SimulatedUser();

    void look(const glm::dvec2& pixels);
    /// The hand that is left stays where it is, until the mouse moves it again. If it is dragging a part of a
    /// puppet, it holds on to that until it is swapped to again.
    void swap_hands();
    /// Sends both hands back to rest now, but for one that is being dragged.
    void rest_hands();
    [[nodiscard]] std::size_t active_hand() const { return active_; }

    /// A press on a target sends the hand to pick it up; a press on a hand chooses that hand.
    void begin_drag(const Pane& pane, const glm::dvec2& pixel, std::span<const Target> targets);
    /// Moves the hand across the view, so that it keeps pace with the cursor.
    void drag(const Pane& pane, const glm::dvec2& from, const glm::dvec2& to);
    void end_drag() { dragging_ = drag_is_spent_ = false; }
    /// Along the line of sight, so that the hand stays where it is in the view.
    void push(const Pane& pane, double notches);
    void turn_hand(const Pane& pane, const glm::dvec2& pixels);
    void roll_hand(double notches);

    /// For each frame in which that hand holds a tool, which `steer` moves.
    void use_tool(const ToolSteering& steer, std::size_t hand, const glm::dvec2& cursor, bool dragging, double dt);
    /// After `use_tool`, if the free hand holds a shield: it keeps a fixed guard, with the grip's -Y ahead and outward.
    void hold_up(std::size_t hand);

    /// Walks, works the buttons and moves the hands on.
    [[nodiscard]] RigState step(const HeldKeys& keys, double dt);

private:
    /// The stages of sending a hand to a cube or a part that was clicked.
    enum class Pickup : std::uint8_t { none, reaching, closing, carrying };

    /// In the body's frame.
    struct Hand {
        Rigid grip;
        Vec3 goal{0}; ///< Where the mouse wants it. It gets there quickly, not at once.
        Buttons buttons;
        double idle_s = 0;     ///< Since it was last moved or pressed.
        bool is_kept = false;  ///< It does not go back to rest.
        bool holds_on = false; ///< It keeps squeezing while the mouse works the other.
    };

    [[nodiscard]] Rigid body() const;
    [[nodiscard]] Vec3 goal_in_world() const { return body() * hands_[active_].goal; }
    void set_goal_in_world(const Vec3& goal);
    /// Sends the active hand to squeeze there, in the body's frame.
    void pick_up(const Vec3& grip);
    /// Unless the user has chosen with Tab, takes the hand on the part's side, whose arm does not cross the puppet.
    void choose_hand_for_part(double rightward);
    void walk(const HeldKeys& keys, double dt);
    void note_moved() {
        hands_[active_].idle_s = 0;
        hands_[active_].is_kept = false;
    }
    void rest_idle_hands(const HeldKeys& keys, double dt);
    void move_hands(double dt);
    void work_buttons(const HeldKeys& keys, double dt);

    Vec3 eyes_;
    double yaw_ = 0;
    double pitch_;
    std::array<Hand, 2> hands_;
    bool has_used_tool_ = false;
    std::size_t active_ = right;
    bool dragging_ = false;
    bool drag_is_spent_ = false; ///< Its hand was left holding on, so it must not move the other.
    Pickup pickup_ = Pickup::none;
    bool picks_part_ = false;
    Vec3 pick_up_at_{0}; ///< In the body's frame.
};

} // namespace marionette::sandbox
