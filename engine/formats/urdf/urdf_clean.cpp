#include "engine/formats/urdf/urdf_steps.hpp"

#include "engine/formats/io/words.hpp"
#include "ik/skeleton/limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace marionette::formats {
namespace {

using Node = pugi::xml_node;
using Numbers = std::vector<double>;

void set(Node element, const char* attribute, const std::string& value) {
    element.append_attribute(attribute).set_value(value.c_str());
}

void set(Node element, const char* attribute, const Numbers& values) {
    set(element, attribute, fmt::format("{}", fmt::join(values, " ")));
}

/// Throws Failure at the first fault.
class Cleaner {
public:
    explicit Cleaner(const XmlFile& file) : file_(file) {
        // A material that is defined inside one link may be used by name in any other.
        for (const Node material : file.root().children("material")) {
            note_material(material);
        }
        for (const Node link : file.root().children("link")) {
            for (const Node visual : link.children("visual")) {
                note_material(visual.child("material"));
            }
        }
    }

    void copy_link(Node link, Node copy) {
        set(copy, "name", link.attribute("name").value());
        for (const char* role : {"visual", "collision"}) {
            for (const Node shape : link.children(role)) {
                Node shape_copy = copy.append_child(role);
                if (!copy_geometry(shape.child("geometry"), shape_copy.append_child("geometry"))) {
                    copy.remove_child(shape_copy);
                    continue;
                }
                copy_origin(shape, shape_copy);
                copy_colour(shape.child("material"), shape_copy);
            }
        }
    }

    void copy_joint(Node joint, Node copy) const {
        const std::string type = joint_type(joint);
        const bool limited = type == "revolute" || type == "prismatic";
        const bool has_one_value = limited || type == "continuous";
        if (!has_one_value && type != "fixed" && type != "floating" && type != "planar") {
            file_.fail(joint,
                       fmt::format("a joint's type is revolute, continuous, prismatic, fixed, floating or planar, "
                                   "not {}",
                                   quote(joint.attribute("type").value())));
        }
        set(copy, "name", joint.attribute("name").value());
        set(copy, "type", type);
        for (const char* end : {"parent", "child"}) {
            set(copy.append_child(end), "link", joint.child(end).attribute("link").value());
        }
        copy_origin(joint, copy);
        if (has_one_value || type == "planar") {
            copy_axis(joint.child("axis"), copy.append_child("axis"));
        }
        if (limited) {
            copy_limit(joint, copy.append_child("limit"));
        }
        if (is_mimic(joint)) {
            const Node mimic = joint.child("mimic");
            if (!has_one_value) {
                file_.fail(mimic, fmt::format("a {} joint cannot mimic another", type));
            }
            const Node mimic_copy = copy.append_child("mimic");
            set(mimic_copy, "joint", mimic.attribute("joint").value());
            set(mimic_copy, "multiplier", numbers_or(mimic, "multiplier", {1}));
            set(mimic_copy, "offset", numbers_or(mimic, "offset", {0}));
        }
    }

private:
    Numbers numbers_or(Node element, const char* attribute, const Numbers& fallback) const {
        return element.attribute(attribute).empty() ? fallback : file_.numbers(element, attribute, fallback.size());
    }

    void note_material(Node material) {
        if (!material.child("color").empty()) {
            colours_.emplace(material.attribute("name").value(), material.child("color"));
        }
    }

    void copy_origin(Node owner, Node owner_copy) const {
        const Node origin = owner.child("origin");
        const Node copy = owner_copy.append_child("origin");
        set(copy, "xyz", numbers_or(origin, "xyz", {0, 0, 0}));
        set(copy, "rpy", roll_pitch_yaw(origin));
    }

