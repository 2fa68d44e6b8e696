#include "engine/formats/document/check_storable.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/material_fields.hpp"
#include "ik/model/vrm_joints.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace marionette::formats {
namespace {

using document_format::largest_number;

bool fits(double number) {
    return std::abs(number) <= largest_number;
}

bool fits(const Vec3& point) {
    return fits(point.x) && fits(point.y) && fits(point.z);
}

bool fits(const JointValues& values) {
    return std::ranges::all_of(values, [](double value) { return fits(value); });
}

/// An end that is far out on its own side is written as no limit.
bool fits(const Range& range) {
    return range.min <= largest_number && range.max >= -largest_number;
}

/// In long lists, what is not finite is written as 0.
template <typename Number>
bool all_fit(const Number* first, std::size_t count) {
    return std::all_of(first, first + count, [](Number number) { return fits(number) || !std::isfinite(number); });
}

template <int size>
bool all_fit(const std::vector<glm::vec<size, float>>& points) {
    return all_fit(reinterpret_cast<const float*>(points.data()), size * points.size());
}

/// Checks one named piece of a model.
class Checker {
public:
    Checker(const Model& model, std::string subject) : model_(model), subject_(std::move(subject)) {}

    void require(bool holds, std::string_view otherwise) const {
        if (!holds) {
            throw Failure(fmt::format("{} {}", subject_, otherwise));
        }
    }

    void require_numbers(bool fit) const {
        require(fit, "has a number that is not finite, or is past the limit of 3e38");
    }

    void require_joint(int joint, bool may_be_none = false) const {
        require(joint >= (may_be_none ? no_joint : 0) && joint < model_.skeleton.size(),
                "refers to a joint that is not in the skeleton");
    }

    void check(const Joint& joint) const {
        const auto& [position, turn, scale] = joint.origin;
        require_numbers(fits(position) && fits(scale) && fits(Vec3{turn.x, turn.y, turn.z}) && fits(turn.w) &&
                        fits(joint.rest) && fits(joint.limits[0]) && fits(joint.limits[1]) && fits(joint.limits[2]));
        require(turn != Quat{0, 0, 0, 0}, "has an orientation of all zeros");
        require_numbers(!joint.cone || (fits(joint.cone->swing) && fits(joint.cone->twist)));
        require_numbers(!joint.box || (fits(joint.box->min) && fits(joint.box->max)));
        require_numbers(!joint.max_speed || (fits(*joint.max_speed) && *joint.max_speed > 0));
        if (joint.mimic) {
            require_numbers(fits(joint.mimic->multiplier) && fits(joint.mimic->offset));
            require(value_count(model_.skeleton[joint.mimic->source].kind) == 1,
                    "mimics a joint that is no hinge or slider");
        }
    }

    void check(const Clip& clip) const {
        require(Keyframes::rates.contains(clip.keyed.rate), "has a rate that is not from 1 to 240 frames a second");
        for (const MorphTrack& track : clip.morphs) {
            require_morph(track.morph);
            check_keys(track, 1);
        }
        if (is_keyed(clip)) {
            check(clip.keyed.keys);
            return;
        }
        require(clip.keyed.keys.empty(), "has both keys and tracks");
        require_numbers(fits(clip.start) && fits(clip.end));
        require(clip.start <= clip.end, "ends before it starts");
        if (const FrameTable& table = clip.frames; table.rows() > 0) {
            require_numbers(fits(table.interval) && all_fit(table.values.data(), table.values.size()));
            require(table.interval > 0, "has frames with no time between them");
            require(table.values.size() % table.channels.size() == 0, "has a last frame that is not whole");
            for (const Channel& channel : table.channels) {
                require_joint(channel.joint);
                require(channel.axis >= 0 && channel.axis < 3, "has a channel whose axis is not 0, 1 or 2");
            }
        }
        for (const Track& track : clip.tracks) {
            require_joint(track.joint);
            check_keys(track, track.width());
        }
        for (const CurveTrack& track : clip.curves) {
            check(track);
        }
    }

