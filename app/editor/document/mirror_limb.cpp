#include "app/editor/document/mirror.hpp"

#include "app/editor/document/forks.hpp"
#include "app/editor/document/symmetry.hpp"

#include <marionette/wave.hpp>

#include <fmt/format.h>

namespace marionette::editor {
namespace {

Range times(double sign, const Range& range) {
    return sign > 0 ? range : Range{0 - range.max, 0 - range.min};
}

int largest_component(const Vec3& vector) {
    const Vec3 size = glm::abs(vector);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/// The directions of a frame's axes.
glm::dmat3 axes_of(const glm::dmat4& frame) {
    return {glm::normalize(Vec3(frame[0])), glm::normalize(Vec3(frame[1])), glm::normalize(Vec3(frame[2]))};
}

/// Mirrors what one joint can do into the frame of another.
///
/// With Q the matrix from the source's axes to the image's, a motion R becomes Q R Q^-1. For a turn about the axis a,
/// that is the same turn about det(Q) Q a. Q is normally a reflection, so the turn about Q a changes sign.
class MotionMirror {
public:
    explicit MotionMirror(const glm::dmat3& image_from_source)
        : image_from_source_(image_from_source), turn_sign_(glm::determinant(image_from_source) < 0 ? -1 : 1) {}

    /// Returns the factor, 1 or -1, from the value of a hinge or slider to that of its image.
    double apply(const Joint& source, Joint& image) const {
        // An axis and its opposite are the same line. Taking the nearer one keeps the meaning of the image's keys.
        const Vec3 axis = glm::normalize(image_from_source_ * source.axis);
        const double way = glm::dot(axis, image.axis) < 0 ? -1 : 1;
        const double sign = way * (source.kind == JointKind::slider ? 1 : turn_sign_);
        image.kind = source.kind;
        image.axis = way * axis + 0.0;
        image.limits = {};
        image.rest = {};
        image.cone.reset();
        if (value_count(source.kind) == 1) {
            image.limits[0] = times(sign, source.limits[0]);
            image.rest[0] = sign * source.rest[0] + 0.0;
        } else if (source.kind != JointKind::fixed) {
            mirror_ball(source, sign, image);
        }
        image.box.reset();
        if (source.box) {
            const Vec3 centre = image_from_source_ * (source.box->min + source.box->max) / 2.0;
            Vec3 half{0};
            for (int side = 0; side < 3; ++side) {
                half += glm::abs(image_from_source_[side]) * (source.box->max - source.box->min)[side] / 2.0;
            }
            image.box = {centre - half, centre + half};
        }
        return sign;
    }

    /// Euler limits carry over exactly only if each axis is mirrored onto the one of the same name.
    [[nodiscard]] bool keeps_axes() const {
        const glm::dmat3& matrix = image_from_source_;
        return std::min({std::abs(matrix[0][0]), std::abs(matrix[1][1]), std::abs(matrix[2][2])}) > 0.999;
    }

private:
    void mirror_ball(const Joint& source, double twist_sign, Joint& image) const {
        if (source.cone) {
            image.cone = {source.cone->swing, times(twist_sign, source.cone->twist)};
        }
        Vec3 near{0};
        const int first_angle = source.kind == JointKind::free ? 3 : 0;
        for (int axis = 0; axis < 3; ++axis) {
            const int from = largest_component(glm::transpose(image_from_source_)[axis]);
            const double sign = std::copysign(1.0, image_from_source_[from][axis]) * turn_sign_;
            image.limits[axis] = times(sign, source.limits[from]);
            near[axis] = sign * source.rest[first_angle + from] + 0.0;
        }
        if (source.rest != JointValues{}) {
            const Rigid motion = inverse(source.origin.rigid()) * local_transform(source, source.rest).rigid();
            const Quat& turn = motion.orientation;
            const Rigid mirrored = image.origin.rigid() *
                                   Rigid{image_from_source_ * motion.position,
                                         {turn.w, turn_sign_ * (image_from_source_ * Vec3{turn.x, turn.y, turn.z})}};
            std::copy_n(&near.x, 3, image.rest.begin() + first_angle);
            image.rest = values_of(image, {mirrored.position, mirrored.orientation});
        }
    }

    glm::dmat3 image_from_source_;
    double turn_sign_;
};

class LimbMirror {
public:
    LimbMirror(Document& document, const RestLayout& layout, const Symmetry& symmetry, int limb)
        : document_(document), layout_(layout), skeleton_(layout.skeleton()), symmetry_(symmetry), draft_(document),
          limb_(chain_from(skeleton_, limb)), pivot_(layout.place(symmetry.pivot_of(limb))),
          reflection_(symmetry.reflection()) {
        // If the trunk rests turned from its neutral pose, its mirror plane is turned with it.
        if (const int trunk = skeleton_[limb].parent;
            trunk != no_joint && layout.frame(trunk) != symmetry.layout().frame(trunk)) {
            const glm::dmat3 turn =
                axes_of(layout.frame(trunk)) * glm::inverse(axes_of(symmetry.layout().frame(trunk)));
            reflection_ = turn * reflection_ * glm::inverse(turn);
        }
    }

    Result<Mirrored> run(Side side) {
        find_images();
        remove_extras();
        Result<Losses> losses = changes_parents() ? convert_imported_clips(document_) : Losses();
        if (!losses) {
            return losses.error();
        }
        losses_ = *losses;
        for (const int joint : limb_) {
            mirror(joint);
            name(joint, side);
        }
        mirror_mimics();
        const std::string report =
            fmt::format("{} {} as the mirror image of {}.", symmetry_.is_paired(limb_.front()) ? "Updated" : "Added",
                        draft_.joints[images_[limb_.front()]].name, draft_.joints[limb_.front()].name);
        const std::vector<std::string> unwelded = joints_to_keep_unwelded();
        std::set<std::string> image_names;
        for (const auto& [joint, image] : images_) {
            image_names.insert(draft_.joints[image].name);
        }
        apply_draft(document_, draft_);
        // An image that moves may leave a fork that it shared with a joint of another limb.
        for (const std::string& name : unwelded) {
            const int joint = document_.skeleton().find(name).value();
            if (const RestLayout layout(document_.skeleton()); layout.link_count(joint) > 1) {
                // The mirrored link keeps an image's joint, or the two sides would no longer match.
                const auto children = layout.children(joint);
                const auto image = std::ranges::find_if(children, [&](int child) {
                    return image_names.contains(layout.skeleton()[child].name) && !layout.coincide(child, joint);
                });
                const bool keeps_image = image_names.contains(name) && image != children.end();
                Result<Losses> separated = separate_links(document_, joint, keeps_image ? *image : no_joint);
                losses_.merge(separated ? *separated : Losses{separated.error().message});
            }
        }
        return Mirrored{report, losses_};
    }

private:
    [[nodiscard]] bool is_new(int image) const { return image >= skeleton_.size(); }

    /// Gives each joint an image, which hangs from its parent's.
    void find_images() {
        const int top = limb_.front();
        const int old_top = symmetry_.is_paired(top) ? symmetry_.counterpart(top) : no_joint;
        if (old_top != no_joint) {
            old_images_ = chain_from(skeleton_, old_top);
        }
        const int anchor =
            old_top != no_joint ? skeleton_[old_top].parent : ensure_parent(document_, draft_, layout_, top);
        frames_[anchor] = anchor == no_joint ? glm::dmat4(1)
                          : is_new(anchor)   ? matrix_of(draft_.joints[anchor].origin)
                                             : layout_.frame(anchor);
        for (const int joint : limb_) {
            const int known = symmetry_.counterpart(joint);
            const int image =
                std::ranges::binary_search(old_images_, known) ? known : draft_.add({.axis = skeleton_[joint].axis});
            draft_.joints[image].parent = joint == top ? anchor : images_[skeleton_[joint].parent];
            images_[joint] = image;
        }
    }

    /// Joints that were deleted on this side go on the other too. One with no side in its name, such as a prop, stays.
    void remove_extras() {
        std::set<int> kept;
        for (const auto& [joint, image] : images_) {
            kept.insert(image);
        }
        for (std::size_t at = old_images_.size();
             at-- > 0;) { // Children first, as a joint that is kept keeps its parent.
            if (const int old = old_images_[at]; kept.contains(old) || !read_side(skeleton_[old].name)) {
                kept.insert(draft_.joints[old].parent);
            } else {
                draft_.removed.insert(old);
            }
        }
    }

    [[nodiscard]] bool changes_parents() const {
        return std::ranges::any_of(old_images_,
                                   [&](int old) { return draft_.joints[old].parent != skeleton_[old].parent; });
    }

    /// The names of those on the other side that turn one link, and should go on doing so.
    [[nodiscard]] std::vector<std::string> joints_to_keep_unwelded() const {
        std::vector<std::string> names;
        const auto consider = [&](int joint) {
            if (joint != no_joint && !is_new(joint) && layout_.link_count(joint) < 2 &&
                is_articulated(draft_.joints[joint])) {
                names.push_back(draft_.joints[joint].name);
            }
        };
        consider(draft_.joints[images_.at(limb_.front())].parent);
        for (const auto& [joint, image] : images_) {
            if (layout_.link_count(joint) < 2) {
                consider(image);
            }
        }
        return names;
    }

    /// The joint's frame with all of its values at zero.
    [[nodiscard]] glm::dmat4 zero_frame(int joint) const {
        const int parent = skeleton_[joint].parent;
        return (parent == no_joint ? glm::dmat4(1) : layout_.frame(parent)) * matrix_of(skeleton_[joint].origin);
    }

    /// Sets an image's orientation and scale, so that it has these axes in the file's space.
    static void orient(Joint& image, const glm::dmat4& above, const glm::dmat3& axes) {
        glm::dmat3 local = glm::inverse(glm::dmat3(above)) * axes;
        for (int axis = 0; axis < 3; ++axis) {
            image.origin.scale[axis] = std::copysign(glm::length(local[axis]), image.origin.scale[axis]);
            local[axis] /= image.origin.scale[axis];
        }
        if (glm::determinant(local) < 0) {
            image.origin.scale = -image.origin.scale;
            local = -local;
        }
        image.origin.orientation = glm::normalize(glm::quat_cast(local));
    }

    void mirror(int joint) {
        const Joint& source = skeleton_[joint];
        const int index = images_[joint];
        Joint& image = draft_.joints[index];
        const glm::dmat4 above = frames_[image.parent];
        const glm::dmat4 from = zero_frame(joint);
        if (is_new(index)) {
            // Turning one of its own axes round makes the mirrored frame right-handed again.
            glm::dmat3 axes = reflection_ * glm::dmat3(from);
            axes[largest_component(symmetry_.leftward())] *= -1;
            image.origin.scale = source.origin.scale;
            orient(image, above, axes);
        } else if (image.parent != skeleton_[index].parent) {
            orient(image, above, zero_frame(index));
        }
        const Vec3 place = pivot_ + reflection_ * (Vec3(from[3]) - pivot_);
        const Vec3 before = std::exchange(image.origin.position, glm::inverse(above) * glm::dvec4(place, 1));
        if (!is_new(index)) {
            shift_imported_clips(document_, index, image.origin.position - before);
        }
        const MotionMirror motion(glm::inverse(axes_of(above * matrix_of(image.origin))) * reflection_ * axes_of(from));
        signs_[joint] = motion.apply(source, image);
        const JointValues rest =
            source.mimic ? JointValues{signs_[joint] * source.mimic->follow(skeleton_[source.mimic->source].rest[0])}
                         : image.rest;
        frames_[index] = above * matrix_of(local_transform(image, rest));
        if (source.kind == JointKind::ball && !source.cone && !turns_freely(source) && !motion.keeps_axes()) {
            losses_.insert("The two sides have different axes, so the limits of balls are only roughly mirrored.");
        }
    }

    /// Names with opposite sides keep the two joints paired, however far one of them is then moved.
    void name(int joint, Side side) {
        std::string& own = draft_.joints[joint].name;
        std::string& other = draft_.joints[images_[joint]].name;
        const std::optional<SidedName> initial = read_initial_as_side(own);
        const bool is_prop =
            !is_new(images_[joint]) && !read_side(own) && !read_side(other) && read_side(skeleton_[limb_.front()].name);
        if (is_prop || (initial && initial->opposite == other)) {
            return;
        }
        if (!read_side(own)) {
            own = draft_.unused_name((side == Side::left ? "left_" : "right_") + own);
        }
        other.clear();
        // If a third joint has the opposite name, it would be taken for the counterpart next time.
        while (draft_.unused_name(read_side(own)->opposite) != read_side(own)->opposite) {
            own = draft_.unused_name(own);
        }
        other = read_side(own)->opposite;
    }

    void mirror_mimics() {
        for (const int joint : limb_) {
            std::optional<Mimic> mimic = skeleton_[joint].mimic;
            if (mimic) {
                const bool follows_limb = images_.contains(mimic->source);
                mimic = Mimic{follows_limb ? images_[mimic->source] : mimic->source,
                              mimic->multiplier * signs_[joint] * (follows_limb ? signs_[mimic->source] : 1),
                              mimic->offset * signs_[joint]};
            }
            draft_.joints[images_[joint]].mimic = mimic;
        }
    }

    Document& document_;
    const RestLayout& layout_;
    const Skeleton& skeleton_;
    const Symmetry& symmetry_;
    SkeletonDraft draft_;
    std::vector<int> limb_;
    Vec3 pivot_;
    glm::dmat3 reflection_;
    std::vector<int> old_images_; ///< The limb that the other side had.
    std::map<int, int> images_;
    std::map<int, double> signs_;
    std::map<int, glm::dmat4> frames_; ///< Of the images and what they hang from, at rest.
    Losses losses_;
};

} // namespace

Result<Mirrored> mirror_limb(Document& document, int joint) {
    const std::shared_ptr<const Rig> rig = document.rig;
    const RestLayout layout(rig->skeleton);
    const Symmetry symmetry(document, neutral_skeleton(document));
    const int limb = symmetry.limb_of(joint);
    const std::optional<Side> side = limb == no_joint ? std::nullopt : symmetry.side_of(limb);
    if (!side) {
        return Error{fmt::format("{} is on the figure's middle line. Select a limb that lies to one side of it.",
                                 rig->skeleton[joint].name)};
    }
    for (const int each : {limb, symmetry.is_paired(limb) ? symmetry.counterpart(limb) : limb}) {
        for (const int below : chain_from(rig->skeleton, each)) {
            if (!std::isnormal(glm::determinant(layout.frame(below)))) {
                return Error{
                    fmt::format("{} is scaled to nothing, so it cannot be mirrored.", rig->skeleton[below].name)};
            }
        }
    }
    return LimbMirror(document, layout, symmetry, limb).run(*side);
}

} // namespace marionette::editor
