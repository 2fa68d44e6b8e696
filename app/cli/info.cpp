#include "app/cli/info.hpp"

#include "app/cli/output.hpp"
#include "engine/formats/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace marionette {
namespace {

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
    std::string text =
        fmt::format("{}  {}  offset {} {} {}", joint.name, name_of(joint.kind), offset.x, offset.y, offset.z);
    if (joint.kind == JointKind::hinge || joint.kind == JointKind::slider) {
        text += fmt::format("  axis {:g} {:g} {:g}", joint.axis.x, joint.axis.y, joint.axis.z);
    }
    if (const std::optional<Mimic>& mimic = joint.mimic) {
        text += fmt::format("  mimics {} * {} + {}", skeleton[mimic->source].name, mimic->multiplier, mimic->offset);
    }
    if (joint.rest != JointValues{}) {
        text += fmt::format("  pose {}", fmt::join(std::span(joint.rest).first(value_count(joint.kind)), " "));
    }
    return text + describe_limits(joint);
}

/// A line for each joint, depth first.
std::string describe_tree(const Skeleton& skeleton) {
    constexpr int deepest_indent = 32; // Or a long chain would print mostly spaces.
    struct Visit {
        int joint;
        int depth;
    };
    std::vector<std::vector<int>> children(skeleton.joints().size());
    std::vector<Visit> pending;
    for (int index = skeleton.size() - 1; index >= 0; --index) {
        if (skeleton[index].parent == no_joint) {
            pending.push_back({index, 0});
        } else {
            children[skeleton[index].parent].push_back(index);
        }
    }
    std::string text;
    while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        text.append(2 * std::min(visit.depth, deepest_indent), ' ');
        text += visit.depth > deepest_indent ? fmt::format("(depth {}) ", visit.depth) : "";
        text += describe_joint(skeleton, skeleton[visit.joint]) + "\n";
        for (const int child : children[visit.joint]) {
            pending.push_back({child, visit.depth + 1});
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
    case ShapeKind::mesh:
        break;
    }
    return "mesh " + shape.file;
}

std::string describe_links(const Model& model) {
    std::string text = model.links.empty() ? "" : fmt::format("\nlinks: {}\n\n", model.links.size());
    for (const Link& link : model.links) {
        text += fmt::format("{}  on {}\n", link.name, model.skeleton[link.joint].name);
        for (const Shape& shape : link.visuals) {
            text += fmt::format("  visual {}\n", describe_shape(shape));
        }
        for (const Shape& shape : link.collisions) {
            text += fmt::format("  collision {}\n", describe_shape(shape));
        }
    }
    return text;
}

} // namespace

void info_command(const InfoOptions& options) {
    const Model model = load_model(options.file).or_throw();
    const Skeleton& skeleton = model.skeleton;
    const auto fixed = std::count_if(skeleton.joints().begin(), skeleton.joints().end(),
                                     [](const Joint& joint) { return joint.kind == JointKind::fixed; });
    print_result(fmt::format("{}\njoints: {} movable, {} fixed; angles in radians{}\n\n{}{}", options.file,
                             skeleton.size() - fixed, fixed, model.z_up ? "; Z is up" : "", describe_tree(skeleton),
                             describe_links(model)));
}

} // namespace marionette
