#pragma once

#include "engine/input/bare_hand.hpp"
#include "engine/input/input.hpp"

namespace marionette::sandbox {

/// Joints alone do not show it, as some runtimes make them from a held controller.
[[nodiscard]] inline bool is_bare(std::size_t side, const HandInput& hand) {
    return hand.joints && is_grip_of(side, *hand.joints, hand.grip);
}

/// Which hands held no controller when they were last tracked, so that a prompt keeps its words while one is hidden.
class BareHands {
public:
    void note(const Input& input) {
        for (const std::size_t side : both_sides) {
            if (input.hands[side].tracked) {
                bare_[side] = is_bare(side, input.hands[side]);
            }
        }
    }

    [[nodiscard]] bool operator[](std::size_t side) const { return bare_[side]; }
    [[nodiscard]] bool both() const { return bare_[left] && bare_[right]; }

private:
    std::array<bool, 2> bare_{};
};

} // namespace marionette::sandbox
