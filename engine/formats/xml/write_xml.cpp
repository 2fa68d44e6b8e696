#include "engine/formats/export.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/read_back.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::formats {
namespace {

constexpr double rounding = 1e-12;

/// With an underscore for each character that XML 1.0 forbids, even as a reference.
std::string allowed_in_xml(std::string_view name) {
    std::string text = valid_utf8(name);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r'; },
        '_');
    for (const std::string_view non_character : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t at = 0; (at = text.find(non_character, at)) != text.npos;) {
            text.replace(at, non_character.size(), "_");
        }
    }
    return text;
}

std::string escaped(std::string_view name) {
    std::string text;
    for (const char letter : allowed_in_xml(name)) {
        const bool is_special = letter == '&' || letter == '<' || letter == '"' || (letter >= 0 && letter < ' ');
        text += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return text;
}

std::string point_attributes(const Vec3& point, std::string_view suffix) {
    const std::string flat = fmt::format(R"( x{0}="{1}" y{0}="{2}")", suffix, point.x + 0.0, point.y + 0.0);
    return point.z == 0 ? flat : flat + fmt::format(R"( z{}="{}")", suffix, point.z);
}

bool is_turned(const Transform& world) {
    return angle_between(world.orientation, Rigid{}.orientation) > rounding;
}

/// A ball's ranges are about the file's axes, so they carry over only if those are the joint's.
bool keeps_limits(const Joint& joint, const Transform& world) {
    return joint.kind != JointKind::ball || (!joint.cone && !is_turned(world) && joint.rest == JointValues{});
}

std::string motion_attributes(const Joint& joint, const Transform& world) {
    std::string text = joint.kind == JointKind::hinge ? "" : fmt::format(R"( type="{}")", name_of(joint.kind));
    const int count = value_count(joint.kind);
    if (const Vec3 axis = world.orientation * joint.axis; count == 1 && glm::distance(axis, Vec3{0, 0, 1}) > rounding) {
        text += fmt::format(R"( axis="{}")", space_separated(axis));
    }
    if (count > 0 && joint.kind != JointKind::free && is_limited(joint) && keeps_limits(joint, world)) {
        std::vector<double> low(count);
        std::vector<double> high(count);
        for (int slot = 0; slot < count; ++slot) {
            low[slot] = std::max(joint.limits[slot].min - joint.rest[slot], -max_number);
            high[slot] = std::min(joint.limits[slot].max - joint.rest[slot], max_number);
        }
        text += fmt::format(R"( min="{}" max="{}")", fmt::join(low, " "), fmt::join(high, " "));
    }
    return text;
}

void note_losses(const Model& model, std::span<const Transform> world, Export& out) {
    std::vector<std::string> freed;
    std::vector<std::string> turned;
    std::vector<std::string> renamed;
    for (int index = 0; index < model.skeleton.size(); ++index) {
        const Joint& joint = model.skeleton[index];
        if (joint.mimic || (is_limited(joint) && !keeps_limits(joint, world[index]))) {
            freed.push_back(joint.name);
        }
        if (is_turned(world[index]) || world[index].scale != Vec3{1}) {
            turned.push_back(joint.name);
        }
        if (std::string name = allowed_in_xml(joint.name); name != joint.name) {
            renamed.push_back(std::move(name));
        }
    }
    out.note_loss("names that the format cannot spell get underscores", renamed);
    out.note_loss("the format cannot state some limits and mimics, which are left out", freed);
    out.note_loss("XML joints have the file's axes at rest, so those turned or scaled there keep only their place",
                  turned);
    out.note_lost_meshes(model);
    out.note_lost_clips(model);
    out.note_lost_conventions(model);
    out.note_lost_avatar(model);
}

} // namespace

Export write_xml(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const std::vector<Transform> world = ik::world_pose(skeleton, rest_pose(skeleton));
    const std::vector<std::vector<int>> children = ik::children_of(skeleton);
    const std::vector<bool> is_tip = ik::find_tips(skeleton);
    const auto end_of = [&](int index) { return world[children[index].empty() ? index : children[index][0]].position; };
    const bool has_one_root = std::none_of(skeleton.joints().begin() + 1, skeleton.joints().end(),
                                           [](const Joint& joint) { return joint.parent == no_joint; });
    Export out{.bytes = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"};
    if (!has_one_root) {
        out.bytes += "<root name=\"\" x=\"0\" y=\"0\">\n";
        out.losses.emplace_back("the format holds one tree, so a fixed root is put above the several that there are");
    }
    for (const ik::WalkStep& step : ik::walk_tree(skeleton)) {
        const Joint& joint = skeleton[step.joint];
        const Vec3& start = world[step.joint].position;
        const bool is_root = has_one_root && step.depth == 0;
        const std::string_view tag = is_root ? "root" : "joint";
        if (is_tip[step.joint] && start != world[joint.parent].position) {
            continue; // It is where its parent ends.
        }
        if (step.leaves) {
            out.bytes += fmt::format("{}</{}>\n", step.indent(), tag);
            continue;
        }
        const bool starts_apart = step.depth == 0 || start != end_of(joint.parent);
        out.bytes += fmt::format("{}<{} name=\"{}\"{}{}{}>\n", step.indent(), tag, escaped(joint.name),
                                 starts_apart ? point_attributes(start, "1") : "",
                                 point_attributes(end_of(step.joint), starts_apart ? "2" : ""),
                                 motion_attributes(joint, world[step.joint]));
    }
    out.bytes += has_one_root ? "" : "</root>\n";
    check_written_text(out.bytes, max_xml_size);
    check_by_parsing([&](const std::string& name) { parse_skeleton_xml(out.bytes, name); });
    note_losses(model, world, out);
    return out;
}

} // namespace marionette::formats
