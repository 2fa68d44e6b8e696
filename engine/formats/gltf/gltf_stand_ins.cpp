#include "engine/formats/gltf/gltf_compression.hpp"

#include <nlohmann/json.hpp>

#include <span>

namespace marionette::formats {
namespace {

using nlohmann::json;

std::span<json> list_in(json& object, const char* name) {
    const auto found = object.find(name);
    return found != object.end() && found->is_array() ? std::span(found->get_ref<json::array_t&>()) : std::span<json>();
}

bool has_extension(const json& object, const char* name) {
    return object.contains("extensions") && object["extensions"].contains(name);
}

/// A fallback's own file is wanted only for KHR_meshopt_compression, not all of which our library decodes.
bool needs_stand_in(const json& buffer, std::size_t index) {
    const bool has_no_data = !buffer.contains("uri") && (index > 0 || has_extension(buffer, "KHR_meshopt_compression"));
    return buffer.is_object() &&
           (has_no_data || (has_extension(buffer, "EXT_meshopt_compression") &&
                            buffer["extensions"]["EXT_meshopt_compression"].contains("fallback") &&
                            buffer["extensions"]["EXT_meshopt_compression"]["fallback"] == true));
}

} // namespace

std::optional<std::string> with_stand_ins_for_compressed_data(std::string_view text) {
    const bool has_meshopt = text.find("_meshopt_compression") != text.npos;
    if (!has_meshopt && text.find("KHR_draco_mesh_compression") == text.npos) {
        return std::nullopt;
    }
    json top = json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!top.is_object()) {
        return std::nullopt;
    }
    const std::span<json> buffers = list_in(top, "buffers");
    for (std::size_t index = 0; has_meshopt && index < buffers.size(); ++index) {
        if (needs_stand_in(buffers[index], index)) {
            buffers[index] = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
        }
    }
    for (json& mesh : list_in(top, "meshes")) {
        for (json& primitive : list_in(mesh, "primitives")) {
            if (has_extension(primitive, "KHR_draco_mesh_compression")) {
                primitive.erase("indices");
            }
        }
    }
    return top.dump();
}

} // namespace marionette::formats
