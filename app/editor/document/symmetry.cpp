#include "app/editor/document/symmetry.hpp"

#include "ik/skeleton/rotation.hpp"

#include <marionette/wave.hpp>

namespace marionette::editor {
namespace {

constexpr double negligible = 1e-3;  // Of the skeleton's size.
constexpr double same_length = 1e-5; // Likewise. Bones placed by eye are never this alike by chance.
// How far a link of the spine may lean to one side, as a sine. One placed by eye is never quite upright.
constexpr double most_lean = 0.1;
constexpr double most_lean_to_fork = 0.35;

} // namespace

Symmetry::Symmetry(const Document& document, Skeleton neutral)
    : skeleton_(std::move(neutral)), layout_(skeleton_), counterparts_(skeleton_.size(), no_joint),
      sides_(skeleton_.size()), centroids_(skeleton_.size()), carries_pair_(skeleton_.size()),
      on_middle_line_(skeleton_.size()) {
    std::vector<glm::dvec4> sums(skeleton_.size(), glm::dvec4(0));
    for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
        sums[joint] += glm::dvec4(layout_.place(joint), 1);
        centroids_[joint] = Vec3(sums[joint]) / sums[joint].w;
        if (const int parent = skeleton_[joint].parent; parent != no_joint) {
            sums[parent] += sums[joint];
        }
    }
    if (const std::vector<int> left_joints = pair_by_name(document); left_joints.empty()) {
        find_plane_by_shape(document.shapes->up);
    } else {
        find_plane(left_joints);
        find_pair_carriers(left_joints);
        pair_parents();
    }
    pair_by_shape(Likeness::mirrored_pose_or_same_bones);
    find_middle_line();
}

double Symmetry::asymmetry() const {
    double sum = 0;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (is_paired(joint)) {
            const Vec3 pivot = layout_.place(pivot_of(limb_of(joint)));
            sum += glm::distance(reflection() * (layout_.place(joint) - pivot),
                                 layout_.place(counterparts_[joint]) - pivot);
        }
    }
    return sum;
}

void Symmetry::find_plane_by_shape(const Vec3& up) {
    constexpr int fewest_joints = 8; // Fewer may match by chance, as a foreleg does a hind leg.
    const auto paired_across = [&](const Vec3& normal) {
        leftward_ = normal;
        const int count = pair_by_shape(Likeness::mirrored_pose);
        std::ranges::fill(counterparts_, no_joint);
        return count;
    };
    const Vec3 x{1, 0, 0};
    const Vec3 other = up.x == 0 ? glm::cross(up, x) + 0.0 : x; // The left of a figure that faces +X.
    const int across_x = paired_across(x);
    const int across_other = paired_across(other);
    leftward_ = across_other >= fewest_joints && across_other > across_x ? other : x;
}

int Symmetry::pair_by_shape(Likeness likeness) {
    pair_children(no_joint, no_joint, likeness);
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (counterparts_[joint] >= joint) {
            pair_children(joint, counterparts_[joint], likeness);
        }
    }
    int count = 0;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        count += is_paired(joint) ? 1 : 0;
    }
    return count;
}

glm::dmat3 Symmetry::reflection() const {
    return glm::dmat3(1) - 2.0 * glm::outerProduct(leftward_, leftward_);
}

void Symmetry::pair(int a, int b) {
    counterparts_[a] = b;
    counterparts_[b] = a;
}

std::vector<int> Symmetry::pair_by_name(const Document& document) {
    std::vector<int> left_joints;
    const auto pair_sides = [&](int left, int right) {
        if (is_unpaired(left) && is_unpaired(right) && !is_below(skeleton_, left, right) &&
            !is_below(skeleton_, right, left) && left != right) {
            pair(left, right);
            sides_[left] = Side::left;
            sides_[right] = Side::right;
            left_joints.push_back(left);
        }
    };
    const auto& bones = document.shapes->humanoid;
    for (const auto& [bone, joint] : bones) {
        const std::optional<SidedName> name = read_side(bone);
        const auto other = name && name->side == Side::left ? bones.find(name->opposite) : bones.end();
        if (other != bones.end() && !document.rig->deleted.contains(joint) &&
            !document.rig->deleted.contains(other->second)) {
            pair_sides(document.rig->joint_map[joint], document.rig->joint_map[other->second]);
        }
    }
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        std::optional<SidedName> name = read_side(skeleton_[joint].name);
        if (name && !sides_[joint]) {
            sides_[joint] = name->side;
        }
        name = name ? name : read_initial_as_side(skeleton_[joint].name);
        if (name && name->side == Side::left) {
            pair_sides(joint, skeleton_.find(name->opposite).value_or(no_joint));
        }
    }
    return left_joints;
}

