// Finds which way a gripper's joints close. No file says, and robots differ.
#include "ik/model/robot_steps.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

/// The point of a finger that is farthest from its knuckle, in the frame of `joint`.
struct Fingertip {
    int joint = no_joint;
    Vec3 point{0};
};

std::optional<Fingertip> find_tip(const Model& model, int knuckle, std::span<const Transform> rest) {
    std::optional<Fingertip> tip;
    double farthest = 0;
    const auto consider = [&](int joint, const Vec3& point) {
        if (const double distance = glm::distance(rest[joint].rigid() * point, rest[knuckle].position);
            distance > farthest) {
            farthest = distance;
            tip = {joint, point};
        }
    };
    const auto is_on_finger = [&](int joint) { return joint == knuckle || is_below(model.skeleton, joint, knuckle); };
    for (const Part& part : model.parts) {
        for (std::size_t index = 0; is_on_finger(part.joint) && index < part.mesh.positions.size(); ++index) {
            consider(part.joint, part.mesh.positions[index]);
        }
    }
    // A link with no shapes is drawn as a small ball, which points nowhere.
    constexpr double shortest_finger_m = 0.015;
    return farthest > shortest_finger_m ? tip : std::nullopt;
}

/// What a lone jaw closes on: of the tool and the shapes that are fixed to the palm, the farthest from the wrist.
Fingertip fixed_jaw(const Model& model, int palm, int effector, std::span<const Transform> rest) {
    const auto reach = [&](const Fingertip& tip) {
        return glm::distance(rest[tip.joint].rigid() * tip.point, rest[palm].position);
    };
    Fingertip farthest{effector};
    for (const Part& part : model.parts) {
        for (std::size_t index = 0;
             moving_ancestor(model.skeleton, part.joint) == palm && index < part.mesh.positions.size(); ++index) {
            farthest = std::ranges::max(farthest, {part.joint, part.mesh.positions[index]}, {}, reach);
        }
    }
    return farthest;
}

/// Whether the fingers that one joint drives come together at the low end of its range.
std::optional<bool> shuts_at_min(const Model& model, std::span<const int> palms, int jaw, int effector) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<double> values = values_at_rest(skeleton);
    const std::vector<Transform> rest = frames_at(skeleton, values);
    std::vector<Fingertip> tips;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const bool is_knuckle = palms[joint] == palms[jaw] && value_count(skeleton[joint].kind) == 1 &&
                                moving_ancestor(skeleton, skeleton[joint].parent) == palms[jaw];
        if (const std::optional<Fingertip> tip = is_knuckle ? find_tip(model, joint, rest) : std::nullopt) {
            tips.push_back(*tip);
        }
    }
    if (tips.size() == 1) {
        tips.push_back(fixed_jaw(model, palms[jaw], effector, rest));
    }
    const auto spread_at = [&](double value) {
        values[jaw] = value;
        const std::vector<Transform> frames = frames_at(skeleton, values);
        double spread = 0;
        for (const Fingertip& a : tips) {
            for (const Fingertip& b : tips) {
                spread += glm::distance(frames[a.joint].rigid() * a.point, frames[b.joint].rigid() * b.point);
            }
        }
        return spread;
    };
    // Fingers may cross at the very end of their range, so look a little way in.
    const Range& range = skeleton[jaw].limits[0];
    const double change =
        spread_at(glm::mix(range.min, range.max, 0.7)) - spread_at(glm::mix(range.min, range.max, 0.3));
    return std::abs(change) > 1e-3 ? std::optional(change > 0) : std::nullopt;
}

} // namespace

void find_jaw_travel(const Model& model, std::span<const int> palms, RobotArm& arm) {
    const Skeleton& skeleton = model.skeleton;
    std::erase_if(arm.jaws, [&](const Jaw& jaw) { return !std::isfinite(skeleton[jaw.joint].limits[0].width()); });
    const bool is_hand = std::ranges::any_of(arm.jaws, [&](const Jaw& jaw) {
        const int above = moving_ancestor(skeleton, skeleton[jaw.joint].parent);
        return palms[above] != no_joint && !skeleton[above].mimic;
    });
    const auto has_mimic = [&](int jaw) {
        return std::ranges::any_of(skeleton.joints(),
                                   [&](const Joint& one) { return one.mimic && one.mimic->source == jaw; });
    };
    for (Jaw& jaw : arm.jaws) {
        const Joint& joint = skeleton[jaw.joint];
        const Range& range = joint.limits[0];
        const bool min_is_nearer_zero = std::abs(range.min) <= std::abs(range.max);
        if (is_hand) {
            // A finger is straight at zero and curls the longer way. A joint that goes as far each way spreads it.
            constexpr double lopsided = 0.1;
            jaw.open = range.clamp(0);
            jaw.closed = std::abs(range.min + range.max) < lopsided * range.width() ? jaw.open
                         : min_is_nearer_zero                                       ? range.max
                                                                                    : range.min;
            continue;
        }
        // With no shapes to go by: sliders and lone jaws are usually shut at zero, and pincers open there.
        const bool shut_at_zero = joint.kind == JointKind::slider || (arm.jaws.size() == 1 && !has_mimic(jaw.joint));
        const bool at_min =
            shuts_at_min(model, palms, jaw.joint, arm.effector).value_or(shut_at_zero == min_is_nearer_zero);
        jaw.open = at_min ? range.max : range.min;
        jaw.closed = at_min ? range.min : range.max;
    }
}

} // namespace marionette::ik
