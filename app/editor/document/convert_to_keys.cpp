#include "app/editor/document/convert_to_keys.hpp"

#include "app/editor/document/key_edits.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace marionette::editor {
namespace {

constexpr double max_key_values = 5e6;  // Frames times joints: 240 MB.
constexpr double rate_tolerance = 1.01; // Files round their times.

/// Samples a second, in the clip's densest part. A track with few keys is a move made by hand, and has no rate.
double source_rate(const Clip& clip) {
    constexpr std::size_t fewest_samples = 8;
    double rate = clip.frames.rows() > 1 ? 1 / clip.frames.interval : 0;
    for (const Track& track : clip.tracks) {
        if (track.times.size() >= fewest_samples && track.times.back() > track.times.front()) {
            rate = std::max(rate, static_cast<double>(track.times.size() - 1) / (track.times.back() - track.times[0]));
        }
    }
    return rate;
}

bool goes_on_past_its_ends(const Clip& clip) {
    return std::ranges::any_of(clip.curves, [](const CurveTrack& track) {
        return std::ranges::any_of(track.axes, [](const Curve& curve) {
            return curve.keys.size() > 1 &&
                   (curve.before != Extrapolation::constant || curve.after != Extrapolation::constant);
        });
    });
}

/// Finds the joints whose imported motion their own values cannot express.
class FitCheck {
public:
    explicit FitCheck(const Skeleton& skeleton) : skeleton_(skeleton) {
        for (const Joint& joint : skeleton.joints()) {
            longest_link_ = std::max(longest_link_, glm::length(joint.origin.position));
        }
    }

    void compare(const Pose& imported, const KeyPose& key) {
        constexpr double tolerance = 1e-3; // In radians, or as a share of the scale or of the longest link.
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            const Transform kept = local_transform(skeleton_[joint], key.values[joint]);
            const Transform& given = imported[joint];
            if (angle_between(kept.orientation, given.orientation) > tolerance ||
                glm::distance(kept.position, given.position) > tolerance * std::max(longest_link_, 1e-3) ||
                glm::distance(kept.scale, given.scale) > tolerance * glm::length(kept.scale)) {
                misfits_.insert(joint);
            }
        }
    }

    void note(Losses& losses) const {
        if (!misfits_.empty()) {
            losses.insert(
                fmt::format("Some motion of {}{} is lost: keys obey a joint's kind and limits, and hold no scale.",
                            formats::quote(skeleton_[*misfits_.begin()].name),
                            misfits_.size() > 1 ? fmt::format(" and {} more", misfits_.size() - 1) : ""));
        }
    }

private:
    const Skeleton& skeleton_;
    double longest_link_ = 0;
    std::set<int> misfits_;
};

} // namespace

Result<Losses> convert_to_keys(Document& document) {
    const Clip& clip = document.clip();
    const Skeleton& skeleton = document.skeleton();
    const double most_frames = std::min(1.0 * Keyframes::last_frame, std::floor(max_key_values / skeleton.size()));
    const double length = std::max(length_in_frames(clip), clip.end > clip.start ? 1.0 : 0.0);
    if (length > most_frames) {
        return Error{fmt::format("This clip is too long to turn into keys: it has {:.0f} frames, and the limit for "
                                 "this skeleton is {:.0f}.",
                                 length, most_frames)};
    }
    const double wanted = source_rate(clip) / rate_tolerance;
    const double most_steps =
        std::min(most_frames / std::max<double>(length + 1, document.frame), Keyframes::rates.max / clip.keyed.rate);
    const int steps = static_cast<int>(std::max(1.0, std::min(std::ceil(wanted / clip.keyed.rate), most_steps)));
    Keyframes keyed{.rate = clip.keyed.rate * steps};
    const int last =
        static_cast<int>(std::max(std::round((clip.end - clip.start) * keyed.rate), std::min(length, 1.0)));

    FitCheck fit(skeleton);
    keyed.keys.reserve(last + 1);
    for (int frame = 0; frame <= last; ++frame) {
        // The end may fall between two frames, and its pose must not be cut off.
        const double at = frame == last ? (clip.end - clip.start) * clip.keyed.rate : 1.0 * frame / steps;
        const Pose pose = pose_at(clip, skeleton, at);
        keyed.keys.push_back({frame, key_pose(skeleton, pose, frame == 0 ? nullptr : keyed.keys.back().pose.get())});
        fit.compare(pose, *keyed.keys.back().pose);
    }

    Losses losses;
    fit.note(losses);
    if (wanted > keyed.rate) {
        losses.insert(
            fmt::format("Keys keep {:g} of the clip's {:.0f} samples a second.", keyed.rate, source_rate(clip)));
    }
    if (std::abs(clip.start) * keyed.rate > rate_tolerance) { // Many exporters start at frame 1.
        losses.insert(fmt::format("The clip now starts at 0, not at {:g} s.", clip.start));
    }
    if (goes_on_past_its_ends(clip)) {
        losses.insert("Its curves no longer go on past its ends.");
    }
    document.frame *= steps;
    set_keys(document, std::move(keyed));
    return losses;
}

} // namespace marionette::editor