void Symmetry::find_plane(std::span<const int> left_joints) {
    const auto across = [&](int left) { return layout_.place(left) - layout_.place(counterparts_[left]); };
    const double noise = negligible * layout_.size();
    Vec3 sum{0};
    glm::ivec3 straddling{0}; // For each axis, how many pairs lie on either side of the joint that they hang from.
    for (const int left : left_joints) {
        sum += across(left);
        int trunk = left;
        while (sides_[trunk] && skeleton_[trunk].parent != no_joint) {
            trunk = skeleton_[trunk].parent;
        }
        const Vec3 one = layout_.place(left) - layout_.place(trunk);
        const Vec3 other = layout_.place(counterparts_[left]) - layout_.place(trunk);
        straddling += glm::ivec3(glm::lessThan(one * other, Vec3{-noise * noise}));
    }
    if (glm::length(sum) <= noise) {
        return;
    }
    // One side may just have been edited, so the mean direction from right to left is not enough.
    const int most = std::max({straddling.x, straddling.y, straddling.z});
    const int axis = 2 * straddling.x >= most ? 0 : straddling.z == most ? 2 : 1;
    leftward_ = ik::unit_axis(axis) * (sum[axis] < 0 ? -1.0 : 1.0);

    // A figure that stands at an angle shows it by pairs that all lie along one line, about one plane.
    const Vec3 mean = glm::normalize(sum);
    const auto middle = [&](int left) { return glm::dot(layout_.place(left) - across(left) / 2.0, mean); };
    const auto fits = [&](int left) {
        return glm::length(ik::across(across(left), mean)) < 10 * noise &&
               std::abs(middle(left) - middle(left_joints.front())) < 10 * noise;
    };
    const auto apart = std::ranges::count_if(left_joints, [&](int left) { return glm::length(across(left)) > noise; });
    if (apart >= 3 && glm::distance(mean, leftward_) > 0.05 && std::ranges::all_of(left_joints, fits)) {
        leftward_ = mean;
    }
}

void Symmetry::find_pair_carriers(std::span<const int> left_joints) {
    for (const int left : left_joints) {
        // Parents come before their children, so the later of the two climbs until they meet.
        int a = left;
        for (int b = counterparts_[left]; a != b;) {
            int& later = a > b ? a : b;
            later = skeleton_[later].parent;
        }
        for (; a != no_joint && !carries_pair_[a]; a = skeleton_[a].parent) {
            carries_pair_[a] = true;
        }
    }
}

void Symmetry::pair_parents() {
    // The spine may also carry a pair at two heights, so the parents must be apart, and not one above the other.
    for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
        if (!is_paired(joint)) {
            continue;
        }
        const int parent = skeleton_[joint].parent;
        const int other = skeleton_[counterparts_[joint]].parent;
        if (is_unpaired(parent) && is_unpaired(other) && may_pair(parent, other) &&
            !is_below(skeleton_, parent, other) && !is_below(skeleton_, other, parent)) {
            pair(parent, other);
        }
    }
}

double Symmetry::mismatch(int a, int b) const {
    const auto from_parent = [&](int joint) {
        const int parent = skeleton_[joint].parent;
        return layout_.place(joint) - (parent == no_joint ? Vec3{0} : layout_.place(parent));
    };
    // The link up to a fork is shared, so its lean says nothing about the branches.
    const bool share_link =
        skeleton_[a].parent == skeleton_[b].parent && layout_.coincide(a, b) && layout_.is_at_fork(a);
    return glm::distance(reflection() * (centroids_[a] - layout_.place(a)), centroids_[b] - layout_.place(b)) +
           (share_link ? 0 : glm::distance(reflection() * from_parent(a), from_parent(b)));
}

bool Symmetry::have_same_bones(int a, int b) const {
    const std::vector<int> ours = chain_from(skeleton_, a);
    const std::vector<int> theirs = chain_from(skeleton_, b);
    const auto length = [&](int joint) {
        return glm::distance(layout_.place(joint), layout_.place(skeleton_[joint].parent));
    };
    return std::ranges::equal(ours, theirs, [&](int one, int other) {
        return layout_.children(one).size() == layout_.children(other).size() &&
               std::abs(length(one) - length(other)) <= same_length * layout_.size();
    });
}

bool Symmetry::are_twin_limbs(int a, int b) const {
    const int parent = skeleton_[a].parent;
    if (parent == no_joint || layout_.children(a).empty()) {
        return false;
    }
    const Vec3 fork = layout_.place(layout_.coincide(a, b) ? a : parent);
    const Vec3 image = reflection() * (centroids_[a] - fork);
    const Vec3 other = centroids_[b] - fork;
    const double noise = negligible * layout_.size();
    // The image must also point the other's way, or a spine that leans could be paired with a leg.
    return glm::dot(image, leftward_) * glm::dot(other, leftward_) > noise * noise && glm::dot(image, other) > 0 &&
           have_same_bones(a, b);
}

