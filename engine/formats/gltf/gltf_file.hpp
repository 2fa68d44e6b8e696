#pragma once

#include <marionette/result.hpp>

#include <tiny_gltf.h>

#include <array>
#include <filesystem>
#include <span>

namespace marionette {

inline constexpr int max_json_depth = 256;

/// As glTF spells them, in the order of Property and of Interpolation.
inline constexpr std::array<std::string_view, 3> gltf_paths{"translation", "rotation", "scale"};
inline constexpr std::array<std::string_view, 3> gltf_interpolations{"STEP", "LINEAR", "CUBICSPLINE"};

/// Loads a text or binary glTF file and its buffers, but nothing from outside the file's folder tree. An image that is
/// in no buffer keeps its undecoded bytes.
Result<tinygltf::Model> load_gltf(const std::filesystem::path& path);

// The errors of the functions below give only the cause.

Result<std::span<const unsigned char>> bytes_of_view(const tinygltf::Model& gltf, int view);

/// The finite numbers of an accessor of this `TINYGLTF_TYPE_...`, element by element, with sparse values put in.
Result<std::vector<double>> read_accessor(const tinygltf::Model& gltf, int index, int type);

/// Throws a Failure if there is none.
template <typename Items>
auto& item_at(Items& items, int index, const std::string& kind) {
    if (static_cast<std::size_t>(index) >= items.size()) {
        throw Failure("there is no " + kind + " " + std::to_string(index));
    }
    return items[index];
}

/// Null unless `object` is one, and has it.
[[nodiscard]] const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name);

/// Empty unless it is a list.
[[nodiscard]] std::vector<double> numbers_in(const tinygltf::Value& list);

} // namespace marionette
