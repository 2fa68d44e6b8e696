#include "app/editor/document/skeleton_draft.hpp"

#include "app/editor/document/convert_to_keys.hpp"
#include "ik/model/morph_tracks.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

/// Converts poses and clips from one skeleton to its edited version. `new_indices` has no_joint for a deleted joint.
struct JointRemap {
    const Skeleton& from;
    const Skeleton& to;
    const std::vector<int>& new_indices;
    const std::map<int, int>& copies;

    [[nodiscard]] std::vector<JointValues> values(const std::vector<JointValues>& old) const {
        std::vector<JointValues> values = rest_values(to);
        for (int index = 0; index < from.size(); ++index) {
            if (const int place = new_indices[index]; place != no_joint && to[place].kind == from[index].kind) {
                values[place] = clamp_to_limits(to[place], old[index]);
            } else if (place != no_joint) {
                values[place] = values_of(to[place], local_transform(from[index], old[index]));
            }
        }
        for (const auto& [copy, original] : copies) {
            values[new_indices[copy]] = old[original];
        }
        return values;
    }

    [[nodiscard]] FrameTable table(const FrameTable& old) const {
        FrameTable table{.interval = old.interval};
        for (std::size_t at = 0; at < old.values.size(); ++at) {
            const Channel& channel = old.channels[at % old.channels.size()];
            if (new_indices[channel.joint] != no_joint) {
                table.values.push_back(old.values[at]);
                if (at < old.channels.size()) {
                    table.channels.push_back({new_indices[channel.joint], channel.property, channel.axis});
                }
            }
        }
        return table;
    }

    [[nodiscard]] Clip clip(Clip clip) const {
        const auto renumber = [&](auto& tracks) {
            for (auto& track : tracks) {
                track.joint = new_indices[track.joint];
            }
            std::erase_if(tracks, [](const auto& track) { return track.joint == no_joint; });
        };
        renumber(clip.tracks);
        renumber(clip.curves);
        clip.frames = table(clip.frames);
        for (Keyframe& key : clip.keyed.keys) {
            KeyPose pose{values(key.pose->values)};
            for (const auto& [joint, handles] : key.pose->handles) {
                if (new_indices[joint] != no_joint && to[new_indices[joint]].kind == from[joint].kind) {
                    pose.handles[new_indices[joint]] = handles;
                }
            }
            for (const auto& [copy, original] : copies) {
                if (const auto handles = key.pose->handles.find(original); handles != key.pose->handles.end()) {
                    pose.handles[new_indices[copy]] = handles->second;
                }
            }
            // Most edits of a joint leave the poses as they are, and undo then needs no second copy of them.
            if (pose.values != key.pose->values || pose.handles != key.pose->handles) {
                key.pose = std::make_shared<const KeyPose>(std::move(pose));
            }
        }
        return is_keyed(clip) ? ik::with_keys(clip, clip.keyed) : clip;
    }
};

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

/// Adapts a clip to a joint whose origin moved by `shift`. An imported clip may store the joint's absolute position,
/// which would undo the move. Any other clip is returned unchanged.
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

/// The joints that are kept, in their order, except that a parent is brought in front of its first child.
std::vector<int> parents_first(const SkeletonDraft& draft) {
    std::vector<int> order;
    std::vector<bool> listed(draft.joints.size());
    for (int joint = 0; joint < std::ssize(draft.joints); ++joint) {
        const std::ptrdiff_t first = std::ssize(order);
        for (int at = joint; at != no_joint && !listed[at] && !draft.removed.contains(at);
             at = draft.joints[at].parent) {
            listed[at] = true;
            order.push_back(at);
        }
        std::reverse(order.begin() + first, order.end());
    }
    return order;
}