void Symmetry::pair_children(int parent, int other, Likeness likeness) {
    const auto unpaired_children = [&](int joint) {
        std::vector<int> children(layout_.children(joint).begin(), layout_.children(joint).end());
        std::erase_if(children, [&](int child) { return !is_unpaired(child); });
        return children;
    };
    const std::vector<int> ours = unpaired_children(parent);
    const std::vector<int> theirs = unpaired_children(other);
    constexpr std::size_t most_candidates = 1'000'000;
    constexpr std::size_t most_twin_candidates = 16; // Comparing two branches walks the skeleton.
    const bool few_branches = ours.size() <= most_twin_candidates;
    std::vector<std::tuple<Likeness, double, int, int>> candidates;
    for (const int a : ours.size() * theirs.size() <= most_candidates ? ours : std::vector<int>()) {
        for (const int b : theirs) {
            // On a limb, the best match will do. On the trunk, two branches must be more like each other's mirror
            // image than like their own, or a neck would be paired with a tail.
            const double off_centre = std::min(mismatch(a, a), mismatch(b, b));
            const bool is_match = off_centre > negligible * layout_.size() && mismatch(a, b) < off_centre / 2;
            if (!may_pair(a, b) || (sides_[a] && sides_[a] == sides_[b])) {
                continue;
            }
            if (parent != other || is_match) {
                candidates.emplace_back(Likeness::mirrored_pose, mismatch(a, b), a, b);
            } else if (likeness != Likeness::mirrored_pose && few_branches && are_twin_limbs(a, b)) {
                candidates.emplace_back(likeness, mismatch(a, b), a, b);
            }
        }
    }
    std::ranges::sort(candidates);
    for (const auto& [rank, cost, a, b] : candidates) {
        if (is_unpaired(a) && is_unpaired(b)) {
            pair(a, b);
        }
    }
    for (const int child : ours) {
        if (parent == other && is_unpaired(child) && !sides_[child]) {
            pair(child, child);
        }
    }
}

void Symmetry::find_middle_line() {
    for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
        // Whatever carries both joints of a pair is trunk, however it leans.
        const int parent = skeleton_[joint].parent;
        if (parent != no_joint && !is_sided(parent) && (is_paired(joint) || on_middle_line_[joint])) {
            on_middle_line_[parent] = true;
        }
    }
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        const int parent = skeleton_[joint].parent;
        const Vec3 link = parent == no_joint ? Vec3{0} : layout_.place(joint) - layout_.place(parent);
        const bool shares_link =
            parent != no_joint && layout_.children(parent).size() > 1 && layout_.link_count(parent) < 2;
        const bool is_upright =
            parent == no_joint || layout_.coincide(joint, parent) ||
            std::abs(glm::dot(link, leftward_)) <= (shares_link ? most_lean_to_fork : most_lean) * glm::length(link);
        if (is_upright && (parent == no_joint || on_middle_line_[parent])) {
            on_middle_line_[joint] = true;
        }
    }
}

int Symmetry::limb_of(int joint) const {
    int highest_sided = no_joint;
    for (int at = joint; at != no_joint; at = skeleton_[at].parent) {
        highest_sided = is_sided(at) ? at : highest_sided;
    }
    if (highest_sided != no_joint && is_paired(highest_sided)) {
        return highest_sided;
    }
    // Climb to where the limb leaves the middle line. A joint there belongs to the limb if it moves nothing else.
    int limb = highest_sided == no_joint ? joint : highest_sided;
    while (!on_middle_line_[limb]) {
        const int parent = skeleton_[limb].parent;
        if (on_middle_line_[parent] && layout_.children(parent).size() > 1 && !layout_.is_link_joint(parent)) {
            return limb;
        }
        if (on_middle_line_[parent] && skeleton_[parent].kind == JointKind::free) {
            return limb;
        }
        limb = parent;
    }
    const auto leaves_line = [&](int child) { return !on_middle_line_[child]; };
    const bool starts_limb = layout_.link_count(limb) == 1 && std::ranges::all_of(layout_.children(limb), leaves_line);
    return starts_limb || is_sided(limb) ? limb : no_joint;
}

int Symmetry::pivot_of(int limb) const {
    const int parent = skeleton_[limb].parent;
    if (parent == no_joint || (layout_.is_at_fork(limb) && on_middle_line_[limb])) {
        return limb;
    }
    if (is_paired(limb)) {
        return layout_.coincide(limb, counterparts_[limb]) ? limb : parent;
    }
    return on_middle_line_[limb] && layout_.link_count(parent) < 2 ? limb : parent;
}

std::optional<Side> Symmetry::side_of(int limb) const {
    const double off = glm::dot(centroids_[limb] - layout_.place(pivot_of(limb)), leftward_);
    return std::abs(off) <= negligible * layout_.size() ? std::nullopt
                                                        : std::optional(off > 0 ? Side::left : Side::right);
}

Skeleton neutral_skeleton(const Document& document) {
    const Skeleton& own = document.skeleton();
    std::vector<Joint> joints(own.joints().begin(), own.joints().end());
    bool rests_at_zero = true;
    for (Joint& joint : joints) {
        rests_at_zero = std::exchange(joint.rest, {}) == JointValues{} && rests_at_zero;
        joint.limits = {}; // They may not allow zero.
        joint.cone.reset();
    }
    if (rests_at_zero) {
        return own;
    }
    const Symmetry at_zero(document, Skeleton(std::move(joints)));
    const double margin = negligible * at_zero.layout().size();
    return at_zero.asymmetry() + margin < Symmetry(document, own).asymmetry() ? at_zero.layout().skeleton() : own;
}

} // namespace marionette::editor
