#pragma once

#include "app/sandbox/scenes/check/findings.hpp"
#include "app/sandbox/user/bare_hands.hpp"

#include <cstdint>

namespace marionette::sandbox::check {

enum class Step : std::uint8_t { hands, buttons, floor, left_buzz, right_buzz, frames, done };

struct StepText {
    std::string_view name; ///< As the trace spells it.
    std::string_view prompt;
    std::array<std::string_view, 2> choices;  ///< For no and yes, as they stand from left to right. Empty for none.
    double seconds;                           ///< After which it ends by itself.
    std::string_view prompt_for_bare_hands{}; ///< Empty if `prompt` will do.
};

/// The course of the check, without its looks.
class Steps {
public:
    explicit Steps(Findings& findings);

    /// `choice` is the one that a hand has just touched. The clock stands still while the headset is off.
    void advance(const Input& input, std::optional<bool> choice, double dt, Haptics& haptics);

    [[nodiscard]] Step current() const { return step_; }
    [[nodiscard]] const StepText& text() const;
    [[nodiscard]] std::string_view prompt() const;
    [[nodiscard]] const BareHands& bare_hands() const { return bare_; }

private:
    /// Each is true once its step is over.
    bool note_buttons(const Input& input);
    bool note_floor(const Input& input, double dt);

    void note_frame(const Input& input);

    Findings& findings_;
    BareHands bare_;
    Step step_ = Step::hands;
    double seconds_ = 0; ///< In this step.
    std::optional<double> last_time_;
    double seconds_on_floor_ = 0;
    bool trigger_down_ = true;
};

} // namespace marionette::sandbox::check
