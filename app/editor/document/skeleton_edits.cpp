#include "app/editor/document/skeleton_edits.hpp"

#include "app/editor/document/convert_to_keys.hpp"
#include "ik/model/binding.hpp"
#include "ik/model/morph_tracks.hpp"
#include "ik/model/posed.hpp"

#include <numeric>

namespace marionette::editor {
namespace {

std::vector<Joint> joints_of(const Document& document) {
    return {document.skeleton().joints().begin(), document.skeleton().joints().end()};
}

/// For each joint, its index plus `by`.
std::vector<int> shifted(const Document& document, int by) {
    std::vector<int> new_indices(document.skeleton().joints().size());
    std::iota(new_indices.begin(), new_indices.end(), by);
    return new_indices;
}

/// Converts poses and clips from one skeleton to its edited version. `new_indices` has no_joint for a deleted joint.
struct JointRemap {
    const Skeleton& from;
    const Skeleton& to;
    const std::vector<int>& new_indices;

    [[nodiscard]] std::vector<JointValues> values(const std::vector<JointValues>& old) const {
        std::vector<JointValues> values = rest_values(to);
        for (int index = 0; index < from.size(); ++index) {
            if (const int place = new_indices[index]; place != no_joint && to[place].kind == from[index].kind) {
                values[place] = clamp_to_limits(to[place], old[index]);
            } else if (place != no_joint) {
                values[place] = values_of(to[place], local_transform(from[index], old[index]));
            }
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
            // Most edits of a joint leave the poses as they are, and undo then needs no second copy of them.
            if (pose.values != key.pose->values || pose.handles != key.pose->handles) {
                key.pose = std::make_shared<const KeyPose>(std::move(pose));
            }
        }
        return is_keyed(clip) ? ik::with_keys(clip, clip.keyed) : clip;
    }
};

void show_pose(Document& document, const std::vector<JointValues>& values) {
    const bool unkeyed = document.unkeyed;
    sample_clip(document);
    for (int joint = 0; unkeyed && joint < document.skeleton().size(); ++joint) {
        set_values(document, joint, values[joint]);
    }
}

/// The mimics in `joints` must still name their sources by the old indices.
void replace_joints(Document& document, std::vector<Joint> joints, const std::vector<int>& new_indices) {
    const std::shared_ptr<const Rig> old = document.rig;
    const auto new_index_of = [&](int joint) { return joint == no_joint ? no_joint : new_indices[joint]; };
    for (Joint& joint : joints) {
        if (joint.mimic) {
            joint.mimic->source = new_indices[joint.mimic->source];
            const bool valid = joint.mimic->source != no_joint && value_count(joint.kind) == 1 &&
                               value_count(joints[joint.mimic->source].kind) == 1;
            joint.mimic = valid ? joint.mimic : std::nullopt;
        }
    }
    Rig rig{Skeleton(std::move(joints)), old->joint_map, old->deleted};
    for (int bound = 0; bound < std::ssize(rig.joint_map); ++bound) {
        int& current = rig.joint_map[bound];
        if (new_indices[current] == no_joint) {
            rig.deleted.insert(bound);
        }
        current = new_indices[current] != no_joint ? new_indices[current]
                                                   : std::max(new_index_of(old->skeleton[current].parent), 0);
    }
    document.rig = std::make_shared<const Rig>(std::move(rig));
    const JointRemap remap{old->skeleton, document.skeleton(), new_indices};
    for (std::shared_ptr<const Clip>& clip : document.clips) {
        clip = std::make_shared<const Clip>(remap.clip(*clip));
    }
    for (const int pin : std::exchange(document.pins, {})) {
        document.pins.insert(new_indices[pin]);
    }
    document.pins.erase(no_joint);
    document.selected = new_index_of(document.selected);
    show_pose(document, remap.values(document.values));
}

Vec3 in_frame_of(const std::vector<glm::dmat4>& world, int joint, const Vec3& place) {
    const bool usable = joint != no_joint && glm::determinant(world[joint]) != 0;
    return usable ? Vec3(glm::inverse(world[joint]) * glm::dvec4(place, 1)) : place;
}

/// The origin that keeps a joint's rest pose unchanged in the world when it is reparented to `parent`.
Transform origin_under(const Skeleton& skeleton, int joint, int parent) {
    const Pose world = ik::world_pose(skeleton, rest_pose(skeleton));
    const auto frame = [&](int index) { return index == no_joint ? Transform{} : world[index]; };
    const Transform origin = frame(skeleton[joint].parent) * skeleton[joint].origin;
    const Transform above = frame(parent);
    return {in_frame_of(world_matrices(skeleton, rest_pose(skeleton)), parent, origin.position),
            glm::conjugate(above.orientation) * origin.orientation,
            origin.scale / glm::mix(above.scale, Vec3{1}, glm::equal(above.scale, Vec3{0}))};
}

/// Needed before reparenting: imported clips store a joint relative to its old parent, and keys relative to its origin.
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

} // namespace

void add_joint(Document& document, int parent, const Vec3& place, bool flat) {
    const Skeleton& skeleton = document.skeleton();
    const std::vector<glm::dmat4> world = world_matrices(skeleton, rest_pose(skeleton));
    std::vector<Joint> joints = joints_of(document);
    if (parent != no_joint && joints[parent].kind == JointKind::fixed && link_end(skeleton, parent) == parent) {
        joints[parent].kind = flat ? JointKind::hinge : JointKind::ball;
        joints[parent].axis = {0, 0, 1};
    }
    joints.push_back({.parent = parent, .origin = {in_frame_of(world, parent, place)}, .axis = {0, 0, 1}});
    replace_joints(document, std::move(joints), shifted(document, 0));
    document.selected = document.skeleton().size() - 1;
}

Result<Losses> delete_joint(Document& document, int joint) {
    Result<Losses> losses = link_end(document.skeleton(), joint) != joint ? convert_imported_clips(document) : Losses();
    if (!losses) {
        return losses;
    }
    std::vector<Joint> joints = joints_of(document);
    const Joint gone = joints[joint];
    if (joints.size() == 1) { // No joint is left for the meshes, so bake them.
        const Model resting = model_of(document);
        document = document_of(ik::flattened(resting, rest_pose(resting.skeleton)));
        return losses;
    }
    std::vector<int> new_indices = shifted(document, 0);
    std::for_each(new_indices.begin() + joint, new_indices.end(), [](int& place) { --place; });
    new_indices[joint] = no_joint;
    joints.erase(joints.begin() + joint);
    for (Joint& other : joints) {
        if (other.parent == joint) {
            other.origin = local_transform(gone, gone.rest) * other.origin;
            other.parent = gone.parent;
        }
        other.parent = other.parent == no_joint ? no_joint : new_indices[other.parent];
    }
    document.selected = gone.parent;
    replace_joints(document, std::move(joints), new_indices);
    return losses;
}

std::vector<bool> branch_of(const Skeleton& skeleton, int joint) {
    std::vector<bool> within(skeleton.joints().size());
    for (int index = joint; index < skeleton.size(); ++index) {
        within[index] = index == joint || (skeleton[index].parent != no_joint && within[skeleton[index].parent]);
    }
    return within;
}

Result<Losses> set_parent(Document& document, int joint, int parent) {
    const std::vector<bool> moved = branch_of(document.skeleton(), joint);
    if (parent != no_joint && moved[parent]) {
        return Error{"A joint cannot hang from itself, or from one that hangs from it."};
    }
    Result<Losses> losses = convert_imported_clips(document);
    if (!losses) {
        return losses;
    }
    std::vector<Joint> old = joints_of(document);
    old[joint].origin = origin_under(document.skeleton(), joint, parent);
    old[joint].parent = parent;
    std::vector<int> order = shifted(document, 0);
    if (parent > joint) { // Parents come first.
        std::stable_partition(order.begin(), order.end(), [&](int index) { return !moved[index]; });
    }
    std::vector<int> new_indices(order.size());
    std::vector<Joint> joints;
    for (const int index : order) {
        new_indices[index] = static_cast<int>(joints.size());
        Joint& added = joints.emplace_back(old[index]);
        added.parent = added.parent == no_joint ? no_joint : new_indices[added.parent];
    }
    replace_joints(document, std::move(joints), new_indices);
    return losses;
}

void move_joint(Document& document, int joint, const Vec3& place, bool with_children) {
    const Skeleton& skeleton = document.skeleton();
    const std::vector<glm::dmat4> world = world_matrices(skeleton, rest_pose(skeleton));
    const Vec3 old = world[joint][3];
    std::vector<Joint> joints = joints_of(document);
    std::vector<bool> moves(joints.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const int parent = joints[index].parent;
        const bool parent_moves = parent != no_joint && moves[parent];
        const bool at_point = Vec3(world[index][3]) == old;
        moves[index] = parent_moves ? with_children || at_point : at_point && parent == skeleton[joint].parent;
        if (moves[index] != parent_moves) {
            const Vec3 shift = in_frame_of(world, parent, place) - in_frame_of(world, parent, old);
            joints[index].origin.position += parent_moves ? -shift : shift;
            for (std::shared_ptr<const Clip>& clip : document.clips) {
                clip = with_joint_shifted(clip, index, parent_moves ? -shift : shift);
            }
        }
    }
    document.rig =
        std::make_shared<const Rig>(Rig{Skeleton(std::move(joints)), document.rig->joint_map, document.rig->deleted});
    show_pose(document, std::vector(document.values));
}

int link_end(const Skeleton& skeleton, int joint) {
    for (int child = joint + 1; child < skeleton.size(); ++child) {
        if (skeleton[child].parent == joint) {
            return child;
        }
    }
    return joint;
}

void set_length(Document& document, int end, double length) {
    const Pose world = ik::world_pose(document.skeleton(), rest_pose(document.skeleton()));
    const Vec3 start = world[document.skeleton()[end].parent].position;
    const Vec3 along = world[end].position - start;
    move_joint(document, end, start + length * (along == Vec3{0} ? Vec3{0, 1, 0} : glm::normalize(along)), true);
}

void change_joint(Document& document, int index, const Joint& joint) {
    std::vector<Joint> joints = joints_of(document);
    const Joint old = std::exchange(joints[index], joint);
    if (old.kind != joint.kind) {
        joints[index].rest = values_of(joint, local_transform(old, old.rest), {});
    }
    replace_joints(document, std::move(joints), shifted(document, 0));
}

void free_root(Document& document) {
    std::vector<Joint> joints = joints_of(document);
    const auto moving =
        std::find_if(joints.begin(), joints.end(), [](const Joint& joint) { return joint.kind != JointKind::fixed; });
    if (joints.empty() || (moving != joints.end() && moving->kind == JointKind::free)) {
        return;
    }
    if (joints[0].kind == JointKind::fixed) {
        joints[0].kind = JointKind::free;
        replace_joints(document, std::move(joints), shifted(document, 0));
        return;
    }
    for (Joint& joint : joints) {
        joint.parent += joint.parent == no_joint ? 0 : 1;
    }
    // Imported tracks store the old root's absolute position, so its new parent must be at the origin.
    const Vec3 start = is_all_keyed(document) ? joints[0].origin.position : Vec3{0};
    joints[0].parent = 0;
    joints[0].origin.position -= start;
    const bool name_is_free = !document.skeleton().find("travel");
    joints.insert(joints.begin(), {.name = name_is_free ? "travel" : "", .kind = JointKind::free, .origin = {start}});
    replace_joints(document, std::move(joints), shifted(document, 1));
}

} // namespace marionette::editor
