// The reader of each format, which `load_model` chooses among. Each is defined in its format's folder.
// Those that give no Result throw a Failure, whose message names the file.
#pragma once

#include "engine/formats/io/text_file.hpp"

#include <marionette/model.hpp>

namespace marionette::formats {

inline constexpr std::array model_extensions{".skel", ".skin", ".anim", ".xml", ".urdf", ".bvh", ".gltf",      ".glb",
                                             ".vrm",  ".vrma", ".obj",  ".fbx", ".dae",  ".stl", ".marionette"};

// The largest file that each reader takes, in bytes. No writer may go past its reader's.
inline constexpr std::uintmax_t max_bvh_size = std::uintmax_t{2} << 30;
inline constexpr std::uintmax_t max_obj_size = std::uintmax_t{1} << 30;
inline constexpr std::uintmax_t max_mtl_size = max_obj_size;
inline constexpr std::uintmax_t max_skel_size = std::uintmax_t{256} << 20; ///< Also of a `.skin` or `.anim` file.
inline constexpr std::uintmax_t max_xml_size = max_text_file_size;         ///< Of a skeleton XML or URDF file.

/// For messages: ".skel, .skin... or .marionette".
[[nodiscard]] std::string model_extensions_text();

/// An FBX, COLLADA or STL file, in its own unit and axes, without the nodes that assimp adds.
Model read_with_assimp(const std::filesystem::path& path, const LoadOptions& options);

/// A skeleton of ball joints under a free root, then the `NAME_end` tips, and one clip if the file has frames.
/// It streams the file, and needs no library.
Result<Model> read_bvh(const std::filesystem::path& path);

/// The editor's `.marionette` JSON. One from a newer version is refused before any of it is used.
Model read_document(const std::filesystem::path& path, const LoadOptions& options);

/// A glTF, GLB, VRM or VRM animation file. Parts with a skin come first, and each kind is in the order of its nodes.
Model read_gltf(const std::filesystem::path& path, const LoadOptions& options);

/// Every face of a Wavefront OBJ file as one mesh of triangles. Corners with no normal get smooth ones.
/// Materials are left out.
Result<Mesh> read_obj(const std::filesystem::path& path);

/// The same faces, as a part for each object and material, coloured by the MTL file. Missing normals are made with
/// creases.
Model read_obj_model(const std::filesystem::path& path);

/// A `.skel`, `.skin` or `.anim` file, with those beside it that belong to it (docs/skel.md).
Model read_skel_family(const std::filesystem::path& path, const LoadOptions& options);

/// Reads the text of a skeleton XML file (docs/xml.md), which errors call `file_name`. The `NAME_end` tips come last.
Skeleton parse_skeleton_xml(std::string_view text, const std::string& file_name);

inline constexpr std::size_t max_urdf_links = 100'000;

inline constexpr std::string_view xacro_advice =
    "this is xacro, not plain URDF; convert it with `xacro FILE -o robot.urdf` (from ROS, or `pip install xacro`)";

/// Reads the text of a URDF file (docs/urdf.md), which errors call `file_name`. Opens no mesh, and makes no parts.
Result<Model> parse_urdf(std::string_view text, const std::string& file_name);

/// Makes the model's parts from its links. `file` is where the model came from. A link with a visual mesh that cannot
/// be read gets its collision shapes, or else capsules, and the model gets one warning for all of those. It also reads
/// the collision meshes.
void add_link_parts(Model& model, const std::filesystem::path& file);

} // namespace marionette::formats
