// The steps of reading a URDF file. A fault in it throws a Failure.
#pragma once

#include "engine/formats/io/xml_file.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace marionette::formats {

/// The robot with only the elements that we use, each checked and spelled as urdfdom expects. urdfdom's own errors
/// have no line, and it refuses a robot over things that do not matter here, such as a limit with no `effort`.
std::string clean_urdf(const XmlFile& file);

/// Debian's urdfdom has no capsule, so `clean_urdf` makes it a cylinder, in a visual or collision of this name.
inline constexpr const char* capsule_mark = "capsule";

/// Whether `<robot version="...">` is `1.minor` or later. With no version, it is 1.0.
[[nodiscard]] bool is_urdf_at_least(const XmlFile& file, int minor);

/// A warning for each kind of thing in the file that bears on kinematics and that `clean_urdf` leaves out.
[[nodiscard]] std::vector<std::string> urdf_omissions(const XmlFile& file);

/// The tree of a URDF file's links and joints.
struct UrdfTree {
    std::string base_link;
    std::vector<pugi::xml_node> joints; ///< Depth first, with siblings in the file's order.
};

/// In lower case.
[[nodiscard]] std::string joint_type(pugi::xml_node joint);

/// A fixed joint often keeps the `<mimic>` of a joint that once moved; that does not count.
[[nodiscard]] bool is_mimic(pugi::xml_node joint);

/// Checks that names are unique, that every name used exists, and that the links make one tree.
UrdfTree read_urdf_tree(const XmlFile& file);

/// The existing file that a robot's file means by a `package://` or `file://` address, or by a plain path.
[[nodiscard]] std::optional<std::filesystem::path> find_mesh_file(std::string_view address,
                                                                  const std::filesystem::path& robot_file);

} // namespace marionette::formats
