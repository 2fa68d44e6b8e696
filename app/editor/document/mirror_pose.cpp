#include "app/editor/document/mirror.hpp"

#include "app/editor/document/symmetry.hpp"

#include <marionette/wave.hpp>

#include <fmt/format.h>

#include <numeric>

namespace marionette::editor {
namespace {

constexpr double tolerance_rad = 0.02; // A joint that ends further from the mirror image is reported.

std::string named(const Skeleton& skeleton, std::span<const int> joints) {
    const std::string& first = skeleton[joints.front()].name;
    return joints.size() == 1 ? first : fmt::format("{} and {} more", first, joints.size() - 1);
}

/// Poses joints as the mirror images of their counterparts.
///
/// Joint values cannot just be copied, since a rig's left and right frames may differ in any way. In the file's space,
/// a joint is turned by some D from the neutral pose, and its image must be turned by M D M, where M is the reflection.
class PoseMirror {
public:
    /// `source` is the pose to mirror.
    PoseMirror(const Symmetry& symmetry, const Pose& source)
        : layout_(symmetry.layout()), skeleton_(layout_.skeleton()), symmetry_(symmetry), source_(source),
          rest_(rest_pose(skeleton_)), source_world_(world_matrices(skeleton_, source)), world_(source_world_),
          alignments_(source.size(), Quat{1, 0, 0, 0}) {}

    /// Poses the `images`, which are in order. Other joints are taken to be as in the source.
    Losses pose(Document& document, std::span<const int> images) {
        const std::vector<JointValues> values = document.values;
        std::vector<int> stopped;
        for (const int image : images) {
            const Joint& joint = document.skeleton()[image]; // The neutral skeleton may lack its limits.
            const glm::dmat4 above = joint.parent == no_joint ? glm::dmat4(1) : world_[joint.parent];
            const int from = symmetry_.counterpart(image);
            alignments_[image] = alignment_of(image);
            if (from != no_joint && can_wave(joint) && std::isnormal(glm::determinant(layout_.frame(image))) &&
                std::isnormal(glm::determinant(layout_.frame(from)))) {
                Transform wanted = mirrored_local(image, above);
                const JointValues near = expected_values(image, values[from]);
                // A hinge with a range of over a turn reads the quaternion's sign.
                wanted.orientation *=
                    glm::dot(wanted.orientation, local_transform(joint, near).orientation) < 0 ? -1.0 : 1.0;
                set_values(document, image, values_of(joint, wanted, near));
                if (is_stopped_by_limits(image, wanted, near, document.pose[image])) {
                    stopped.push_back(image);
                }
            }
            world_[image] = above * matrix_of(document.pose[image]);
        }
        return stopped.empty()
                   ? Losses()
                   : Losses{fmt::format("Limits keep {} from the mirrored pose.", named(skeleton_, stopped))};
    }

private:
    /// The turn that lays a bone at rest along its counterpart's mirror image. It is none on a symmetric rig.
    [[nodiscard]] Quat alignment_of(int image) const {
        const int from = symmetry_.counterpart(image);
        const int parent = skeleton_[image].parent;
        Vec3 bone{0};
        Vec3 source_bone{0};
        double lengths = 0;
        for (const int child : layout_.children(image)) {
            if (const int other = symmetry_.counterpart(child);
                from != no_joint && other != no_joint && skeleton_[other].parent == from) {
                bone += layout_.place(child) - layout_.place(image);
                source_bone += layout_.place(other) - layout_.place(from);
                lengths += glm::distance(layout_.place(child), layout_.place(image));
            }
        }
        // The trunk keeps its own shape. Links that spread all round, or none, give no direction.
        if (from == image) {
            return {1, 0, 0, 0};
        }
        if (glm::length(bone) <= std::max(lengths / 2, 1e-6 * layout_.size())) {
            return parent == no_joint ? Quat{1, 0, 0, 0} : alignments_[parent];
        }
        return shortest_arc(bone, symmetry_.reflection() * source_bone);
    }

    [[nodiscard]] glm::dmat3 rest_axes(int joint) const {
        return joint == no_joint ? glm::dmat3(1) : glm::dmat3(layout_.frame(joint));
    }

    [[nodiscard]] Transform mirrored_local(int image, const glm::dmat4& above) const {
        const int from = symmetry_.counterpart(image);
        const glm::dmat3 reflection = symmetry_.reflection();
        const glm::dmat3 turn = glm::dmat3(source_world_[from]) * glm::inverse(rest_axes(from));
        glm::dmat3 axes = glm::inverse(glm::dmat3(above)) * reflection * turn * reflection *
                          glm::mat3_cast(alignments_[image]) * rest_axes(image);
        Transform local = rest_[image];
        for (int axis = 0; axis < 3; ++axis) {
            axes[axis] = glm::normalize(axes[axis] / local.scale[axis]);
        }
        const Quat orientation = glm::normalize(glm::quat_cast(axes));
        local.orientation = std::isfinite(orientation.w) ? orientation : local.orientation; // A clip may scale to zero.
        const Vec3 travel = rest_axes(skeleton_[from].parent) * (source_[from].position - rest_[from].position);
        local.position += glm::inverse(rest_axes(skeleton_[image].parent)) * (reflection * travel);
        return local;
    }

