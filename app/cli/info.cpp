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

std::string describe_joint(const Joint& joint) {
    const Vec3& offset = joint.origin.position;
    std::string text =
        fmt::format("{}  {}  offset {} {} {}", joint.name, name_of(joint.kind), offset.x, offset.y, offset.z);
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
        text += describe_joint(skeleton[visit.joint]) + "\n";
        for (const int child : children[visit.joint]) {
            pending.push_back({child, visit.depth + 1});
        }
    }
    return text;
}

} // namespace

void info_command(const InfoOptions& options) {
    const Skeleton skeleton = load_model(options.file).or_throw().skeleton;
    const auto fixed = std::count_if(skeleton.joints().begin(), skeleton.joints().end(),
                                     [](const Joint& joint) { return joint.kind == JointKind::fixed; });
    print_result(fmt::format("{}\njoints: {} movable, {} fixed; angles in radians\n\n{}", options.file,
                             skeleton.size() - fixed, fixed, describe_tree(skeleton)));
}

} // namespace marionette