    void check(const Part& part, std::size_t texture_count) const {
        const Mesh& mesh = part.mesh;
        const std::size_t count = mesh.positions.size();
        require_joint(part.joint, /*may_be_none=*/true);
        require_numbers(all_fit(mesh.positions) && all_fit(mesh.normals) && all_fit(mesh.uvs) &&
                        all_fit(glm::value_ptr(part.colour), 3));
        require(mesh.normals.size() == count && (mesh.uvs.empty() || mesh.uvs.size() == count),
                "needs a normal for each position, and a uv for each or for none");
        require(mesh.indices.size() % 3 == 0 &&
                    std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < count; }),
                "has a triangle that lacks a vertex");
        require(!part.texture || *part.texture < texture_count, "refers to a texture that is not there");
        check_details(mesh);
        if (part.material) {
            check(*part.material, texture_count);
            require(has_uvs_for_maps(part), "has a map that follows coordinates which it lacks");
        }
        if (part.skin) {
            require(*part.skin < model_.skins.size(), "refers to a skin that is not there");
            const auto& [starts, influences] = part.weights;
            require(starts.size() == count + 1 && starts.front() == 0 && starts.back() == influences.size() &&
                        std::ranges::is_sorted(starts),
                    "needs weights for each vertex");
            for (const Influence& influence : influences) {
                require(influence.joint < model_.skins[*part.skin].size(), "has a weight for a joint outside its skin");
                require_numbers(all_fit(&influence.weight, 1));
            }
        }
    }

    void check(const Vrm& vrm) const {
        ik::for_each_joint(vrm, [&](int joint) { require_joint(joint); });
        for (const Expression& expression : vrm.expressions) {
            for (const MorphBind& bind : expression.binds) {
                require_morph(bind.morph);
                require_numbers(fits(bind.weight));
            }
        }
        for (const SpringCollider& collider : vrm.colliders) {
            require_numbers(fits(collider.offset) && fits(collider.radius) && fits(collider.tail.value_or(Vec3{0})));
            require(collider.radius >= 0, "has a collider with a negative radius");
        }
        for (const Spring& spring : vrm.springs) {
            require(
                std::ranges::all_of(spring.colliders, [&](std::size_t index) { return index < vrm.colliders.size(); }),
                "refers to a collider that is not there");
            for (const SpringJoint& joint : spring.joints) {
                require_numbers(fits(joint.tail) && fits(joint.gravity) && fits(joint.stiffness) &&
                                fits(joint.hit_radius));
                require(std::isnormal(glm::dot(joint.tail, joint.tail)) && joint.stiffness >= 0 &&
                            joint.hit_radius >= 0 && Range{0, 1}.contains(joint.drag),
                        "has a spring bone with no length, a negative setting, or a drag above 1");
            }
        }
        for (const NodeConstraint& constraint : vrm.constraints) {
            require(constraint.joint != constraint.source && document_format::is_axis(constraint.axis) &&
                        Range{0, 1}.contains(constraint.weight),
                    "has a constraint that needs another joint as its source, an axis, and a weight from 0 to 1");
        }
    }

private:
    void check(const std::vector<Keyframe>& keys) const {
        int last = -1;
        for (const auto& [frame, pose] : keys) {
            require(frame > last && frame <= Keyframes::last_frame,
                    "needs its keys in order, at frames from 0 to the limit of 1,000,000");
            last = frame;
            require(pose && std::ssize(pose->values) == model_.skeleton.size(), "has a key that lacks some joints");
            for (const JointValues& values : pose->values) {
                require_numbers(fits(values));
            }
            for (const auto& [joint, handles] : pose->handles) {
                require_joint(joint);
                require_numbers(fits(handles.slope));
                require(Handles::reaches.contains(handles.before) && Handles::reaches.contains(handles.after),
                        "has a handle whose length is not from 0.02 to 0.9");
            }
        }
    }

    void require_morph(std::size_t morph) const {
        require(morph < model_.morphs.size(), "refers to a morph that is not there");
    }

    void check_details(const Mesh& mesh) const {
        const auto is_whole = [](const auto& points, std::size_t count) {
            return points.empty() || points.size() == count;
        };
        const std::size_t count = mesh.positions.size();
        require_numbers(all_fit(mesh.second_uvs) && all_fit(mesh.colours) && all_fit(mesh.tangents));
        require(is_whole(mesh.second_uvs, count) && is_whole(mesh.colours, count) && is_whole(mesh.tangents, count),
                "needs second uvs, colours and tangents for each position or for none");
        std::set<std::size_t> morphs;
        for (const auto& [morph, vertices, positions, normals, tangents] : mesh.targets) {
            require_morph(morph);
            require(morphs.insert(morph).second, "has two targets for one morph");
            require_numbers(all_fit(positions) && all_fit(normals) && all_fit(tangents));
            require(std::ranges::adjacent_find(vertices, std::greater_equal()) == vertices.end() &&
                        (vertices.empty() || vertices.back() < count) && positions.size() == vertices.size() &&
                        is_whole(normals, vertices.size()) && is_whole(tangents, vertices.size()),
                    "has a morph target that needs its vertices in order, and an offset for each");
        }
    }

    void check(const Material& material, std::size_t texture_count) const {
        const auto check_field = [&]<typename Value>(const char* /*name*/, const Value& value) {
            if constexpr (std::is_same_v<Value, float>) {
                require_numbers(fits(value));
            } else if constexpr (std::is_same_v<Value, glm::vec3>) {
                require_numbers(fits(Vec3(value)));
            } else if constexpr (std::is_same_v<Value, std::optional<TextureMap>>) {
                require(!value || value->texture < texture_count, "refers to a texture that is not there");
            }
        };
        for_each_material_field(material, check_field);
        if (const std::optional<MToon>& toon = material.mtoon) {
            for_each_toon_field(
                *toon, [&](const char* name, const char* /*in_gltf*/, const auto& value) { check_field(name, value); });
            require(std::abs(toon->queue_offset) <= max_queue_offset, "has a queue offset that is not from -9 to 9");
        }
    }

    /// For a Track or a MorphTrack, which has `width` numbers for each value.
    template <typename AnyTrack>
    void check_keys(const AnyTrack& track, std::size_t width) const {
        const std::size_t each = width * (track.interpolation == Interpolation::cubic ? 3 : 1);
        require_numbers(std::ranges::all_of(track.times, [](double time) { return fits(time); }) &&
                        all_fit(track.values.data(), track.values.size()));
        require(!track.times.empty() && std::ranges::is_sorted(track.times) &&
                    track.values.size() == each * track.times.size(),
                "has a track that needs its times in order, and a value for each");
    }

    void check(const CurveTrack& track) const {
        require_joint(track.joint);
        for (const Curve& curve : track.axes) {
            for (const CurveKey& key : curve.keys) {
                require_numbers(fits(key.time) &&
                                all_fit(std::array{key.value, key.slope_in, key.slope_out}.data(), 3));
            }
            require(std::ranges::is_sorted(curve.keys, {}, &CurveKey::time), "has a curve whose keys are out of order");
        }
    }

    const Model& model_;
    std::string subject_;
};