    /// Tells apart values that give the same transform, so that a hinge that has spun keeps its whole turns.
    [[nodiscard]] JointValues expected_values(int image, const JointValues& source_values) const {
        const int from = symmetry_.counterpart(image);
        JointValues values = skeleton_[image].rest;
        if (skeleton_[image].kind == JointKind::hinge && skeleton_[from].kind == JointKind::hinge) {
            const double agreement = glm::dot(symmetry_.reflection() * (rest_axes(from) * skeleton_[from].axis),
                                              rest_axes(image) * skeleton_[image].axis) *
                                     glm::determinant(rest_axes(from) * rest_axes(image));
            values[0] += (source_values[0] - skeleton_[from].rest[0]) * (agreement > 0 ? -1 : 1);
        }
        return values;
    }

    [[nodiscard]] bool is_stopped_by_limits(int image, const Transform& wanted, const JointValues& near,
                                            const Transform& given) const {
        const Joint& joint = skeleton_[image];
        if (joint.kind == JointKind::slider) {
            const Joint unlimited{.kind = joint.kind, .origin = joint.origin, .axis = joint.axis};
            const Vec3 free_place = local_transform(unlimited, values_of(unlimited, wanted, near)).position;
            return glm::distance(free_place, given.position) > 1e-3 * layout_.size();
        }
        return angle_between(wanted.orientation, given.orientation) > tolerance_rad;
    }

    const RestLayout& layout_;
    const Skeleton& skeleton_;
    const Symmetry& symmetry_;
    Pose source_;
    Pose rest_;
    std::vector<glm::dmat4> source_world_;
    std::vector<glm::dmat4> world_;
    std::vector<Quat> alignments_;
};

void note_unpaired(const Skeleton& skeleton, const Symmetry& symmetry, std::vector<int> joints, Losses& losses) {
    std::erase_if(joints,
                  [&](int joint) { return symmetry.counterpart(joint) != no_joint || !can_wave(skeleton[joint]); });
    if (!joints.empty()) {
        losses.insert(fmt::format("The other side has no counterpart for {}.", named(skeleton, joints)));
    }
}

} // namespace

Result<Mirrored> mirror_limb_pose(Document& document, int joint) {
    const Skeleton& skeleton = document.skeleton();
    const Symmetry symmetry(document, neutral_skeleton(document));
    const int limb = symmetry.limb_of(joint);
    if (limb == no_joint) {
        return Error{
            fmt::format("{} is on the figure's middle line. Select a limb, or flip the whole pose with Ctrl+Shift+M.",
                        skeleton[joint].name)};
    }
    if (!symmetry.is_paired(limb)) {
        return Error{
            fmt::format("{} has no counterpart on the other side. Mirror it in Build, or name the two left and right.",
                        skeleton[limb].name)};
    }
    const std::vector<int> own = chain_from(skeleton, limb);
    Pose source = rest_pose(symmetry.layout().skeleton()); // A neutral trunk, so that its own mirror plane is used.
    for (const int each : own) {
        source[each] = document.pose[each];
    }
    const int image = symmetry.counterpart(limb);
    Mirrored mirrored{fmt::format("Posed {} as the mirror image of {}.", skeleton[image].name, skeleton[limb].name),
                      PoseMirror(symmetry, source).pose(document, chain_from(skeleton, image))};
    note_unpaired(skeleton, symmetry, own, mirrored.losses);
    return mirrored;
}

Result<Mirrored> flip_pose(Document& document) {
    const Skeleton& skeleton = document.skeleton();
    if (skeleton.size() == 0) {
        return Error{"There is no skeleton to flip yet."};
    }
    const Symmetry symmetry(document, neutral_skeleton(document));
    std::vector<int> all(skeleton.size());
    std::iota(all.begin(), all.end(), 0);
    const bool has_pairs = std::ranges::any_of(all, [&](int joint) { return symmetry.is_paired(joint); });
    Mirrored mirrored{has_pairs ? "Flipped the pose, left for right."
                                : "No left and right limbs were found, so each joint just turns the other way.",
                      PoseMirror(symmetry, document.pose).pose(document, all)};
    note_unpaired(skeleton, symmetry, all, mirrored.losses);
    return mirrored;
}

} // namespace marionette::editor
