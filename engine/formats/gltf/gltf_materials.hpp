#pragma once

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/image/texture_file.hpp"

#include <glm/mat2x2.hpp>

#include <set>

namespace marionette::formats {

// As glTF spells them, in the order of their enumerations.
inline constexpr std::array<std::string_view, 3> gltf_alpha_modes{"OPAQUE", "MASK", "BLEND"};
inline constexpr std::array<std::string_view, 3> gltf_outline_modes{"none", "worldCoordinates", "screenCoordinates"};
inline constexpr std::array gltf_wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                       TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};

/// The coordinates that a texture follows: an attribute `TEXCOORD_n`, after KHR_texture_transform.
struct UvSource {
    int set = 0;
    glm::dmat2 linear{1};
    glm::dvec2 offset{0};

    bool operator==(const UvSource&) const = default;
};

/// Gives a file's materials to its parts, and their textures to its model.
class GltfMaterials {
public:
    GltfMaterials(const tinygltf::Model& gltf, const std::filesystem::path& file, Model& model)
        : gltf_(gltf), cache_(model, file) {}

    /// Sets the part's colour, texture and material. Gives the sources of `Mesh::uvs` and `Mesh::second_uvs`, as far
    /// as the material uses them. Throws a Failure with the cause.
    std::vector<UvSource> paint(const tinygltf::Primitive& primitive, Part& part);

    /// What was left out of the materials so far, without the file's name.
    [[nodiscard]] const std::set<std::string>& warnings() const { return warnings_; }

private:
    struct TextureUse;

    [[nodiscard]] std::optional<std::size_t> texture_at(int index);
    [[nodiscard]] std::optional<TextureMap> map_of(const TextureUse& use, bool follows_uvs = true);
    void read_base(const tinygltf::Material& source, Part& part, Material& material);
    [[nodiscard]] Material material_of(const tinygltf::Material& source, Part& part);
    [[nodiscard]] MToon toon_of(const tinygltf::Value& fields);

    const tinygltf::Model& gltf_;
    TextureCache cache_;
    std::set<std::string> warnings_;
    // Of the part that is being painted.
    const tinygltf::Primitive* primitive_ = nullptr;
    std::vector<UvSource> sources_;
};

} // namespace marionette::formats
