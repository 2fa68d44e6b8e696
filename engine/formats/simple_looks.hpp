// What the readers of OBJ, FBX and COLLADA share in painting a part that has its colour and texture.
#pragma once

#include "engine/formats/material_fields.hpp"

namespace marionette::formats {

/// Gives the part a plain material first, if it has none.
inline Material& material_for(Part& part, const std::string& name) {
    if (!part.material) {
        part.material = plain_material(part.texture.has_value());
        part.material->name = name;
    }
    return *part.material;
}

/// A map with a black colour counts as untinted.
inline void add_glow(Part& part, const std::string& name, const glm::vec3& colour, std::optional<std::size_t> map) {
    const bool is_black = colour == glm::vec3(0);
    if (map) {
        material_for(part, name).emissive_map = TextureMap{*map};
    }
    if (map || !is_black) {
        material_for(part, name).emissive = is_black ? glm::vec3(1) : colour;
    }
}

/// Whether the holes that a plain material cuts are all that the alpha of the part's texture says.
[[nodiscard]] inline bool has_only_holes(const Part& part, const Model& model) {
    if (!part.texture) {
        return false;
    }
    const std::vector<std::uint8_t>& pixels = model.textures[*part.texture].pixels;
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        if (pixels[alpha] != 0 && pixels[alpha] != 255) {
            return false;
        }
    }
    return true;
}

/// For a part with vertex colours, which multiply its own: a stand-in grey would darken them, and black hide them.
[[nodiscard]] inline glm::vec3 tint_of_vertex_colours(const std::optional<glm::vec3>& colour) {
    return colour && *colour != glm::vec3(0) ? *colour : glm::vec3(1);
}

/// Beside a texture they are more often masks, or a coarse copy of it, than a tint.
inline constexpr const char* colours_beside_texture = "vertex colours of textured meshes";

} // namespace marionette::formats