void check_counts(const Model& model) {
    const std::size_t joints = model.skeleton.joints().size();
    if (joints > max_joints) {
        throw Failure(fmt::format("there are {} joints, past the limit of {}", joints, max_joints));
    }
    std::size_t keys = 0;
    for (const Clip& clip : model.clips) {
        keys += clip.keyed.keys.size();
    }
    if (keys * joints > document_format::max_key_values) {
        throw Failure(fmt::format("{} keys of {} joints are past the limit of {} keys times joints; delete a clip",
                                  keys, joints, document_format::max_key_values));
    }
}

} // namespace

void check_storable(const Model& model, const Model& shapes) {
    check_counts(model);
    const Checker whole(model, "the model");
    whole.require(fits(model.up) && std::isnormal(glm::dot(model.up, model.up)), "has no up direction");
    whole.require(model.metres_per_unit.value_or(1) > 0 && fits(model.metres_per_unit.value_or(1)),
                  "has a unit that is no length");
    std::set<std::string> spellings;
    for (const Joint& joint : model.skeleton.joints()) {
        const Checker checker(model, "the joint " + quote(joint.name));
        checker.check(joint);
        checker.require(spellings.insert(json_string(joint.name)).second,
                        "has a name that differs from another's only in bytes that are not UTF-8");
    }
    for (const auto& [bone, joint] : model.humanoid) {
        whole.require_joint(joint);
    }
    for (const Morph& morph : model.morphs) {
        whole.require_numbers(fits(morph.weight));
    }
    whole.check(model.vrm);
    for (const Link& link : model.links) {
        whole.require_joint(link.joint, /*may_be_none=*/true);
    }
    for (const JointValues& values : model.bookmark.values) {
        Checker(model, "the pose").require_numbers(fits(values));
    }
    for (const Clip& clip : model.clips) {
        Checker(model, "the clip " + quote(clip.name)).check(clip);
    }
    for (const Skin& skin : model.skins) {
        for (const Binding& binding : skin) {
            whole.require_joint(binding.joint);
            whole.require_numbers(all_fit(glm::value_ptr(binding.joint_from_bind), 16));
        }
    }
    for (const Texture& texture : shapes.textures) {
        whole.require(
            std::min(texture.width, texture.height) > 0 &&
                std::max(texture.width, texture.height) <= max_texture_side &&
                texture.pixels.size() == std::size_t{4} * texture.width * texture.height,
            fmt::format("has a texture that is not whole, or not from 1 to {} pixels a side", max_texture_side));
    }
    for (const Part& part : shapes.parts) {
        Checker(model, "the mesh " + quote(part.name)).check(part, shapes.textures.size());
    }
}

} // namespace marionette::formats
