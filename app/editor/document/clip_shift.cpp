#include "app/editor/document/clip_shift.hpp"

namespace marionette::editor {
namespace {

void add_to_every(std::vector<float>& values, std::size_t first, std::size_t stride, double amount) {
    for (std::size_t at = first; at < values.size(); at += stride) {
        values[at] += static_cast<float>(amount);
    }
}

void shift_track(Track& track, const Vec3& shift) {
    const bool cubic = track.interpolation == Interpolation::cubic; // Each value is stored between two slopes.
    for (int axis = 0; axis < 3; ++axis) {
        add_to_every(track.values, axis + (cubic ? 3 : 0), cubic ? 9 : 3, shift[axis]);
    }
}

void shift_curves(CurveTrack& track, const Vec3& shift) {
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<CurveKey>& keys = track.axes[axis].keys;
        keys.resize(std::max<std::size_t>(keys.size(), 1));
        for (CurveKey& key : keys) {
            key.value += shift[axis];
        }
    }
}

} // namespace

std::shared_ptr<const Clip> with_joint_shifted(const std::shared_ptr<const Clip>& clip, int joint, const Vec3& shift) {
    const auto sets_position = [&](const auto& part) {
        return part.joint == joint && part.property == Property::position;
    };
    const auto any = [&](const auto& parts) { return std::any_of(parts.begin(), parts.end(), sets_position); };
    if (!any(clip->frames.channels) && !any(clip->tracks) && !any(clip->curves)) {
        return clip;
    }
    auto shifted = std::make_shared<Clip>(*clip);
    const std::vector<Channel>& channels = shifted->frames.channels;
    for (std::size_t column = 0; column < channels.size(); ++column) {
        if (sets_position(channels[column])) {
            add_to_every(shifted->frames.values, column, channels.size(), shift[channels[column].axis]);
        }
    }
    for (Track& track : shifted->tracks) {
        if (sets_position(track)) {
            shift_track(track, shift);
        }
    }
    for (CurveTrack& track : shifted->curves) {
        if (sets_position(track)) {
            shift_curves(track, shift);
        }
    }
    return shifted;
}

} // namespace marionette::editor
