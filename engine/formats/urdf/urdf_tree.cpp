#include "engine/formats/urdf/urdf_steps.hpp"

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace marionette::formats {
namespace {

using Node = pugi::xml_node;
using Elements = std::map<std::string_view, Node>;

std::string_view name_in(Node element) {
    return element.attribute("name").value();
}

std::string_view link_at(Node joint, const char* end) {
    return joint.child(end).attribute("link").value();
}

Elements elements_by_name(const XmlFile& file, const char* tag) {
    Elements elements;
    for (const Node element : file.root().children(tag)) {
        if (name_in(element).empty()) {
            file.fail(element, fmt::format("this <{}> has no name", tag));
        }
        if (const auto [first, is_new] = elements.emplace(name_in(element), element); !is_new) {
            file.fail(element, fmt::format("there is already a {} named {}, on line {}", tag, quote(name_in(element)),
                                           file.line(first->second)));
        }
        if (elements.size() > max_urdf_links) {
            file.fail(element, fmt::format("there are more {}s than the limit of {}", tag, max_urdf_links));
        }
    }
    return elements;
}

/// Checks that `<TAG KIND="..."/>` in a joint names one of `known`.
void check_reference(const XmlFile& file, Node joint, const char* tag, const char* kind, const Elements& known) {
    const Node element = joint.child(tag);
    const std::string_view name = element.attribute(kind).value();
    if (name.empty()) {
        file.fail(element.empty() ? joint : element,
                  fmt::format(R"(joint {} needs <{} {}="NAME"/>)", quote(name_in(joint)), tag, kind));
    }
    if (known.contains(name)) {
        return;
    }
    std::vector<std::string_view> names;
    for (const auto& entry : known) {
        names.push_back(entry.first);
    }
    const auto nearest = nearest_name(name, names);
    file.fail(element, fmt::format("no {} is named {}{}", kind, quote(name),
                                   nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : ""));
}

/// The parent joint of each link but the base.
Elements joints_by_child(const XmlFile& file, const Elements& links, const Elements& joints) {
    Elements by_child;
    for (const Node joint : file.root().children("joint")) {
        for (const char* end : {"parent", "child"}) {
            check_reference(file, joint, end, "link", links);
        }
        if (is_mimic(joint)) {
            check_reference(file, joint, "mimic", "joint", joints);
        }
        if (const auto [first, is_new] = by_child.emplace(link_at(joint, "child"), joint); !is_new) {
            file.fail(joint, fmt::format("link {} already hangs from joint {}; a link has only one parent",
                                         quote(first->first), quote(name_in(first->second))));
        }
    }
    return by_child;
}

UrdfTree walk_from_base(const XmlFile& file, const Elements& by_child) {
    UrdfTree tree;
    for (const Node link : file.root().children("link")) {
        if (by_child.contains(name_in(link))) {
            continue;
        }
        if (!tree.base_link.empty()) {
            file.fail(link, fmt::format("no joint connects links {} and {}; a robot has only one base link",
                                        quote(tree.base_link), quote(name_in(link))));
        }
        tree.base_link = name_in(link);
    }
    std::map<std::string_view, std::vector<Node>> by_parent;
    std::set<Node> unreached;
    for (const Node joint : file.root().children("joint")) {
        by_parent[link_at(joint, "parent")].push_back(joint);
        unreached.insert(joint);
    }
    std::vector<Node> pending(by_parent[tree.base_link].rbegin(), by_parent[tree.base_link].rend());
    while (!pending.empty()) {
        const Node joint = tree.joints.emplace_back(pending.back());
        pending.pop_back();
        unreached.erase(joint);
        const std::vector<Node>& children = by_parent[link_at(joint, "child")];
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    if (unreached.empty()) {
        return tree;
    }
    // Every unreached link descends from a cycle, so following parents leads to one.
    Node joint = file.root().find_child([&](Node child) { return unreached.contains(child); });
    while (unreached.erase(joint) > 0) {
        joint = by_child.at(link_at(joint, "parent"));
    }
    file.fail(joint, fmt::format("joint {} closes a loop; links must make a tree", quote(name_in(joint))));
}

} // namespace

std::string joint_type(Node joint) {
    return lower_case(joint.attribute("type").value());
}

bool is_mimic(Node joint) {
    return !joint.child("mimic").empty() && joint_type(joint) != "fixed";
}

UrdfTree read_urdf_tree(const XmlFile& file) {
    const Elements links = elements_by_name(file, "link");
    if (links.empty()) {
        file.fail(file.root(), "the robot has no <link>");
    }
    return walk_from_base(file, joints_by_child(file, links, elements_by_name(file, "joint")));
}

} // namespace marionette::formats
