#include "app/sandbox/rig/drawing.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox {
namespace {

constexpr glm::vec3 unsolved_colour{0.22F, 0.23F, 0.26F};
constexpr glm::vec3 metal_colour{0.06F, 0.07F, 0.09F};
constexpr glm::vec3 target_colour{0.95F, 0.42F, 0.02F};
constexpr glm::vec3 held_colour{0.95F, 0.62F, 0.16F};

constexpr double cube_m = 0.04;
constexpr std::size_t smallest_at = 12; // Cubes shrink as they get more numerous, up to this many.
constexpr int most_drawn_pivots = 300;
constexpr double smallest_pivot_m = 0.013;

/// Whether the solver leaves this joint alone because it is past the analytic solver's two bones.
bool is_unsolved(const IkRig& rig, int joint) {
    for (std::size_t limb = 0; limb < rig.limbs().size(); ++limb) {
        const LimbPath& path = rig.limbs()[limb];
        const auto first_unsolved = path.begin() + std::ssize(rig.solved_part(limb)) - 1;
        if (first_unsolved + 1 != path.end() && std::binary_search(first_unsolved, path.end(), joint)) {
            return true;
        }
    }
    return false;
}

void draw_bones(const Skeleton& skeleton, std::span<const Transform> frames, const glm::vec3& colour,
                const auto& is_grey, const scenery::Shapes& shapes, DrawList& list) {
    const std::array bone_colours{colour, glm::pow(colour, glm::vec3(0.65F))};
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const std::optional<Box>& box = skeleton[joint].box) {
            const Transform& frame = frames[joint];
            const Transform centre = frame * Transform{(box->min + box->max) / 2.0};
            list.items.push_back(shapes.box(centre.rigid(), glm::abs(box->max - box->min) * frame.scale,
                                            is_grey(joint) ? unsolved_colour : bone_colours[joint % 2]));
        }
    }
}

/// A ball on each pivot, a rod to a joint that its parent's box does not come near, and a bone where there is no box.
void draw_pivots(const Skeleton& skeleton, const Pose& pose, std::span<const Transform> frames, const glm::vec3& colour,
                 const scenery::Shapes& shapes, DrawList& list) {
    for (int joint = 0; joint < std::min(skeleton.size(), most_drawn_pivots); ++joint) {
        const Transform& frame = frames[joint];
        if (const std::optional<Box>& box = skeleton[joint].box) {
            const Vec3 size = glm::abs(box->max - box->min) * frame.scale;
            const double diameter = std::min(1.1 * std::min({size.x, size.y, size.z}), 0.05);
            if (diameter > smallest_pivot_m) {
                list.items.push_back(shapes.ball(frame.position, diameter, metal_colour));
                list.items.back().cameras = seen_by::viewers; // The boxes' shadows cover theirs.
            }
        }
    }
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const int parent = skeleton[joint].parent;
        if (parent == no_joint) {
            continue;
        }
        const Box around = skeleton[parent].box.value_or(Box{Vec3(0), Vec3(0)});
        const Vec3 offset = pose[joint].position;
        const Vec3 outside = (offset - glm::clamp(offset, around.min, around.max)) * frames[parent].scale;
        const Vec3 from = frames[parent].position;
        if (!skeleton[parent].box && glm::length(outside) > 1e-4) {
            list.items.push_back(shapes.bone({from, frames[parent].orientation}, outside, colour));
        } else if (glm::length(outside) > 0.01) {
            list.items.push_back(shapes.line(from, frames[joint].position, 0.005, metal_colour));
        }
    }
}

} // namespace

void draw_rig(const IkRig& rig, const glm::vec3& colour, const scenery::Shapes& shapes, DrawList& list) {
    const auto is_grey = [&](int joint) { return is_unsolved(rig, joint); };
    draw_bones(rig.skeleton(), rig.frames(), colour, is_grey, shapes, list);
    draw_pivots(rig.skeleton(), rig.pose(), rig.frames(), colour, shapes, list);
}

void draw_skeleton(const Skeleton& skeleton, const Pose& pose, std::span<const Transform> frames,
                   const glm::vec3& colour, const scenery::Shapes& shapes, DrawList& list) {
    const auto is_grey = [](int /*joint*/) { return false; };
    draw_bones(skeleton, frames, colour, is_grey, shapes, list);
    draw_pivots(skeleton, pose, frames, colour, shapes, list);
}

void draw_target(const Target& target, double side, const scenery::Shapes& shapes, DrawList& list) {
    const bool lit = target.highlighted || target.held_by;
    const double swell = lit && !target.held_by ? 1.25 : 1;
    list.items.push_back(shapes.box(target.pose, Vec3(side * swell), lit ? held_colour : target_colour));
    list.items.back().glow = lit ? 0.35F : 0.1F;
    if (glm::distance(target.effector, target.pose.position) > side / 2) {
        list.items.push_back(shapes.line(target.effector, target.pose.position, 0.003, target_colour));
    }
}

void draw_targets(std::span<const Target> targets, const scenery::Shapes& shapes, DrawList& list) {
    const double side = cube_m / std::cbrt(static_cast<double>(std::min(targets.size(), smallest_at)));
    for (const Target& target : targets) {
        draw_target(target, side, shapes, list);
    }
}

void draw_wire_bone(const Rigid& joint, const Vec3& tip, const glm::vec3& colour, const scenery::Shapes& shapes,
                    DrawList& list) {
    const double length = glm::length(tip);
    const double half_width = std::min(0.16 * length, 0.016);
    const Rigid frame = joint * Rigid{.orientation = shortest_arc({0, 1, 0}, tip)};
    const auto corner = [&](std::size_t index, double along) {
        return frame * Vec3{index % 4 < 2 ? half_width : -half_width, along * length,
                            (index + 1) % 4 < 2 ? half_width : -half_width};
    };
    const auto wire = [&](const Vec3& from, const Vec3& to) {
        list.items.push_back(shapes.line(from, to, std::clamp(half_width / 8, 0.0009, 0.0014), colour));
        list.items.back().shading = Shading::x_ray;
    };
    for (std::size_t index = 0; index < 4; ++index) {
        wire(corner(index, 0.04), corner(index, 0.96));
        wire(corner(index, 0.04), corner(index + 1, 0.04));
        wire(corner(index, 0.96), corner(index + 1, 0.96));
    }
}

void draw_stand(const Rigid& place, double width, const scenery::Shapes& shapes, DrawList& list) {
    constexpr double plate_m = 0.02;
    const auto add = [&](double bottom, double top, double across) {
        list.items.push_back(shapes.box({{place.position.x, (bottom + top) / 2, place.position.z}, place.orientation},
                                        {across, top - bottom, across}, metal_colour));
    };
    const double top = place.position.y - stand_clearance;
    add(top - plate_m, top, width);
    add(plate_m, top - plate_m, std::min(width / 3, 0.05));
    add(0, plate_m, std::min(width * 2.5, 0.4));
}

} // namespace marionette::sandbox
