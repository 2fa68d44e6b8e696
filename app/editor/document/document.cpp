#include "app/editor/document/document.hpp"

#include "ik/model/binding.hpp"
#include "ik/model/morph_tracks.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/surface.hpp"
#include "ik/model/vrm_joints.hpp"
#include "ik/skin/weights.hpp"

#include <cmath>
#include <numeric>

namespace marionette::editor {
namespace {

/// After a joint is deleted, two bindings may name the same joint, which glTF does not allow.
void merge_bindings(Model& model, std::size_t index) {
    Skin merged;
    std::map<int, std::uint32_t> by_joint;
    std::vector<std::uint32_t> new_indices;
    for (const Binding& binding : model.skins[index]) {
        const auto [entry, is_new] = by_joint.emplace(binding.joint, static_cast<std::uint32_t>(merged.size()));
        if (is_new) {
            merged.push_back(binding);
        }
        new_indices.push_back(entry->second);
    }
    if (merged.size() == new_indices.size()) {
        return;
    }
    model.skins[index] = merged;
    for (Part& part : model.parts) {
        if (part.skin != index) {
            continue;
        }
        const SkinWeights old = std::exchange(part.weights, {});
        for (std::size_t vertex = 0; vertex + 1 < old.starts.size(); ++vertex) {
            std::map<std::uint32_t, float> sums;
            for (std::uint32_t at = old.starts[vertex]; at < old.starts[vertex + 1]; ++at) {
                sums[new_indices[old.influences[at].joint]] += old.influences[at].weight;
            }
            std::vector<Influence> influences;
            influences.reserve(sums.size());
            for (const auto& [new_index, weight] : sums) {
                influences.push_back({new_index, weight});
            }
            ik::append_vertex(influences, part.weights);
        }
    }
}

/// Colliders and the ends of spring bones stay where the mesh is. A deleted joint no longer swings or follows another.
void remap_vrm(Vrm& vrm, const Rig& rig, const std::vector<glm::dmat4>& offsets) {
    const auto keep_in_place = [&](int joint, Vec3& point) { point = offsets[joint] * glm::dvec4(point, 1); };
    for (SpringCollider& collider : vrm.colliders) {
        keep_in_place(collider.joint, collider.offset);
        if (collider.tail) {
            keep_in_place(collider.joint, *collider.tail);
        }
    }
    for (Spring& spring : vrm.springs) {
        for (SpringJoint& swinging : spring.joints) {
            keep_in_place(swinging.joint, swinging.tail);
        }
        std::erase_if(spring.joints, [&](const SpringJoint& swinging) {
            return rig.deleted.contains(swinging.joint) || !std::isnormal(glm::dot(swinging.tail, swinging.tail));
        });
    }
    std::erase_if(vrm.springs, [](const Spring& spring) { return spring.joints.empty(); });
    std::erase_if(vrm.constraints, [&](const NodeConstraint& constraint) {
        return rig.deleted.contains(constraint.joint) || rig.deleted.contains(constraint.source);
    });
    ik::renumber_joints(vrm, rig.joint_map);
}

void remap_to_current_joints(Model& model, const Rig& rig, const std::vector<glm::dmat4>& offsets) {
    const std::vector<int>& joint_map = rig.joint_map;
    remap_vrm(model.vrm, rig, offsets);
    for (Part& part : model.parts) {
        if (part.joint != no_joint && !part.skin && offsets[part.joint] != glm::dmat4(1)) {
            part.mesh = ik::transformed(std::move(part.mesh), offsets[part.joint]);
        }
        part.joint = part.joint == no_joint ? no_joint : joint_map[part.joint];
    }
    for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
        for (Binding& binding : model.skins[skin]) {
            binding = {joint_map[binding.joint], offsets[binding.joint] * binding.joint_from_bind};
        }
        merge_bindings(model, skin);
    }
    for (auto& [bone, joint] : model.humanoid) {
        joint = joint_map[joint];
    }
    for (Link& link : model.links) {
        link.joint = link.joint == no_joint ? no_joint : joint_map[link.joint];
    }
}

/// `model`, which has the bind skeleton's joints, with the document's skeleton, clips and bookmark.
Model completed(Model model, const Document& document, bool keep_empty_clips) {
    model.skeleton = document.skeleton();
    remap_to_current_joints(model, *document.rig, bind_offsets(document));
    for (const std::shared_ptr<const Clip>& clip : document.clips) {
        if (keep_empty_clips || shows_change(*clip)) {
            model.clips.push_back(*clip);
        }
    }
    model.bookmark = {keep_empty_clips ? document.clip_index : 0,
                      document.frame,
                      document.unkeyed ? document.values : std::vector<JointValues>(),
                      {document.pins.begin(), document.pins.end()}};
    return model;
}

void update_mimics(Document& document) {
    for (int joint = 0; joint < document.skeleton().size(); ++joint) {
        if (const std::optional<Mimic>& mimic = document.skeleton()[joint].mimic) {
            document.values[joint] = {mimic->follow(document.values[mimic->source][0])};
            document.pose[joint] = local_transform(document.skeleton()[joint], document.values[joint]);
        }
    }
}

} // namespace

