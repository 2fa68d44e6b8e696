#include "ik/body/worn_trackers.hpp"

#include "ik/body/tracking.hpp"

#include <utility>

namespace marionette::ik {

const TrackedParts& WornTrackers::step(const Trackers& trackers, const Trackers& mounts, const Vec3& neck,
                                       double seconds) {
    constexpr double fading_s = 0.5;
    const double change = std::exchange(has_started_, true) ? seconds / fading_s : 1;
    for (std::size_t role = 0; role < fades_.size(); ++role) {
        Fade& fade = fades_[role];
        const bool is_tracked = trackers[role] && is_finite(*trackers[role]);
        if (is_tracked) {
            Rigid part = *trackers[role] * inverse(mounts[role].value_or(Rigid{}));
            part.position -= neck;
            if (!fade.is_tracked && fade.level > 0) {
                fade.gap = {fade.from_neck.position - part.position,
                            fade.from_neck.orientation * glm::conjugate(part.orientation)};
                fade.gap_left = 1;
            }
            fade.gap_left = std::max(fade.gap_left - change, 0.0);
            const Rigid gap =
                fade.gap_left > 0 ? blend({}, fade.gap, glm::smoothstep(0.0, 1.0, fade.gap_left)) : Rigid{};
            fade.from_neck = {part.position + gap.position, gap.orientation * part.orientation};
        }
        fade.is_tracked = is_tracked;
        fade.level = std::clamp(fade.level + (is_tracked ? change : -change), 0.0, 1.0);
        parts_[role] = {Rigid{neck} * fade.from_neck, glm::smoothstep(0.0, 1.0, fade.level)};
    }
    return parts_;
}

void WornTrackers::turn_by(const Quat& turn) {
    for (Fade& fade : fades_) {
        fade.from_neck = Rigid{.orientation = turn} * fade.from_neck;
        fade.gap = {turn * fade.gap.position, turn * fade.gap.orientation * glm::conjugate(turn)};
    }
}

} // namespace marionette::ik
