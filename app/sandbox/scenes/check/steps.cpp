#include "app/sandbox/scenes/check/steps.hpp"

#include "app/sandbox/user/grabber.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::sandbox::check {
namespace {

constexpr std::array<StepText, 7> texts{{
    {"hands", "1/5 Do the hands match yours? Touch a ball", {"No", "Yes"}, 30},
    {"buttons",
     "2/5 Press each trigger, grip, stick and button",
     {"", "Done"},
     25,
     "2/5 Pinch with each hand, then touch Done"},
    {"floor",
     "3/5 Touch the floor, and pull that trigger",
     {"", "Skip"},
     15,
     "3/5 Touch the floor, and pinch with that hand"},
    {"left_buzz",
     "4/5 Is the LEFT controller buzzing?",
     {"No", "Yes"},
     10,
     "4/5 Pick up the LEFT controller. Is it buzzing?"},
    {"right_buzz",
     "4/5 Is the RIGHT controller buzzing?",
     {"No", "Yes"},
     10,
     "4/5 Pick up the RIGHT controller. Is it buzzing?"},
    {"frames", "5/5 Look around, and wave your arms", {}, 8},
    {"done", "That is all. The report is on your computer", {}, 3},
}};

} // namespace

Steps::Steps(Findings& findings) : findings_(findings = {}) {
    constexpr std::size_t most_frames = 16'384; // The longest check, at 144 Hz.
    findings.frame_seconds.reserve(most_frames);
}

const StepText& Steps::text() const {
    return texts[static_cast<std::size_t>(step_)];
}

std::string_view Steps::prompt() const {
    const bool bare = step_ == Step::left_buzz ? bare_[left] : step_ == Step::right_buzz ? bare_[right] : bare_.both();
    return bare && !text().prompt_for_bare_hands.empty() ? text().prompt_for_bare_hands : text().prompt;
}

void Steps::advance(const Input& input, std::optional<bool> choice, double dt, Haptics& haptics) {
    bare_.note(input);
    if (!input.focused || !input.worn || findings_.is_complete) {
        last_time_.reset();
        return;
    }
    note_frame(input);
    seconds_ += dt;
    bool is_over = choice || seconds_ > text().seconds;
    if (step_ == Step::hands) {
        findings_.hands_match = choice;
        findings_.eye_height = input.head_tracked ? input.head.position.y : findings_.eye_height;
    } else if (step_ == Step::buttons) {
        is_over |= note_buttons(input);
        findings_.buttons_were_asked_for = is_over;
    } else if (step_ == Step::floor) {
        is_over |= note_floor(input, dt);
    } else if (step_ == Step::left_buzz || step_ == Step::right_buzz) {
        constexpr double beat_s = 0.5;
        const std::size_t side = step_ == Step::left_buzz ? left : right;
        findings_.buzzes[side] = choice;
        if (std::fmod(seconds_, beat_s) <= dt) {
            haptics[side] = {0.8F, beat_s / 2};
        }
    }
    if (is_over && step_ == Step::done) {
        findings_.is_complete = true;
    } else if (is_over) {
        step_ = static_cast<Step>(static_cast<int>(step_) + 1);
        seconds_ = 0;
    }
}

void Steps::note_frame(const Input& input) {
    if (const std::optional<double> before = std::exchange(last_time_, input.time)) {
        findings_.frame_seconds.push_back(input.time - *before);
    }
    for (const std::size_t side : both_sides) {
        findings_.frames_untracked[side] += input.hands[side].tracked && !input.hands[side].estimated ? 0 : 1;
    }
}

bool Steps::note_buttons(const Input& input) {
    bool has_all = true;
    for (const std::size_t side : both_sides) {
        const Buttons& now = input.hands[side].buttons;
        const std::array down{is_pressed(now.trigger, false),
                              is_pressed(now.squeeze, false),
                              is_pressed(glm::length(now.stick), false),
                              now.primary,
                              now.secondary,
                              now.menu};
        for (std::size_t control = 0; control < down.size(); ++control) {
            bool& pressed = findings_.pressed[side][control];
            pressed = pressed || down[control];
            has_all = has_all && pressed;
        }
    }
    return has_all;
}

/// A controller that rests low counts without its trigger. A floor that is far out needs the trigger.
bool Steps::note_floor(const Input& input, double dt) {
    constexpr double near_floor_m = 0.15;
    constexpr double resting_s = 1;
    constexpr double least_stoop_m = 0.35; // Of the hand below the eyes, so that a stray pull does not count.
    const HandInput& lower =
        std::min(input.hands[left], input.hands[right], [](const HandInput& a, const HandInput& b) {
            return std::pair(!a.tracked, a.grip.position.y) < std::pair(!b.tracked, b.grip.position.y);
        });
    const double height = lower.grip.position.y;
    const bool down = is_pressed(lower.buttons.trigger, trigger_down_);
    const bool pulled = !std::exchange(trigger_down_, down) && down && height < input.head.position.y - least_stoop_m;
    seconds_on_floor_ = lower.tracked && std::abs(height) < near_floor_m ? seconds_on_floor_ + dt : 0;
    if (lower.tracked && (pulled || seconds_on_floor_ > resting_s)) {
        findings_.grip_on_floor = height;
    }
    return findings_.grip_on_floor.has_value();
}

} // namespace marionette::sandbox::check