Document document_of(Model model) {
    if (ik::is_bare_mesh(model) && model.clips.empty() && model.links.empty() && model.skeleton.size() > 0 &&
        !is_unbound(model)) {
        model = ik::flattened(model, rest_pose(model.skeleton)); // A static scene's nodes are not a usable skeleton.
    }
    Document document{.rig = std::make_shared<const Rig>(Rig{model.skeleton}),
                      .clip_index = model.bookmark.clip,
                      .frame = model.bookmark.frame,
                      .pins = {model.bookmark.pins.begin(), model.bookmark.pins.end()}};
    for (Clip& clip : model.clips) {
        if (clip.frames.rows() > 0) {
            clip.keyed.rate = Keyframes::rates.clamp(std::round(100 / clip.frames.interval) / 100);
        }
        document.clips.push_back(std::make_shared<const Clip>(std::move(clip)));
    }
    if (document.clips.empty()) {
        document.clips.push_back(std::make_shared<const Clip>(Clip{.name = "clip 1"}));
    }
    const std::vector<JointValues> posed = std::move(model.bookmark.values);
    set_shapes(document, std::move(model));
    sample_clip(document);
    for (int joint = 0; joint < std::ssize(posed); ++joint) {
        set_values(document, joint, posed[joint]);
    }
    return document;
}

Model model_of(const Document& document, bool keep_empty_clips) {
    return completed(*document.shapes, document, keep_empty_clips);
}

std::optional<Model> model_beside_shapes(const Document& document) {
    const Model& shapes = *document.shapes;
    const std::vector<int>& joint_map = document.rig->joint_map;
    const std::vector<glm::dmat4> offsets = bind_offsets(document);
    const auto is_affected = [&](const Part& part) {
        return part.joint != no_joint &&
               (joint_map[part.joint] != part.joint || (!part.skin && offsets[part.joint] != glm::dmat4(1)));
    };
    Model rest = completed({.up = shapes.up,
                            .metres_per_unit = shapes.metres_per_unit,
                            .links = shapes.links,
                            .skins = shapes.skins,
                            .humanoid = shapes.humanoid,
                            .morphs = shapes.morphs,
                            .vrm = shapes.vrm},
                           document, /*keep_empty_clips=*/true);
    // Where bindings were merged, the weights must be too.
    const bool skins_fit =
        std::ranges::equal(rest.skins, shapes.skins, [](const Skin& a, const Skin& b) { return a.size() == b.size(); });
    return skins_fit && std::ranges::none_of(shapes.parts, is_affected) ? std::optional(std::move(rest)) : std::nullopt;
}

void set_shapes(Document& document, Model shapes) {
    Rig rig{document.skeleton(), std::vector<int>(document.skeleton().joints().size())};
    std::iota(rig.joint_map.begin(), rig.joint_map.end(), 0);
    for (std::shared_ptr<const Clip>& clip : document.clips) {
        if (document.shapes && !clip->morphs.empty() &&
            !std::ranges::equal(document.shapes->morphs, shapes.morphs, {}, &Morph::name, &Morph::name)) {
            auto changed = std::make_shared<Clip>(*clip);
            changed->morphs = ik::tracks_by_name(clip->morphs, document.shapes->morphs, shapes.morphs);
            clip = changed;
        }
    }
    shapes.skeleton = rig.skeleton;
    shapes.clips.clear();
    shapes.warnings.clear();
    document.shapes = std::make_shared<const Model>(std::move(shapes));
    document.rig = std::make_shared<const Rig>(std::move(rig));
}

