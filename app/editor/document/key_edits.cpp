#include "app/editor/document/key_edits.hpp"

#include "ik/model/morph_tracks.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::editor {

void set_keys(Document& document, Keyframes keyed) {
    document.clips[document.clip_index] =
        std::make_shared<const Clip>(ik::with_keys(document.clip(), std::move(keyed)));
    if (!document.unkeyed) {
        sample_clip(document);
    }
}

void key_current_pose(Document& document) {
    Keyframes keyed = document.keyed();
    KeyPose pose{document.values};
    if (const std::optional<std::size_t> old = keyed.find(document.frame)) {
        pose.handles = keyed.keys[*old].pose->handles;
    }
    keyed.put({document.frame, std::make_shared<const KeyPose>(std::move(pose))});
    document.unkeyed = false;
    set_keys(document, std::move(keyed));
}

Keyframes without(Keyframes keyed, const std::set<int>& frames) {
    std::erase_if(keyed.keys, [&](const Keyframe& key) { return frames.contains(key.frame); });
    return keyed;
}

Keyframes with_moved(const Keyframes& keyed, const std::set<int>& frames, int by, bool copy) {
    Keyframes moved = copy ? keyed : without(keyed, frames);
    for (const Keyframe& key : keyed.keys) {
        if (frames.contains(key.frame)) {
            moved.put({std::clamp(key.frame + by, 0, Keyframes::last_frame), key.pose});
        }
    }
    return moved;
}

Status paste_keys(Document& document, std::span<const Keyframe> keys) {
    if (!keys.empty() && keys.back().frame + document.frame > Keyframes::last_frame) {
        return Error{"These keys would run past frame 1,000,000, which is the last. Paste them earlier."};
    }
    Keyframes keyed = document.keyed();
    for (const Keyframe& key : keys) {
        keyed.put({key.frame + document.frame, key.pose});
    }
    document.unkeyed = false;
    set_keys(document, std::move(keyed));
    return success;
}

Result<Losses> set_rate(Document& document, double rate) {
    Keyframes keyed = document.keyed();
    const double stretch = rate / std::exchange(keyed.rate, rate);
    const auto stretched = [&](int frame) { return static_cast<int>(std::lround(frame * stretch)); };
    int next_free = 0;
    int most_delay = 0;
    for (Keyframe& key : keyed.keys) {
        const int wanted = stretched(key.frame);
        key.frame = std::max(wanted, next_free);
        if (key.frame > Keyframes::last_frame) {
            return Error{fmt::format("At {:g} frames a second, this clip would run past frame 1,000,000.", rate)};
        }
        next_free = key.frame + 1;
        most_delay = std::max(most_delay, key.frame - wanted);
        if (!key.pose->handles.empty()) {
            KeyPose pose = *key.pose;
            for (auto& [joint, handles] : pose.handles) {
                std::for_each(handles.slope.begin(), handles.slope.end(), [&](double& slope) { slope /= stretch; });
            }
            key.pose = std::make_shared<const KeyPose>(std::move(pose));
        }
    }
    document.frame = std::min(stretched(document.frame), Keyframes::last_frame);
    set_keys(document, std::move(keyed));
    if (most_delay == 0) {
        return Losses();
    }
    return Losses{
        fmt::format("Keys were too close for this rate, so some now come up to {:.2f} s later.", most_delay / rate)};
}

void reshape_key(Document& document, std::size_t key, int joint, const JointValues& values,
                 const std::optional<Handles>& handles) {
    Keyframes keyed = document.keyed();
    KeyPose pose = *keyed.keys[key].pose;
    pose.values[joint] = clamp_to_limits(document.skeleton()[joint], values);
    pose.handles.erase(joint);
    if (handles) {
        pose.handles[joint] = *handles;
    }
    keyed.keys[key].pose = std::make_shared<const KeyPose>(std::move(pose));
    set_keys(document, std::move(keyed));
}

void add_clip(Document& document, bool copy) {
    Clip clip = copy ? document.clip() : Clip{.keyed = {.rate = document.keyed().rate}};
    const auto is_taken = [&](const std::shared_ptr<const Clip>& other) { return other->name == clip.name; };
    std::size_t number = document.clips.size();
    do {
        clip.name = fmt::format("clip {}", ++number);
    } while (std::any_of(document.clips.begin(), document.clips.end(), is_taken));
    document.clips.push_back(std::make_shared<const Clip>(std::move(clip)));
    document.clip_index = document.clips.size() - 1;
    document.frame = 0;
    sample_clip(document);
}

void delete_clip(Document& document) {
    document.clips.erase(document.clips.begin() + static_cast<std::ptrdiff_t>(document.clip_index));
    if (document.clips.empty()) {
        document.clips.push_back(std::make_shared<const Clip>(Clip{.name = "clip 1"}));
    }
    document.clip_index = std::min(document.clip_index, document.clips.size() - 1);
    sample_clip(document);
}

} // namespace marionette::editor
