#pragma once

#include "app/editor/document/document.hpp"
#include "engine/platform/status.hpp"

// These change the document's current clip, which must be in keyframes unless they say otherwise.
namespace marionette::editor {

/// Replaces the keys. An unkeyed pose is kept.
void set_keys(Document& document, Keyframes keyed);

/// Keys the pose at the current frame. An existing key there keeps its handles.
void key_current_pose(Document& document);

/// `keyed` without the keys at `frames`.
[[nodiscard]] Keyframes without(Keyframes keyed, const std::set<int>& frames);

/// `keyed` with the keys at `frames` moved or copied by `by` frames. They replace any keys that they land on.
[[nodiscard]] Keyframes with_moved(const Keyframes& keyed, const std::set<int>& frames, int by, bool copy);

/// Puts `keys`, which are in order and counted from the current frame, over any that are there.
Status paste_keys(Document& document, std::span<const Keyframe> keys);

/// Keys keep their times as nearly as whole frames allow, and none is lost. Fails if the last would be out of range.
Result<Losses> set_rate(Document& document, double rate);

/// Changes one joint at one key. With no `handles`, they become automatic.
void reshape_key(Document& document, std::size_t key, int joint, const JointValues& values,
                 const std::optional<Handles>& handles);

/// Adds an empty clip, or a copy of the current one, and makes it current.
void add_clip(Document& document, bool copy);
void delete_clip(Document& document);

} // namespace marionette::editor
