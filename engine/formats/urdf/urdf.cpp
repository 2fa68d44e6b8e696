#include "engine/formats/readers.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/urdf/urdf_steps.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/solvers/reach.hpp"

#include <console_bridge/console.h>
#include <fmt/format.h>
#include <urdf_parser/urdf_parser.h>

#include <sstream>

namespace marionette::formats {
namespace {

using Node = pugi::xml_node;

/// An unused xacro property is harmless; a used one is detected by its `${`.
bool needs_xacro(Node element) {
    const std::string_view tag = element.name();
    if (tag.starts_with("xacro:")) {
        return tag != "xacro:property" && tag != "xacro:arg";
    }
    return !element
                .find_attribute([](pugi::xml_attribute attribute) {
                    const std::string_view value = attribute.value();
                    return value.find("${") != value.npos || value.find("$(arg") != value.npos;
                })
                .empty();
}

void check_is_urdf(const XmlFile& file) {
    const std::string_view tag = file.root().name();
    if (tag != "robot") {
        file.fail(file.root(), fmt::format("a URDF file starts with <robot>, not <{}>", tag));
    }
    for (const Node element : file.root().children()) {
        if (std::string_view(element.name()) == "gazebo") {
            continue;
        }
        if (const Node macro = needs_xacro(element) ? element : element.find_node(needs_xacro); !macro.empty()) {
            file.fail(macro, xacro_advice);
        }
    }
}

urdf::ModelInterfaceSharedPtr parse_quietly(const std::string& text) {
    console_bridge::noOutputHandler();
    urdf::ModelInterfaceSharedPtr robot = urdf::parseURDF(text);
    console_bridge::restorePreviousOutputHandler();
    if (robot) {
        for (const auto& entry : robot->links_) {
            entry.second->child_links.clear(); // Otherwise, freeing a long chain recurses once per link.
        }
    }
    return robot;
}

Vec3 vector_of(const urdf::Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

Transform transform_of(const urdf::Pose& pose) {
    return {vector_of(pose.position), Quat(pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z)};
}

/// `source` is a visual or a collision.
template <typename Source>
Shape shape_of(const Source& source) {
    const urdf::Geometry& geometry = *source.geometry;
    Shape shape{.placement = transform_of(source.origin)};
    Vec3& size = shape.placement.scale;
    if (geometry.type == urdf::Geometry::BOX) {
        shape.kind = ShapeKind::box;
        size = vector_of(static_cast<const urdf::Box&>(geometry).dim);
    } else if (geometry.type == urdf::Geometry::CYLINDER) {
        const auto& cylinder = static_cast<const urdf::Cylinder&>(geometry);
        const double width = 2 * cylinder.radius;
        shape.kind = source.name == capsule_mark ? ShapeKind::capsule : ShapeKind::cylinder;
        size = {width, width, cylinder.length + (shape.kind == ShapeKind::capsule ? width : 0)};
    } else if (geometry.type == urdf::Geometry::SPHERE) {
        shape.kind = ShapeKind::sphere;
        size = Vec3(2 * static_cast<const urdf::Sphere&>(geometry).radius);
    } else {
        const auto& mesh = static_cast<const urdf::Mesh&>(geometry);
        shape.file = mesh.filename;
        size = vector_of(mesh.scale);
    }
    return shape;
}

Link link_of(const urdf::Link& source, int joint) {
    Link link{.name = source.name, .joint = joint};
    for (const urdf::VisualSharedPtr& visual : source.visual_array) {
        Shape& shape = link.visuals.emplace_back(shape_of(*visual));
        if (const urdf::MaterialSharedPtr& material = visual->material) {
            shape.colour = linear_from_srgb({material->color.r, material->color.g, material->color.b});
        }
    }
    for (const urdf::CollisionSharedPtr& collision : source.collision_array) {
        link.collisions.push_back(shape_of(*collision));
    }
    return link;
}

/// Exporters write 0 for a speed that they do not know. Only steering needs one, so a bad one refuses no file.
std::optional<double> speed_limit_in(Node joint) {
    std::string word;
    std::istringstream(joint.child("limit").attribute("velocity").value()) >> word;
    const Result<double> speed = parse_number(word);
    return speed && *speed != 0 ? std::optional(std::abs(*speed)) : std::nullopt;
}

class RobotBuilder {
public:
    RobotBuilder(const XmlFile& file, const urdf::ModelInterface& robot) : file_(file), robot_(robot) {}

    Model build(const UrdfTree& tree) {
        add({.name = unused_name(tree.base_link)}, {});
        attach(tree.base_link);
        for (const Node element : tree.joints) {
            add_joint(element);
        }
        resolve_mimics();
        return Model{.skeleton = Skeleton(std::move(joints_)), .up = {0, 0, 1}, .links = std::move(links_)};
    }

private:
    /// A name for a joint that we add, which must not clash with the file's own.
    [[nodiscard]] std::string unused_name(std::string name) const {
        while (robot_.getJoint(name)) {
            name += '_';
        }
        return name;
    }

    [[nodiscard]] int last() const { return static_cast<int>(joints_.size()) - 1; }

    void add(Joint joint, Node element) {
        joints_.push_back(std::move(joint));
        elements_.push_back(element);
        joint_by_name_[joints_.back().name] = last();
    }

    void attach(const std::string& link) {
        joint_by_link_[link] = last();
        links_.push_back(link_of(*robot_.links_.at(link), last()));
    }

    void add_joint(Node element) {
        const urdf::Joint& source = *robot_.joints_.at(element.attribute("name").value());
        Joint joint{.name = source.name,
                    .parent = joint_by_link_.at(source.parent_link_name),
                    .origin = transform_of(source.parent_to_joint_origin_transform)};
        if (source.type == urdf::Joint::FLOATING) {
            joint.kind = JointKind::free;
        } else if (source.type != urdf::Joint::FIXED) {
            joint.kind = source.type == urdf::Joint::PRISMATIC ? JointKind::slider : JointKind::hinge;
            joint.axis = vector_of(source.axis);
        }
        if (source.limits) {
            joint.limits[0] = {source.limits->lower, source.limits->upper};
        }
        if (value_count(joint.kind) == 1) {
            joint.max_speed = speed_limit_in(element);
        }
        if (source.type == urdf::Joint::PLANAR) {
            add_sliders_under(joint, element);
        }
        add(std::move(joint), element);
        attach(source.child_link_name);
    }

    /// A planar joint is two sliders across its axis, and then a hinge about it.
    void add_sliders_under(Joint& hinge, Node element) {
        const Vec3 guide = std::abs(hinge.axis.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
        const Vec3 first = glm::normalize(ik::across(guide, hinge.axis));
        for (const auto& [suffix, axis] : {std::pair{"_u", first}, std::pair{"_v", glm::cross(hinge.axis, first)}}) {
            add({unused_name(hinge.name + suffix), hinge.parent, JointKind::slider, hinge.origin, axis}, element);
            hinge.parent = last();
            hinge.origin = {};
        }
    }

    [[nodiscard]] const urdf::JointMimic* mimic_in_file(int index) const {
        const urdf::JointConstSharedPtr joint = robot_.getJoint(joints_[index].name);
        return joint ? joint->mimic.get() : nullptr;
    }

    [[noreturn]] void refuse_mimic(int index, std::string_view cause) const {
        file_.fail(elements_[index].child("mimic"), fmt::format("joint {} {}", quote(joints_[index].name), cause));
    }

    /// Resolves chains of mimic joints, so that each refers to an independent joint.
    void resolve_mimics() {
        std::vector<bool> seen(joints_.size());
        for (int start = 0; start <= last(); ++start) {
            std::vector<int> chain;
            int leader = start;
            for (; !joints_[leader].mimic && mimic_in_file(leader) != nullptr;
                 leader = joint_by_name_.at(mimic_in_file(leader)->joint_name)) {
                if (seen[leader]) {
                    refuse_mimic(leader, "mimics itself, directly or through others");
                }
                seen[leader] = true;
                chain.push_back(leader);
            }
            Mimic mimic = joints_[leader].mimic.value_or(Mimic{leader});
            for (; !chain.empty(); chain.pop_back()) {
                const urdf::JointMimic& step = *mimic_in_file(chain.back());
                mimic = {mimic.source, step.multiplier * mimic.multiplier,
                         step.multiplier * mimic.offset + step.offset};
                resolve_mimic(chain.back(), mimic);
            }
        }
        for (Joint& joint : joints_) {
            if (joint.mimic && joints_[joint.mimic->source].kind == JointKind::fixed) {
                joint.mimic.reset(); // Its limits hold it at the offset.
            }
        }
    }

    /// As in ROS, a mimic joint's own limits are ignored: its range follows from its source's.
    void resolve_mimic(int index, const Mimic& mimic) {
        const Joint& source = joints_[mimic.source];
        if (source.kind == JointKind::free || joint_type(elements_[mimic.source]) == "planar") {
            refuse_mimic(index, fmt::format("cannot mimic {}, which has several values", quote(source.name)));
        }
        if (std::max(std::abs(mimic.multiplier), std::abs(mimic.offset)) > max_number) {
            refuse_mimic(index, fmt::format("has a multiplier or offset past the limit of {}", max_number));
        }
        const Range range = source.kind == JointKind::fixed || mimic.multiplier == 0 ? Range{0, 0} : source.limits[0];
        const double from = mimic.follow(range.min);
        const double to = mimic.follow(range.max);
        Joint& joint = joints_[index];
        joint.mimic = mimic;
        joint.limits[0] = {std::min(from, to), std::max(from, to)};
        joint.rest[0] = mimic.follow(range.clamp(0));
    }

    const XmlFile& file_;
    const urdf::ModelInterface& robot_;
    std::vector<Joint> joints_;
    std::vector<Node> elements_; ///< Where each joint came from.
    std::vector<Link> links_;
    std::map<std::string, int> joint_by_name_;
    std::map<std::string, int> joint_by_link_;
};

} // namespace

Result<Model> parse_urdf(std::string_view text, const std::string& file_name) try {
    const XmlFile file(text, file_name);
    check_is_urdf(file);
    const UrdfTree tree = read_urdf_tree(file);
    const urdf::ModelInterfaceSharedPtr robot = parse_quietly(clean_urdf(file));
    if (!robot) {
        return Error{fmt::format("{}: urdfdom cannot read this robot; `check_urdf` may say why", file_name)};
    }
    Model model = RobotBuilder(file, *robot).build(tree);
    model.warnings = urdf_omissions(file);
    const auto has_own_limits = [](Node joint) { return joint_type(joint) != "fixed" && !is_mimic(joint); };
    if (ik::is_wholly_locked(model.skeleton) && std::ranges::any_of(tree.joints, has_own_limits)) {
        model.warnings.push_back(fmt::format(
            "{}: every joint is locked, as its lower and upper limits are equal; give each a range", file_name));
    }
    return model;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
