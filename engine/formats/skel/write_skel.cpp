#include "engine/formats/export.hpp"

#include "engine/formats/io/read_back.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"
#include "engine/formats/skel/skel_parts.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/tree_walk.hpp"
#include "ik/skeleton/limits.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

constexpr double rounding = 1e-12;

/// A joint's rotation and limits as a `.skel` ball joint.
struct Ball {
    Vec3 pose{0};
    EulerRanges limits;
    bool is_exact = true; ///< Whether it allows the same motion as the original joint.
};

Ball ball_for(const Joint& joint, const Transform& rest) {
    const Vec3 origin = ik::nearest_euler_angles({}, joint.origin.orientation, Vec3{0});
    const bool is_turned = glm::length(origin) > rounding;
    if (joint.kind == JointKind::ball && !joint.cone && !is_turned) {
        return {{joint.rest[0], joint.rest[1], joint.rest[2]}, joint.limits};
    }
    const Vec3 angles = is_turned ? origin : Vec3{0};
    Ball locked{angles, {Range{angles.x, angles.x}, {angles.y, angles.y}, {angles.z, angles.z}}};
    if (joint.kind == JointKind::fixed || joint.kind == JointKind::slider) {
        locked.is_exact = joint.kind == JointKind::fixed;
        return locked;
    }
    // A hinge maps to one Euler angle, provided that the origin's angles that are applied before it are zero.
    for (int slot = 0; joint.kind == JointKind::hinge && slot < 3; ++slot) {
        if (const double sign = std::round(joint.axis[slot]); std::abs(joint.axis[slot]) > 1 - rounding) {
            const double one_end = angles[slot] + sign * joint.limits[0].min;
            const double other_end = angles[slot] + sign * joint.limits[0].max;
            locked.limits[slot] = {std::min(one_end, other_end), std::max(one_end, other_end)};
            locked.pose[slot] += sign * (joint.mimic ? values_of(joint, rest)[0] : joint.rest[0]);
            locked.is_exact = !joint.mimic;
            return locked;
        }
        if (std::abs(angles[slot]) > rounding) {
            break;
        }
    }
    return {.pose = ik::nearest_euler_angles({}, rest.orientation, Vec3{0}),
            .is_exact = joint.kind == JointKind::ball && turns_freely(joint)};
}

/// A slim box whose farthest face has its centre at `end`.
Box box_toward(const Vec3& end) {
    const Vec3 size = glm::abs(end);
    const int along = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    Box box{end - size[along] / 10, end + size[along] / 10};
    box.min[along] = std::min(end[along], 0.0);
    box.max[along] = std::max(end[along], 0.0);
    return box;
}

/// In the parent's frame, which in a `.skel` file has no scale.
std::vector<Vec3> offsets_of(const Skeleton& skeleton, const Pose& rest, bool is_scaled) {
    const std::vector<Transform> world = ik::world_pose(skeleton, rest);
    std::vector<Vec3> offsets(rest.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const int parent = skeleton[index].parent;
        offsets[index] = !is_scaled || parent == no_joint ? rest[index].position
                                                          : inverse(world[parent].rigid()) * world[index].position;
    }
    return offsets;
}

std::string properties(const std::string& indent, const Vec3& offset, const Box& box, const Ball& ball) {
    std::string text = fmt::format("{0}offset {1}\n{0}boxmin {2}\n{0}boxmax {3}\n", indent, space_separated(offset),
                                   space_separated(box.min), space_separated(box.max));
    for (int slot = 0; slot < 3; ++slot) {
        if (const Range& range = ball.limits[slot]; std::isfinite(range.min) || std::isfinite(range.max)) {
            text += fmt::format("{}rot{}limit {} {}\n", indent, "xyz"[slot], std::max(range.min, -max_number),
                                std::min(range.max, max_number));
        }
    }
    return ball.pose == Vec3{0} ? text : text + fmt::format("{}pose {}\n", indent, space_separated(ball.pose));
}

} // namespace

Export write_skel(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const Pose rest = rest_pose(skeleton);
    const bool is_scaled =
        std::any_of(rest.begin(), rest.end(), [](const Transform& local) { return local.scale != Vec3{1}; });
    const std::vector<Vec3> offsets = offsets_of(skeleton, rest, is_scaled);
    const std::vector<std::vector<int>> children = ik::children_of(skeleton);
    const std::vector<bool> is_tip = ik::find_tips(skeleton);
    Export out;
    const std::vector<std::string> names = sanitised_names(skeleton, skel_keywords, out);
    std::vector<std::string> changed;
    for (const ik::WalkStep& step : ik::walk_tree(skeleton)) {
        const int index = step.joint;
        if (is_tip[index] && offsets[index] != Vec3{0}) {
            continue; // A tip is written as its parent's box.
        }
        if (step.leaves) {
            out.bytes += step.indent() + "}\n";
            continue;
        }
        const Joint& joint = skeleton[index];
        const Vec3 half_size{skeleton[index].parent == no_joint ? 0.1 : glm::length(offsets[index]) / 10};
        const Box made = children[index].empty() ? Box{-half_size, half_size} : box_toward(offsets[children[index][0]]);
        const Ball ball = ball_for(joint, rest[index]);
        if (!ball.is_exact) {
            changed.push_back(joint.name);
        }
        out.bytes += fmt::format("{}balljoint {} {{\n", step.indent(), names[index]);
        out.bytes +=
            properties(step.indent() + "  ", offsets[index], is_scaled ? made : joint.box.value_or(made), ball);
    }
    check_written_text(out.bytes, max_skel_size);
    check_by_parsing([&](const std::string& name) { parse_skel(out.bytes, name).or_throw(); });
    out.note_loss("a .skel joint only turns, within three ranges, so some lose their limits or their way of moving",
                  changed);
    if (is_scaled) {
        out.losses.emplace_back("the format holds no scale, so it is worked into the offsets");
    }
    out.note_lost_meshes(model);
    out.note_lost_clips(model);
    out.note_lost_conventions(model);
    out.note_lost_avatar(model);
    return out;
}

} // namespace marionette::formats
