#include "engine/formats/readers.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/io/xml_file.hpp"
#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace marionette::formats {
namespace {

using Element = pugi::xml_node;

constexpr std::array<std::string_view, 16> attributes{"name", "x",  "y",      "z",     "x1",   "y1",  "z1",  "x2",
                                                      "y2",   "z2", "length", "angle", "axis", "min", "max", "type"};

/// In the file's space.
struct Span {
    Vec3 start{0};
    Vec3 end{0};
    double heading = 0; ///< Anticlockwise from +X, seen from +Z.
};

/// Its functions throw a Failure.
class SkeletonXmlReader {
public:
    explicit SkeletonXmlReader(const XmlFile& file) : file_(file) {}

    Skeleton read() {
        std::vector<std::pair<Element, int>> pending{{file_.root(), no_joint}};
        if (const Element second = file_.root().next_sibling(); second.type() == pugi::node_element) {
            file_.fail(second, "this comes after the end of <root>; a file has only one");
        }
        std::vector<Joint> tips;
        while (!pending.empty()) {
            const auto [element, parent] = pending.back();
            pending.pop_back();
            const int index = add_link(element, parent);
            const std::size_t before = pending.size();
            for (Element child = element.last_child(); !child.empty(); child = child.previous_sibling()) {
                if (child.type() == pugi::node_element) {
                    pending.emplace_back(child, index);
                }
            }
            if (const Span& span = spans_.back(); pending.size() == before && span.end != span.start) {
                tips.push_back({.parent = index, .origin = {.position = span.end - span.start}});
            }
        }
        Skeleton skeleton(std::move(joints_));
        ik::add_tips(skeleton, tips);
        return skeleton;
    }

private:
    static bool has(Element element, const std::string& name) { return !element.attribute(name.c_str()).empty(); }

    [[nodiscard]] double number(Element element, const std::string& name) const {
        if (!has(element, name)) {
            file_.fail(element, fmt::format("<{}> needs {}=\"NUMBER\" here", element.name(), name));
        }
        return file_.numbers(element, name.c_str(), 1)[0];
    }

    static bool has_point(Element element, const std::string& suffix) {
        return has(element, "x" + suffix) || has(element, "y" + suffix) || has(element, "z" + suffix);
    }

    [[nodiscard]] Vec3 point(Element element, const std::string& suffix) const {
        return {number(element, "x" + suffix), number(element, "y" + suffix),
                has(element, "z" + suffix) ? number(element, "z" + suffix) : 0};
    }

    /// Also puts the names of attributes in lower case.
    void check_spelling(Element element, bool is_root) const {
        if (const std::string tag = lower_case(element.name()); tag != (is_root ? "root" : "joint")) {
            file_.fail(element,
                       fmt::format("expected <{}>, but found <{}>{}", is_root ? "root" : "joint", element.name(),
                                   tag == "robot" ? "; a URDF file's name must end in .urdf" : ""));
        }
        for (pugi::xml_attribute attribute : element.attributes()) {
            const std::string name = lower_case(attribute.name());
            if (std::find(attributes.begin(), attributes.end(), name) == attributes.end() && !name.starts_with("xml")) {
                file_.fail(element,
                           fmt::format("unknown attribute {}; there are {}", quote(name), fmt::join(attributes, ", ")));
            }
            attribute.set_name(name.c_str());
        }
    }

    [[nodiscard]] Span span_of(Element element, int parent) const {
        const Span above = parent == no_joint ? Span{} : spans_[parent];
        Span span{has_point(element, "1") ? point(element, "1") : above.end};
        if (parent == no_joint && !has_point(element, "1")) {
            span.start = span.end = has_point(element, "") ? point(element, "") : Vec3{0};
            span.end = has_point(element, "2") ? point(element, "2") : span.end;
        } else if (has(element, "length")) {
            if (has_point(element, "") || has_point(element, "2")) {
                file_.fail(element, "give a link its end's position, or its length and angle, but not both");
            }
            span.heading = above.heading + (has(element, "angle") ? number(element, "angle") : 0);
            span.end = span.start + number(element, "length") * Vec3{std::cos(span.heading), std::sin(span.heading), 0};
            return span;
        } else {
            span.end = point(element, has_point(element, "2") || parent == no_joint ? "2" : "");
        }
        const Vec3 along = span.end - span.start;
        span.heading = along.x == 0 && along.y == 0 ? above.heading : std::atan2(along.y, along.x);
        return span;
    }

    void read_motion(Element element, Joint& joint) const {
        if (has(element, "type")) {
            const std::string_view type = element.attribute("type").value();
            const std::optional<JointKind> kind = joint_kind_named(lower_case(type));
            if (!kind) {
                file_.fail(element, fmt::format("type is hinge, slider, ball, free or fixed, not {}", quote(type)));
            }
            joint.kind = *kind;
        }
        if (has(element, "axis")) {
            const std::vector<double> axis = file_.numbers(element, "axis", 3);
            joint.axis = {axis[0], axis[1], axis[2]};
            if (!std::isnormal(glm::dot(joint.axis, joint.axis))) {
                file_.fail(element, "the axis has no length");
            }
        }
        const std::size_t count = joint.kind == JointKind::ball ? 3 : 1;
        const auto ends = [&](const char* name, double absent) {
            return has(element, name) ? file_.numbers(element, name, count) : std::vector(count, absent);
        };
        const std::vector<double> low = ends("min", -max_number);
        const std::vector<double> high = ends("max", max_number);
        for (std::size_t slot = 0; slot < count; ++slot) {
            if (low[slot] > high[slot]) {
                file_.fail(element, fmt::format("min is {}, which is above max, {}", low[slot], high[slot]));
            }
            joint.limits[slot] = range_between(low[slot], high[slot]);
        }
    }

    int add_link(Element element, int parent) {
        if (joints_.size() == max_joints) {
            file_.fail(element, fmt::format("there are more joints than the limit of {}", max_joints));
        }
        const bool is_root = parent == no_joint;
        check_spelling(element, is_root);
        const Span span = span_of(element, parent);
        const bool is_point = is_root && !has_point(element, "1") && !has_point(element, "2");
        Joint joint{.name = element.attribute("name").as_string(is_root ? "root" : ""),
                    .parent = parent,
                    .kind = is_point ? JointKind::fixed : JointKind::hinge,
                    .origin = {.position = is_root ? span.start : span.start - spans_[parent].start},
                    .axis = {0, 0, 1}};
        read_motion(element, joint);
        joints_.push_back(std::move(joint));
        spans_.push_back(span);
        return static_cast<int>(joints_.size()) - 1;
    }

    const XmlFile& file_;
    std::vector<Joint> joints_;
    std::vector<Span> spans_;
};

} // namespace

Skeleton parse_skeleton_xml(std::string_view text, const std::string& file_name) {
    return SkeletonXmlReader(XmlFile(text, file_name)).read();
}

} // namespace marionette::formats
