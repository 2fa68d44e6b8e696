#include "engine/formats/urdf/urdf_steps.hpp"

#include "engine/formats/io/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace marionette::formats {
namespace {

using Node = pugi::xml_node;
using Names = std::initializer_list<std::string_view>;

constexpr int newest_minor_version = 2;

bool is_among(std::string_view name, Names names) {
    return std::ranges::find(names, name) != names.end();
}

bool has(Node element, const char* attribute) {
    return !element.attribute(attribute).empty();
}

class OmissionFinder {
public:
    explicit OmissionFinder(const XmlFile& file) : file_(file), is_1_2_(is_urdf_at_least(file, 2)) {}

    std::vector<std::string> find() {
        const Node robot = file_.root();
        if (is_urdf_at_least(file_, newest_minor_version + 1)) {
            note("version", robot,
                 fmt::format("this is URDF {}; what is newer than 1.{} is left out",
                             shortened(robot.attribute("version").value()), newest_minor_version));
        }
        for (const Node element : robot.children()) {
            const std::string_view tag = element.name();
            if (tag == "joint") {
                check_joint(element);
            } else if (tag == "link") {
                check_link(element);
            } else if (is_among(tag, {"loop_joint", "loop", "constraint", "coupling"})) {
                note("loop", element, fmt::format("<{}> is left out, so the joints that it ties move freely", tag));
            }
        }
        std::vector<std::string> warnings;
        warnings.reserve(omissions_.size());
        for (const Omission& omission : omissions_) {
            warnings.push_back(omission.first +
                               (omission.count > 1 ? fmt::format(" (and {} more like it)", omission.count - 1) : ""));
        }
        return warnings;
    }

private:
    struct Omission {
        std::string_view kind;
        std::string first; ///< With its place.
        int count = 1;
    };

    void note(std::string_view kind, Node element, std::string_view what) {
        if (const auto known = std::ranges::find(omissions_, kind, &Omission::kind); known != omissions_.end()) {
            ++known->count;
        } else {
            omissions_.push_back({kind, file_.message(element, what)});
        }
    }

    /// A misspelt attribute, or one from another format, would otherwise pass for one that has its default.
    void check_attributes(Node element, Names known) {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (!is_among(name, known) && name.find(':') == name.npos) {
                note("attribute", element,
                     fmt::format("URDF has no attribute {} in <{}>, so it is left out", quote(name), element.name()));
            }
        }
    }

    void check_origin(Node origin) {
        check_attributes(origin, {"xyz", "rpy", "quat_xyzw"});
        if (has(origin, "rpy") && has(origin, "quat_xyzw")) {
            note("quaternion", origin, "quat_xyzw is left out, as this <origin> also has rpy");
        }
    }

    void check_link(Node link) {
        for (const char* role : {"visual", "collision"}) {
            for (const Node shape : link.children(role)) {
                check_origin(shape.child("origin"));
            }
        }
    }

    void check_joint(Node joint) {
        const std::string type = joint_type(joint);
        check_origin(joint.child("origin"));
        check_repeats(joint, "origin");
        if (type == "fixed") {
            return;
        }
        for (const char* tag : {"axis", "limit", "mimic"}) {
            check_repeats(joint, tag);
        }
        check_attributes(joint.child("axis"), {"xyz"});
        check_attributes(joint.child("mimic"), {"joint", "multiplier", "offset"});
        // Before 1.2, a missing limit is zero, and exporters give meaningless ones to joints that have none.
        const Node limit = joint.child("limit");
        const bool is_limited = type == "revolute" || type == "prismatic";
        if (is_1_2_ && is_limited && !is_mimic(joint) && !(has(limit, "lower") && has(limit, "upper"))) {
            note("no limit", limit, "URDF 1.2 needs both lower and upper here; one that is missing is taken as 0");
        }
        if (is_1_2_ && !is_limited && (has(limit, "lower") || has(limit, "upper"))) {
            note("limit", limit, fmt::format("the limits of a {} joint are left out", type));
        }
    }

    void check_repeats(Node joint, const char* tag) {
        if (const Node second = joint.child(tag).next_sibling(tag); !second.empty()) {
            note("repeat", second, fmt::format("a joint has one <{}>, so this second one is left out", tag));
        }
    }

    const XmlFile& file_;
    bool is_1_2_;
    std::vector<Omission> omissions_;
};

} // namespace

bool is_urdf_at_least(const XmlFile& file, int minor) {
    const std::string_view version = file.root().attribute("version").value();
    const std::size_t point = std::min(version.find('.'), version.size());
    const auto part = [](std::string_view digits) {
        int number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    };
    return std::pair(part(version), part(version.substr(std::min(point + 1, version.size())))) >= std::pair(1, minor);
}

std::vector<std::string> urdf_omissions(const XmlFile& file) {
    return OmissionFinder(file).find();
}

} // namespace marionette::formats
