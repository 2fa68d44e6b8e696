#include "app/editor/document/key_edits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace marionette::editor {

void set_keys(Document& document, Keyframes keyed) {
    document.clips[document.clip_index] =
        std::make_shared<const Clip>(keyed_clip(document.clip().name, std::move(keyed)));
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

void set_rate(Document& document, double rate) {
    Keyframes keyed = document.keyed();
    const double stretch = rate / std::exchange(keyed.rate, rate);
    const auto stretched = [&](int frame, std::size_t still_to_come) {
        return static_cast<int>(
            std::min(std::round(frame * stretch), Keyframes::last_frame - static_cast<double>(still_to_come)));
    };
    for (std::size_t index = 0; index < keyed.keys.size(); ++index) {
        Keyframe& key = keyed.keys[index];
        key.frame = std::max(stretched(key.frame, keyed.keys.size() - 1 - index),
                             index == 0 ? 0 : keyed.keys[index - 1].frame + 1);
        if (!key.pose->handles.empty()) {
            KeyPose pose = *key.pose;
            for (auto& [joint, handles] : pose.handles) {
                std::for_each(handles.slope.begin(), handles.slope.end(), [&](double& slope) { slope /= stretch; });
            }
            key.pose = std::make_shared<const KeyPose>(std::move(pose));
        }
    }
    document.frame = stretched(document.frame, 0);
    set_keys(document, std::move(keyed));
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

Status convert_to_keys(Document& document) {
    constexpr double max_values = 5e6;
    const Clip& clip = document.clip();
    const int last = last_frame_of(clip);
    if (static_cast<double>(last) * document.skeleton().size() > max_values) {
        return Error{"This clip is too long to turn into keys: the limit is 5 million frames times joints."};
    }
    Keyframes keyed{.rate = clip.keyed.rate};
    for (int frame = 0; frame <= last; ++frame) {
        const KeyPose* previous = frame == 0 ? nullptr : keyed.keys.back().pose.get();
        keyed.put({frame, key_pose(document.skeleton(), pose_at(clip, document.skeleton(), frame), previous)});
    }
    set_keys(document, std::move(keyed));
    return success;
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
