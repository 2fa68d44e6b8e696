#include "app/editor/document/undo_stack.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace marionette::editor {
namespace {

using Keys = std::span<const Keyframe>;

template <typename... Vectors>
std::size_t bytes_in(const Vectors&... vectors) {
    return (std::span(vectors).size_bytes() + ...);
}

std::size_t bytes_of_shapes(const Model& shapes) {
    std::size_t bytes = 0;
    for (const Part& part : shapes.parts) {
        bytes += bytes_in(part.mesh.positions, part.mesh.normals, part.mesh.uvs, part.mesh.indices, part.weights.starts,
                          part.weights.influences, part.mesh.second_uvs, part.mesh.colours, part.mesh.tangents);
        for (const MorphTarget& target : part.mesh.targets) {
            bytes += bytes_in(target.vertices, target.positions, target.normals, target.tangents);
        }
    }
    for (const Texture& texture : shapes.textures) {
        bytes += bytes_in(texture.pixels);
    }
    return bytes;
}

std::size_t bytes_of_imported_motion(const Clip& clip) {
    std::size_t bytes = bytes_in(clip.frames.values);
    for (const Track& track : clip.tracks) {
        bytes += bytes_in(track.times, track.values);
    }
    for (const MorphTrack& track : clip.morphs) {
        bytes += bytes_in(track.times, track.values);
    }
    for (const CurveTrack& track : clip.curves) {
        bytes += bytes_in(track.axes[0].keys, track.axes[1].keys, track.axes[2].keys);
    }
    return bytes;
}

/// A key that was only moved still shares its pose with one of `others`.
std::size_t bytes_of_keys(Keys keys, Keys others) {
    std::vector<const KeyPose*> counted(others.size());
    std::ranges::transform(others, counted.begin(), [](const Keyframe& key) { return key.pose.get(); });
    std::ranges::sort(counted);
    std::size_t bytes = keys.size_bytes();
    for (const Keyframe& key : keys) {
        bytes += std::ranges::binary_search(counted, key.pose.get()) ? 0 : sizeof(KeyPose) + bytes_in(key.pose->values);
    }
    return bytes;
}

/// How many keys are the same at the start of both lists, and how many more at the end.
std::pair<std::size_t, std::size_t> common_ends(Keys first, Keys second) {
    const auto is_same = [](const Keyframe& a, const Keyframe& b) { return a.frame == b.frame && a.pose == b.pose; };
    const std::size_t head = std::ranges::mismatch(first, second, is_same).in1 - first.begin();
    first = first.subspan(head);
    second = second.subspan(head);
    return {head, std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend(), is_same).first -
                      first.rbegin()};
}

} // namespace

void UndoStack::pack(Entry& entry, const Document& above) {
    Document& document = entry.step.document;
    entry.bytes = document.shapes == above.shapes ? 0 : bytes_of_shapes(*document.shapes);
    for (std::size_t index = 0; index < document.clips.size(); ++index) {
        std::shared_ptr<const Clip>& clip = document.clips[index];
        if (const auto same = std::ranges::find(above.clips, clip); same != above.clips.end()) {
            entry.splices.push_back({index, static_cast<std::size_t>(same - above.clips.begin())});
            clip.reset();
        } else if (!is_keyed(*clip)) {
            entry.bytes += bytes_of_imported_motion(*clip);
        } else {
            const std::size_t source = std::min(index, above.clips.size() - 1);
            const Keys others = above.clips[source]->keyed.keys;
            const auto [head, tail] = common_ends(clip->keyed.keys, others);
            const Keys own = Keys(clip->keyed.keys).subspan(head, clip->keyed.keys.size() - head - tail);
            entry.bytes +=
                bytes_of_imported_motion(*clip) + bytes_of_keys(own, others.subspan(head, others.size() - head - tail));
            entry.splices.push_back({index, source, head, tail});
            clip = std::make_shared<const Clip>(Clip{.name = clip->name,
                                                     .start = clip->start,
                                                     .end = clip->end,
                                                     .keyed = {clip->keyed.rate, {own.begin(), own.end()}},
                                                     .morphs = clip->morphs});
        }
    }
}

void UndoStack::unpack(Entry& entry, const Document& above) {
    for (const Splice& splice : std::exchange(entry.splices, {})) {
        std::shared_ptr<const Clip>& clip = entry.step.document.clips[splice.clip];
        if (!clip) {
            clip = above.clips[splice.source];
            continue;
        }
        const Keys head = Keys(above.clips[splice.source]->keyed.keys).first(splice.head);
        const Keys tail = Keys(above.clips[splice.source]->keyed.keys).last(splice.tail);
        Clip whole = *clip;
        std::vector<Keyframe>& keys = whole.keyed.keys;
        keys.reserve(head.size() + keys.size() + tail.size());
        keys.insert(keys.begin(), head.begin(), head.end());
        keys.insert(keys.end(), tail.begin(), tail.end());
        clip = std::make_shared<const Clip>(std::move(whole));
    }
    entry.bytes = 0;
}

std::size_t UndoStack::bytes() const {
    return std::accumulate(entries_.begin(), entries_.end(), std::size_t{0},
                           [](std::size_t sum, const Entry& entry) { return sum + entry.bytes; });
}

void UndoStack::push(UndoStep step) {
    if (!empty()) {
        pack(entries_.back(), step.document);
    }
    entries_.push_back({std::move(step)});
}

UndoStep UndoStack::pop() {
    UndoStep step = std::move(entries_.back().step);
    entries_.pop_back();
    if (!empty()) {
        unpack(entries_.back(), step.document);
    }
    return step;
}

} // namespace marionette::editor
