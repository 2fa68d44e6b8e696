#pragma once

#include "app/editor/document/document.hpp"
#include "app/editor/document/rest_layout.hpp"
#include "app/editor/document/side_names.hpp"

namespace marionette::editor {

/// Which joints of a figure are mirror images of each other, and in what plane. Joints are paired by their names or by
/// a VRM's table of bones, then by what hangs from them and what they hang from, and last by their shapes at rest.
class Symmetry {
public:
    /// `neutral` is the document's skeleton, or that with another rest pose, as from `neutral_skeleton`.
    Symmetry(const Document& document, Skeleton neutral);
    Symmetry(const Symmetry&) = delete;
    Symmetry& operator=(const Symmetry&) = delete;

    /// Of the neutral skeleton.
    [[nodiscard]] const RestLayout& layout() const { return layout_; }
    /// How far the joints of pairs are from each other's mirror images, in all.
    [[nodiscard]] double asymmetry() const;

    /// The unit normal of the mirror plane, toward the figure's left. It is +X unless the pairs say otherwise.
    [[nodiscard]] const Vec3& leftward() const { return leftward_; }
    /// Mirrors a direction in the file's space.
    [[nodiscard]] glm::dmat3 reflection() const;

    /// The joint on the other side; itself if it is on neither side; or `no_joint` if the other side lacks it.
    [[nodiscard]] int counterpart(int joint) const { return counterparts_[joint]; }
    [[nodiscard]] bool is_paired(int joint) const {
        return counterparts_[joint] != no_joint && counterparts_[joint] != joint;
    }

    /// The first joint of the limb that `joint` is on, or `no_joint` if it is on the figure's middle line.
    [[nodiscard]] int limb_of(int joint) const;
    /// The joint that a limb's mirror plane passes through: the limb's own first joint, or that one's parent.
    [[nodiscard]] int pivot_of(int limb) const;
    /// Which way the limb lies from its mirror plane, if it leaves that.
    [[nodiscard]] std::optional<Side> side_of(int limb) const;

private:
    void pair(int a, int b);
    [[nodiscard]] bool is_unpaired(int joint) const { return joint != no_joint && counterparts_[joint] == no_joint; }
    /// Gives the joints on the left that it has paired.
    std::vector<int> pair_by_name(const Document& document);
    void find_plane(std::span<const int> left_joints);
    void find_pair_carriers(std::span<const int> left_joints);
    /// A joint that carries both sides is trunk, and is not the image of one that carries only one.
    [[nodiscard]] bool may_pair(int a, int b) const { return a != b && carries_pair_[a] == carries_pair_[b]; }
    void pair_parents();
    /// What two branches of the trunk must have in common to be paired.
    enum class Likeness { mirrored_pose, mirrored_pose_or_same_bones };
    /// Pairs the joints that names did not. Returns how many joints then have a pair.
    int pair_by_shape(Likeness likeness);
    void find_plane_by_shape(const Vec3& up);
    /// Pairs what is left of the children of two counterparts.
    void pair_children(int parent, int other, Likeness likeness);
    /// How far the branch at `b` is from the mirror image of that at `a`, each seen from its parent.
    [[nodiscard]] double mismatch(int a, int b) const;
    /// Whether two siblings are one limb in two poses, on either side of the mirror plane.
    [[nodiscard]] bool are_twin_limbs(int a, int b) const;
    /// Whether two branches fork alike, and have bones of the same lengths.
    [[nodiscard]] bool have_same_bones(int a, int b) const;
    void find_middle_line();
    [[nodiscard]] bool is_sided(int joint) const { return sides_[joint] || is_paired(joint); }

    Skeleton skeleton_;
    RestLayout layout_;
    std::vector<int> counterparts_;
    std::vector<std::optional<Side>> sides_; ///< As names give them.
    std::vector<Vec3> centroids_;            ///< Of each joint and its descendants.
    std::vector<bool> carries_pair_;         ///< Whether both joints of a pair that names give are below it.
    std::vector<bool> on_middle_line_;
    Vec3 leftward_{1, 0, 0};
};

/// The document's skeleton, resting in the pose that shows its symmetry. That is its own rest pose, unless the pose
/// with every value at zero is more symmetric: a `.skel` file may rest in mid-stride.
[[nodiscard]] Skeleton neutral_skeleton(const Document& document);

} // namespace marionette::editor
