#include "app/sandbox/rig/puppet_rigging.hpp"

#include "app/sandbox/rig/anatomy.hpp"
#include "ik/model/posed.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skin/triangle_tree.hpp"

namespace marionette::sandbox {
namespace {

// Lengths here are in sizes of the rig.
constexpr double footing = 0.06; // A limb that ends this near its lowest point is stood on.
constexpr double highest_ankle = 0.1;
constexpr double longest_toe = 0.12;
constexpr double most_overhang = 0.15;
constexpr std::size_t most_feet = 8;
constexpr double trunk_share = 0.35; // A joint that carries more of the body is in its trunk.

/// For each joint, the share of the parts' total length that it moves.
std::vector<double> carried_shares(const Skeleton& skeleton, std::span<const BodyPart> parts) {
    std::vector<double> shares(skeleton.size());
    double total = 0;
    for (const BodyPart& part : parts) {
        shares[part.joint] = glm::distance(part.capsule.from, part.capsule.to) + 2 * part.capsule.radius;
        total += shares[part.joint];
    }
    for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint) {
            shares[parent] += shares[joint];
        }
        shares[joint] /= total;
    }
    return shares;
}

/// The more a joint carries, the stiffer it is, so that a limb gives before the trunk, and a tail bends like a rod.
double stiffness_for(double share) {
    return std::min(0.15 + 80 * share * share * share * share, 14.0);
}

/// The parts that end a limb near the floor. Toes that branch from one foot give that foot.
std::vector<int> find_feet(const PuppetRigging& rigging, const Pose& frames, std::span<const Box> bounds,
                           const Vec3& centre) {
    const ik::WholeBodySetup& setup = rigging.setup;
    const std::span parts(rigging.parts);
    std::vector<int> feet;
    std::vector<Vec3> support;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const int end = parts[index].joint;
        const auto is_further_out = [&](const BodyPart& other) { return is_below(setup.skeleton, other.joint, end); };
        if (bounds[index].min.y > *setup.floor + footing * setup.size ||
            std::ranges::any_of(parts.subspan(index + 1), is_further_out)) {
            continue;
        }
        support.insert(support.end(), {bounds[index].min, bounds[index].max});
        const int fork = feet.empty() ? no_joint : ik::common_ancestor(setup.skeleton, feet.back(), end);
        if (fork != no_joint && fork != setup.hub && !setup.hulls[fork].empty() &&
            glm::distance(frames[fork].position, frames[end].position) * setup.base.scale.x <
                longest_toe * setup.size) {
            feet.back() = fork;
        } else if (feet.size() < most_feet) {
            feet.push_back(end);
        }
    }
    if (feet.size() < 2) {
        return {};
    }
    // An arm that lies level has its fingers near the floor too, but could not stand on them.
    const Box under = ik::bounds_of(support);
    const Vec3 overhang = centre - glm::clamp(centre, under.min, under.max);
    return std::hypot(overhang.x, overhang.z) < most_overhang * setup.size ? feet : std::vector<int>();
}

/// Pins a rig that has no feet: by its base if all else hangs from its first part, and otherwise by that part.
void mount(PuppetRigging& rigging) {
    ik::WholeBodySetup& setup = rigging.setup;
    const int first = rigging.parts.front().joint;
    rigging.is_mounted = first == setup.hub;
    setup.pins = {rigging.is_mounted ? no_joint : first};
    for (int joint = setup.skeleton[first].parent; rigging.is_mounted && joint != no_joint;
         joint = setup.skeleton[joint].parent) {
        setup.locked.push_back(joint);
    }
}

/// A limb with no foot, whose last bone stands on its end, is pinned by that end. Held whole, it could hardly move.
std::vector<ik::BodyPoint> find_tips(const ik::WholeBodySetup& setup, const Pose& frames) {
    std::vector<ik::BodyPoint> tips;
    for (const int foot : setup.pins) {
        const Rigid frame = (setup.base * frames[foot]).rigid();
        const Vec3 lowest =
            std::ranges::min(setup.hulls[foot], {}, [&](const Vec3& point) { return (frame * point).y; });
        if (frame.position.y - (frame * lowest).y > highest_ankle * setup.size) {
            tips.push_back({foot, lowest});
        }
    }
    return tips;
}

/// The hips, and the chest: the last part that carries much of the body, but neither leg.
std::vector<ik::BodyPoint> find_balance(const PuppetRigging& rigging, std::span<const double> shares) {
    const ik::WholeBodySetup& setup = rigging.setup;
    std::vector<ik::BodyPoint> balance;
    for (const BodyPart& part : rigging.parts) {
        const auto carries = [&](int foot) { return is_below(setup.skeleton, foot, part.joint); };
        if (shares[part.joint] > trunk_share && std::ranges::none_of(setup.pins, carries)) {
            balance = {{rigging.parts.front().joint, rigging.parts.front().capsule.middle()},
                       {part.joint, part.capsule.middle()}};
        }
    }
    return balance;
}

} // namespace

PuppetRigging rig_puppet(const Model& model, const Skeleton& skeleton, const Pose& pose, const Transform& base) {
    if (skeleton.size() == 0 || skeleton.size() > most_puppet_joints) {
        return {};
    }
    const BoneMap bones = humanoid_bones(model, skeleton, base);
    PuppetRigging rigging{find_body_parts(model, skeleton, pose, base, bones), {skeleton, pose, base}};
    if (rigging.parts.empty()) {
        return {};
    }
    ik::WholeBodySetup& setup = rigging.setup;
    const Pose frames = ik::world_pose(skeleton, pose);
    std::vector<Box> bounds;
    std::vector<Vec3> points;
    setup.hulls.resize(skeleton.size());
    setup.hub = rigging.parts.front().joint;
    for (const BodyPart& part : rigging.parts) {
        setup.hulls[part.joint] = part.hull;
        setup.hub = setup.hub == no_joint ? no_joint : ik::common_ancestor(skeleton, setup.hub, part.joint);
        for (const Vec3& point : part.hull) {
            points.push_back((base * frames[part.joint]).rigid() * point);
        }
        bounds.push_back(ik::bounds_of(std::span(points).last(part.hull.size())));
    }
    const Box whole = ik::bounds_of(points);
    setup.size = std::max({whole.max.x - whole.min.x, whole.max.y - whole.min.y, whole.max.z - whole.min.z});
    setup.floor = whole.min.y;

    const std::vector<double> shares = carried_shares(skeleton, rigging.parts);
    std::ranges::transform(shares, std::back_inserter(setup.stiffness), stiffness_for);
    if (!bones.empty()) {
        apply_anatomy(bones, setup);
    }
    setup.pins = ik::has_legs(bones) ? std::vector{bones.at("leftFoot"), bones.at("rightFoot")}
                                     : find_feet(rigging, frames, bounds, (whole.min + whole.max) / 2.0);
    std::erase_if(setup.pins, [&](int foot) { return setup.hulls[foot].empty(); });
    if (setup.pins.empty()) {
        mount(rigging);
        return rigging;
    }
    // The floating base does what these joints would do.
    for (int joint = setup.hub; joint != no_joint; joint = skeleton[joint].parent) {
        setup.locked.push_back(joint);
    }
    for (const int foot : setup.pins) {
        unlock_knee(foot, setup);
    }
    if (!ik::has_legs(bones)) {
        setup.tips = find_tips(setup, frames);
    }
    if (setup.pins.size() == 2) {
        setup.balance = find_balance(rigging, shares);
    }
    return rigging;
}

} // namespace marionette::sandbox