std::vector<glm::dmat4> bind_offsets(const Document& document) {
    const std::vector<glm::dmat4> now = world_matrices(document.skeleton(), rest_pose(document.skeleton()));
    std::vector<glm::dmat4> then = world_matrices(document.shapes->skeleton, rest_pose(document.shapes->skeleton));
    for (std::size_t joint = 0; joint < then.size(); ++joint) {
        const glm::dmat4& current = now[document.rig->joint_map[joint]];
        const bool unchanged = current == then[joint] || glm::determinant(current) == 0;
        then[joint] = unchanged ? glm::dmat4(1) : glm::inverse(current) * then[joint];
    }
    return then;
}

bool is_unbound(const Model& shapes) {
    return std::ranges::all_of(shapes.parts, [](const Part& part) { return !part.skin && part.joint == no_joint; });
}

bool is_all_keyed(const Document& document) {
    return std::ranges::all_of(document.clips, [](const std::shared_ptr<const Clip>& clip) { return is_keyed(*clip); });
}

bool is_planar(const Skeleton& skeleton) {
    constexpr double rounding = 1e-9;
    const Pose world = ik::world_pose(skeleton, rest_pose(skeleton));
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const double along_z = std::abs((world[index].orientation * joint.axis).z);
        const bool ball_leaves_plane = joint.cone || joint.limits[0].width() > 0 || joint.limits[1].width() > 0;
        if (std::abs(world[index].position.z - world[0].position.z) > rounding ||
            (joint.kind == JointKind::hinge && along_z < 1 - rounding) ||
            (joint.kind == JointKind::slider && along_z > rounding) ||
            (joint.kind == JointKind::ball && ball_leaves_plane)) {
            return false;
        }
    }
    return skeleton.size() > 0;
}

double length_in_frames(const Clip& clip) {
    return std::round((clip.end - clip.start) * clip.keyed.rate);
}

int last_frame_of(const Clip& clip) {
    return static_cast<int>(std::min(length_in_frames(clip), 1.0 * Keyframes::last_frame));
}

Pose pose_at(const Clip& clip, const Skeleton& skeleton, double frame) {
    Pose pose = rest_pose(skeleton);
    sample(clip, skeleton, clip.start + frame / clip.keyed.rate, pose);
    return pose;
}

void sample_clip(Document& document) {
    const Skeleton& skeleton = document.skeleton();
    const Clip& clip = document.clip();
    document.pose = is_keyed(clip) ? rest_pose(skeleton) : pose_at(clip, skeleton, document.frame);
    document.values = rest_values(skeleton);
    for (int joint = 0; has_motion(clip) && joint < skeleton.size(); ++joint) {
        if (is_keyed(clip)) {
            document.values[joint] = values_at(clip.keyed, skeleton, joint, document.frame);
            document.pose[joint] = local_transform(skeleton[joint], document.values[joint]);
        } else {
            document.values[joint] = values_of(skeleton[joint], document.pose[joint]);
        }
    }
    if (is_keyed(clip)) {
        update_mimics(document);
    }
    document.unkeyed = false;
}

void set_values(Document& document, int joint, const JointValues& values) {
    document.values[joint] = clamp_to_limits(document.skeleton()[joint], values);
    document.pose[joint] = local_transform(document.skeleton()[joint], document.values[joint]);
    document.unkeyed = true;
    update_mimics(document);
}

void set_pose(Document& document, const Pose& pose) {
    for (int joint = 0; joint < document.skeleton().size(); ++joint) {
        if (pose[joint] != document.pose[joint]) {
            document.values[joint] = values_of(document.skeleton()[joint], pose[joint], document.values[joint]);
            document.pose[joint] = pose[joint];
        }
    }
    document.unkeyed = true;
    update_mimics(document);
}

} // namespace marionette::editor