Skeleton skeleton_of(const SkeletonDraft& draft, std::span<const int> order, std::span<const int> new_indices) {
    std::vector<Joint> joints;
    for (const int index : order) {
        Joint& joint = joints.emplace_back(draft.joints[index]);
        joint.parent = joint.parent == no_joint ? no_joint : new_indices[joint.parent];
        if (joint.mimic) {
            const Joint& source = draft.joints[joint.mimic->source];
            joint.mimic->source = new_indices[joint.mimic->source];
            const bool valid = joint.mimic->source != no_joint && value_count(joint.kind) == 1 &&
                               value_count(source.kind) == 1 && !source.mimic;
            joint.mimic = valid ? joint.mimic : std::nullopt;
        }
    }
    return Skeleton(std::move(joints));
}

/// The vertices of a deleted joint go to its nearest ancestor that is kept.
Rig rig_with(Skeleton skeleton, const Rig& old, std::span<const int> new_indices) {
    Rig rig{std::move(skeleton), old.joint_map, old.deleted};
    for (int bound = 0; bound < std::ssize(rig.joint_map); ++bound) {
        int heir = rig.joint_map[bound];
        while (heir != no_joint && new_indices[heir] == no_joint) {
            rig.deleted.insert(bound);
            heir = old.skeleton[heir].parent;
        }
        rig.joint_map[bound] = heir == no_joint ? 0 : new_indices[heir];
    }
    return rig;
}

} // namespace

SkeletonDraft::SkeletonDraft(const Document& document)
    : joints(document.skeleton().joints().begin(), document.skeleton().joints().end()) {}

int SkeletonDraft::add(Joint joint) {
    joints.push_back(std::move(joint));
    return static_cast<int>(joints.size()) - 1;
}

std::string SkeletonDraft::unused_name(const std::string& wanted) const {
    std::string name = wanted;
    for (int number = 2; std::ranges::find(joints, name, &Joint::name) != joints.end(); ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

void apply_draft(Document& document, const SkeletonDraft& draft) {
    const std::vector<int> order = parents_first(draft);
    std::vector<int> new_indices(draft.joints.size(), no_joint);
    for (int place = 0; place < std::ssize(order); ++place) {
        new_indices[order[place]] = place;
    }
    const std::shared_ptr<const Rig> old = document.rig;
    document.rig = std::make_shared<const Rig>(rig_with(skeleton_of(draft, order, new_indices), *old, new_indices));
    const JointRemap remap{old->skeleton, document.skeleton(), new_indices, draft.copies};
    for (std::shared_ptr<const Clip>& clip : document.clips) {
        clip = std::make_shared<const Clip>(remap.clip(*clip));
    }
    for (const int pin : std::exchange(document.pins, {})) {
        document.pins.insert(new_indices[pin]);
    }
    document.pins.erase(no_joint);
    document.selected = document.selected == no_joint ? no_joint : new_indices[document.selected];
    show_pose(document, remap.values(document.values));
}

void show_pose(Document& document, const std::vector<JointValues>& values) {
    const bool unkeyed = document.unkeyed;
    sample_clip(document);
    for (int joint = 0; unkeyed && joint < document.skeleton().size(); ++joint) {
        set_values(document, joint, values[joint]);
    }
}

void shift_imported_clips(Document& document, int joint, const Vec3& shift) {
    for (std::shared_ptr<const Clip>& clip : document.clips) {
        clip = with_joint_shifted(clip, joint, shift);
    }
}

Result<Losses> convert_imported_clips(Document& document) {
    Losses losses;
    for (std::size_t clip = 0; clip < document.clips.size(); ++clip) {
        if (!is_keyed(*document.clips[clip])) {
            Document converted = document;
            converted.clip_index = clip;
            Result<Losses> lost = convert_to_keys(converted);
            if (!lost) {
                return lost;
            }
            losses.merge(*lost);
            document.clips[clip] = converted.clips[clip];
            document.frame = clip == document.clip_index ? converted.frame : document.frame;
        }
    }
    return losses;
}

} // namespace marionette::editor
