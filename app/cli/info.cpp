#include "app/cli/commands.hpp"

#include "app/cli/info_avatar.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/log.hpp"
#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace marionette::cli {
namespace {

using platform::printable;

std::string describe_limits(const Joint& joint) {
    std::string text;
    for (int slot = 0; slot < std::min(value_count(joint.kind), 3); ++slot) {
        const Range& range = joint.limits[slot];
        const std::string_view label =
            joint.kind == JointKind::ball ? std::string_view("xyz").substr(slot, 1) : "range";
        if (range.width() == 0) {
            text += fmt::format("  {} locked at {}", label, range.min);
        } else if (std::isfinite(range.min) || std::isfinite(range.max)) {
            text += fmt::format("  {} [{}, {}]", label, range.min, range.max);
        }
    }
    return text;
}

std::string describe_joint(const Skeleton& skeleton, const Joint& joint) {
    const Vec3& offset = joint.origin.position;
    std::string text = fmt::format("{}  {}  offset {} {} {}", printable(joint.name), name_of(joint.kind), offset.x,
                                   offset.y, offset.z);
    if (joint.kind == JointKind::hinge || joint.kind == JointKind::slider) {
        text += fmt::format("  axis {:g} {:g} {:g}", joint.axis.x, joint.axis.y, joint.axis.z);
    }
    if (const Vec3& scale = joint.origin.scale; glm::distance(scale, Vec3{1}) > 1e-5) {
        text += fmt::format("  scale {:g} {:g} {:g}", scale.x, scale.y, scale.z);
    }
    if (const std::optional<Mimic>& mimic = joint.mimic) {
        text += fmt::format("  mimics {} * {} + {}", printable(skeleton[mimic->source].name), mimic->multiplier,
                            mimic->offset);
    }
    if (joint.rest != JointValues{}) {
        text += fmt::format("  pose {}", fmt::join(std::span(joint.rest).first(value_count(joint.kind)), " "));
    }
    return text + describe_limits(joint);
}

/// A line for each joint, depth first.
std::string describe_tree(const Skeleton& skeleton) {
    std::string text;
    for (const ik::WalkStep& step : ik::walk_tree(skeleton)) {
        if (!step.leaves) {
            text += step.indent() +
                    (step.depth > ik::WalkStep::deepest_indent ? fmt::format("(depth {}) ", step.depth) : "");
            text += describe_joint(skeleton, skeleton[step.joint]) + "\n";
        }
    }
    return text;
}

std::string describe_shape(const Shape& shape) {
    const Vec3& size = shape.placement.scale;
    switch (shape.kind) {
    case ShapeKind::box:
        return fmt::format("box {} {} {}", size.x, size.y, size.z);
    case ShapeKind::cylinder:
        return fmt::format("cylinder radius {} length {}", size.x / 2, size.z);
    case ShapeKind::sphere:
        return fmt::format("sphere radius {}", size.x / 2);
    case ShapeKind::capsule:
        return fmt::format("capsule radius {} length {:g}", size.x / 2, size.z - size.x);
    case ShapeKind::mesh:
        break;
    }
    return "mesh " + printable(shape.file);
}

std::string describe_links(const Model& model) {
    std::string text = model.links.empty() ? "" : fmt::format("\nlinks: {}\n\n", model.links.size());
    for (const Link& link : model.links) {
        text += fmt::format("{}  on {}\n", printable(link.name), printable(model.skeleton[link.joint].name));
        for (const Shape& shape : link.visuals) {
            text += fmt::format("  visual {}\n", describe_shape(shape));
        }
        for (const Shape& shape : link.collisions) {
            text += fmt::format("  collision {}\n", describe_shape(shape));
        }
    }
    return text;
}

std::string describe_parts(const Model& model) {
    std::string text = model.parts.empty() ? "" : fmt::format("\nmeshes: {}\n\n", model.parts.size());
    for (const Part& part : model.parts) {
        text += fmt::format("{}  {} vertices  {} triangles", part.name.empty() ? "(no name)" : printable(part.name),
                            part.mesh.positions.size(), part.mesh.indices.size() / 3);
        if (part.skin) {
            text += fmt::format("  skinned to {} joints", model.skins[*part.skin].size());
        } else if (part.joint != no_joint) {
            text += "  on " + printable(model.skeleton[part.joint].name);
        }
        if (part.texture) {
            const Texture& texture = model.textures[*part.texture];
            text += fmt::format("  texture {}x{}", texture.width, texture.height);
        }
        text += '\n';
    }
    return text;
}

std::string describe_clips(const Model& model) {
    std::string text = model.clips.empty() ? "" : fmt::format("\nclips: {}\n\n", model.clips.size());
    for (std::size_t index = 0; index < model.clips.size(); ++index) {
        const Clip& clip = model.clips[index];
        text += fmt::format("{}  {}  {:g} to {:g} s", index, printable(clip.name), clip.start, clip.end);
        if (!clip.keyed.keys.empty()) {
            text += fmt::format("  {} keys, {:g} frames a second", clip.keyed.keys.size(), clip.keyed.rate);
        }
        const std::size_t rows = clip.frames.rows();
        text += rows > 0 ? fmt::format("  {} frames, {:.5g} a second\n", rows, 1 / clip.frames.interval) : "\n";
    }
    return text;
}

std::string describe_humanoid(const Model& model) {
    std::string text = model.humanoid.empty() ? "" : fmt::format("\nhumanoid bones: {}\n\n", model.humanoid.size());
    for (const auto& [bone, joint] : model.humanoid) {
        text += fmt::format("{}  is {}\n", printable(bone), printable(model.skeleton[joint].name));
    }
    return text;
}

/// The up axis and the unit, unless they are Y and the metre.
std::string describe_conventions(const Model& model) {
    std::string text;
    for (int axis = 0; axis < 3 && model.up != Vec3{0, 1, 0}; ++axis) {
        if (const double along = model.up[axis]; along != 0) {
            text += fmt::format("; {}{} is up", along < 0 ? "-" : "", "XYZ"[axis]);
        }
    }
    const double unit = model.metres_per_unit.value_or(1);
    return unit == 1 ? text : text + fmt::format("; the unit is {:g} m", unit);
}

} // namespace

void info_command(const ModelFile& file) {
    // A robot's links name their mesh files, so there is no need to load those.
    const Model model = file.load(/*shapes=*/!formats::lower_case(file.path).ends_with(".urdf"));
    const Skeleton& skeleton = model.skeleton;
    const auto fixed = std::ranges::count(skeleton.joints(), JointKind::fixed, &Joint::kind);
    print_result(fmt::format("{}\njoints: {} movable, {} fixed; angles in radians{}\n{}{}{}{}{}{}{}",
                             printable(file.path), skeleton.size() - fixed, fixed, describe_conventions(model),
                             skeleton.size() > 0 ? "\n" : "", describe_tree(skeleton), describe_links(model),
                             describe_humanoid(model), describe_parts(model), describe_clips(model),
                             describe_avatar(model)));
}

} // namespace marionette::cli