    /// Debian's urdfdom reads only URDF 1.0, which has no quaternions.
    [[nodiscard]] Numbers roll_pitch_yaw(Node origin) const {
        const bool has_quaternion = !origin.attribute("quat_xyzw").empty();
        const bool has_angles = !origin.attribute("rpy").empty();
        if (has_quaternion && has_angles && is_urdf_at_least(file_, 1)) {
            file_.fail(origin, "an <origin> has rpy or quat_xyzw, but not both");
        }
        if (has_angles || !has_quaternion) {
            return numbers_or(origin, "rpy", {0, 0, 0});
        }
        const Numbers xyzw = file_.numbers(origin, "quat_xyzw", 4);
        const Quat turn(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
        if (!std::isnormal(glm::dot(turn, turn))) {
            file_.fail(origin, R"(quat_xyzw cannot be zero; for no turn, it is "0 0 0 1")");
        }
        const Vec3 angles = ik::nearest_euler_angles({}, glm::normalize(turn), Vec3{0});
        return {angles.x, angles.y, angles.z};
    }

    void copy_axis(Node axis, Node copy) const {
        const Numbers xyz = numbers_or(axis, "xyz", {1, 0, 0});
        const double length = std::hypot(xyz[0], xyz[1], xyz[2]);
        if (!(length > 0)) {
            file_.fail(axis, "the axis of a joint that moves cannot be zero");
        }
        set(copy, "xyz", Numbers{xyz[0] / length, xyz[1] / length, xyz[2] / length});
    }

    void copy_limit(Node joint, Node copy) const {
        const Node limit = joint.child("limit");
        const char* const advice = joint_type(joint) == "revolute" ? R"(; for no limits, use type="continuous")" : "";
        if (limit.empty()) {
            file_.fail(joint, fmt::format(R"(a {} joint needs <limit lower="..." upper="..."/>{})", joint_type(joint),
                                          advice));
        }
        const Numbers lower = numbers_or(limit, "lower", {0});
        const Numbers upper = numbers_or(limit, "upper", {0});
        if (lower[0] > upper[0]) {
            file_.fail(limit, fmt::format("the lower limit, {}, is above the upper, {}{}", lower[0], upper[0], advice));
        }
        set(copy, "lower", lower);
        set(copy, "upper", upper);
        set(copy, "effort", "0");
        set(copy, "velocity", "0");
    }

    void copy_size(Node shape, Node copy, const char* attribute, std::size_t count) const {
        const Numbers size = file_.numbers(shape, attribute, count);
        if (*std::min_element(size.begin(), size.end()) < 0) {
            file_.fail(shape, fmt::format("the {} of a {} cannot be negative", attribute, shape.name()));
        }
        set(copy, attribute, size);
    }

    /// False for a shape that URDF does not define, as some simulators add their own.
    [[nodiscard]] bool copy_geometry(Node geometry, Node geometry_copy) const {
        const Node shape = geometry.find_child([](Node child) { return child.type() == pugi::node_element; });
        const std::string kind = shape.name();
        // Before URDF 1.1, simulators had capsules of their own, which may have other attributes.
        const bool is_capsule =
            kind == "capsule" && !shape.attribute("radius").empty() && !shape.attribute("length").empty();
        const Node copy = geometry_copy.append_child(is_capsule ? "cylinder" : shape.name());
        if (is_capsule) {
            set(geometry_copy.parent(), "name", capsule_mark);
        }
        if (kind == "box") {
            copy_size(shape, copy, "size", 3);
        } else if (kind == "sphere") {
            copy_size(shape, copy, "radius", 1);
        } else if (kind == "cylinder" || is_capsule) {
            copy_size(shape, copy, "radius", 1);
            copy_size(shape, copy, "length", 1);
        } else if (kind == "mesh") {
            if (shape.attribute("filename").empty()) {
                file_.fail(shape, "a <mesh> needs a filename");
            }
            set(copy, "filename", shape.attribute("filename").value());
            set(copy, "scale", numbers_or(shape, "scale", {1, 1, 1}));
        } else {
            return false;
        }
        return true;
    }

    /// Gives the material a unique name: exporters reuse names for different colours, and urdfdom keeps the first.
    void copy_colour(Node material, Node shape_copy) {
        Node colour = material.child("color");
        const std::string_view name = material.attribute("name").value();
        if (colour.empty() && !name.empty() && colours_.contains(name)) {
            colour = colours_.at(name);
        }
        if (colour.attribute("rgba").empty()) {
            return;
        }
        Numbers rgba = file_.numbers(colour, "rgba", 4);
        for (double& channel : rgba) {
            channel = std::clamp(channel, 0.0, 1.0);
        }
        Node copy = shape_copy.append_child("material");
        set(copy, "name", std::to_string(++colours_copied_));
        set(copy.append_child("color"), "rgba", rgba);
    }

    const XmlFile& file_;
    std::map<std::string_view, Node> colours_;
    int colours_copied_ = 0;
};

} // namespace

std::string clean_urdf(const XmlFile& file) {
    pugi::xml_document document;
    Node robot = document.append_child("robot");
    set(robot, "name", "robot");
    Cleaner cleaner(file);
    for (const Node element : file.root().children()) {
        if (const std::string_view tag = element.name(); tag == "link") {
            cleaner.copy_link(element, robot.append_child("link"));
        } else if (tag == "joint") {
            cleaner.copy_joint(element, robot.append_child("joint"));
        }
    }
    std::ostringstream text;
    document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    return text.str();
}

} // namespace marionette::formats
