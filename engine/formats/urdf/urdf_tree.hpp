#pragma once

#include "engine/formats/io/xml_file.hpp"

namespace marionette::formats {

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
Result<UrdfTree> read_urdf_tree(const XmlFile& file);

} // namespace marionette::formats
