#pragma once

#include "engine/formats/node_tree.hpp"

#include <marionette/result.hpp>

#include <tiny_gltf.h>

#include <array>
#include <filesystem>
#include <map>
#include <span>

namespace marionette::formats {

inline constexpr int max_json_depth = 256;
inline constexpr std::size_t max_accessor_elements = 50'000'000;

/// As glTF spells them, in the order of Property and of Interpolation.
inline constexpr std::array<std::string_view, 3> gltf_paths{"translation", "rotation", "scale"};
inline constexpr std::array<std::string_view, 3> gltf_interpolations{"STEP", "LINEAR", "CUBICSPLINE"};

/// A Failure in one element of a top-level list, such as `nodes[3]`. It gives only the cause.
struct GltfFault : Failure {
    GltfFault(const char* of_list, std::size_t at, const std::string& cause)
        : Failure(cause), list(of_list), index(at) {}

    const char* list;
    std::size_t index;
};

/// Calls `read`, and attributes to this element any Failure that has no element yet.
template <typename Read>
auto within(const char* list, std::size_t index, const Read& read) {
    try {
        return read();
    } catch (const GltfFault&) {
        throw;
    } catch (const Failure& fault) {
        throw GltfFault(list, index, fault.what());
    }
}

/// The result of a quick scan of JSON text, which need not be valid.
struct JsonOutline {
    int depth = 0; ///< Of its deepest nesting.
    std::size_t objects = 0;
    bool is_version_1 = false;
    /// For each list in the top object, the line on which each of its objects starts.
    std::map<std::string, std::vector<int>, std::less<>> lines;
};

struct GltfFile {
    std::string name;
    bool is_text = true;
    JsonOutline outline;
    tinygltf::Model content;

    /// `FILE:LINE: nodes[3]: cause`, with no line for a binary file.
    [[nodiscard]] Failure failure(const GltfFault& fault) const;
};

/// Loads a text or binary glTF file and its buffers, but nothing from outside the file's folder tree. An image that is
/// in no buffer keeps its undecoded bytes, and so does compressed geometry. Throws a Failure that names the file.
GltfFile load_gltf(const std::filesystem::path& path);

// The functions below throw a Failure with only the cause.

std::span<const unsigned char> bytes_of_view(const tinygltf::Model& gltf, int view);

/// The finite numbers of an accessor of this `TINYGLTF_TYPE_...`, element by element, with sparse values applied.
std::vector<double> read_accessor(const tinygltf::Model& gltf, int index, int type);

struct SparseNumbers {
    std::vector<std::uint32_t> elements;
    std::vector<double> numbers; ///< Of each of `elements`.
};

/// The same, without the zeros that a sparse accessor with no buffer view only implies.
SparseNumbers read_stored_elements(const tinygltf::Model& gltf, int index, int type);

void check_required_extensions(const tinygltf::Model& gltf);

/// For extensions that would change how the model looks or moves. They do not name the file.
[[nodiscard]] std::vector<std::string> extension_warnings(const tinygltf::Model& gltf);

/// Throws a Failure if there is none.
template <typename Items>
auto& item_at(Items& items, int index, std::string_view kind) {
    if (static_cast<std::size_t>(index) >= items.size()) {
        throw Failure("there is no " + std::string(kind) + " " + std::to_string(index));
    }
    return items[index];
}

/// Null unless `object` is an object with that member.
[[nodiscard]] const tinygltf::Value& member(const tinygltf::Value& object, std::string_view name);

/// Null if it is not there.
[[nodiscard]] const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);

[[nodiscard]] double number_in(const tinygltf::Value& object, std::string_view name, double absent);

/// -1 unless the member is a whole number.
[[nodiscard]] int index_in(const tinygltf::Value& object, std::string_view name);

[[nodiscard]] tinygltf::Value list_of(const std::vector<double>& numbers);

/// Empty unless it is a list.
[[nodiscard]] std::vector<double> numbers_in(const tinygltf::Value& list);

/// Joint data that glTF cannot express, as a node's `extras`: kind, axis, limits, rest values, box and mimic. A mimic's
/// source is the index of a node.
[[nodiscard]] tinygltf::Value extras_of(const Joint& joint);

/// The reverse, for a joint whose origin is its node's transform. Throws a Failure with the cause.
void apply_extras(const tinygltf::Value& extras, Joint& joint);

/// Whether we added the node only as the end of a spring. Such a node is no joint.
[[nodiscard]] bool is_spring_tail(const tinygltf::Node& node);
[[nodiscard]] tinygltf::Value extras_of_spring_tail();

/// Charges the load's budget for the skins, the clips, and the meshes of `nodes`. An accessor counts each time that it
/// is used, as each use is decoded anew.
void charge_for_accessors(const tinygltf::Model& gltf, std::span<const int> nodes);

} // namespace marionette::formats
