#include "engine/formats/assimp/assimp_library.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/io/xml_file.hpp"
#include "engine/platform/platform.hpp"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <cmath>
#include <sstream>
#include <unordered_map>

namespace marionette::formats {
namespace {

class Assimp {
    template <typename Function>
    Function* find(Function*& /*for_its_type*/, const char* name) {
        void* const address = platform::find_in_shared_library(MARIONETTE_ASSIMP_LIBRARY, name);
        complete = complete && address != nullptr;
        return reinterpret_cast<Function*>(address);
    }

public:
    bool complete = true;
    decltype(&aiCreatePropertyStore) create_settings = find(create_settings, "aiCreatePropertyStore");
    decltype(&aiReleasePropertyStore) release_settings = find(release_settings, "aiReleasePropertyStore");
    decltype(&aiSetImportPropertyInteger) set_integer = find(set_integer, "aiSetImportPropertyInteger");
    decltype(&aiImportFileExWithProperties) import_file = find(import_file, "aiImportFileExWithProperties");
    decltype(&aiImportFileFromMemoryWithProperties) import_bytes =
        find(import_bytes, "aiImportFileFromMemoryWithProperties");
    decltype(&aiReleaseImport) release_scene = find(release_scene, "aiReleaseImport");
    decltype(&aiGetErrorString) last_error = find(last_error, "aiGetErrorString");
    decltype(&aiGetMaterialColor) material_colour = find(material_colour, "aiGetMaterialColor");
    decltype(&aiGetMaterialString) material_string = find(material_string, "aiGetMaterialString");
};

const Assimp& library() {
    static const Assimp assimp;
    return assimp;
}

/// Stops at the first element that is too deep.
struct DepthCheck : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& /*node*/) override { return depth() <= max_collada_depth; }
};

/// assimp copies a node for each instance of it, so a few nested ones make millions. A cycle, too, passes the limit.
bool has_too_many_instances(const pugi::xml_document& document) {
    std::unordered_map<std::string_view, pugi::xml_node> by_id;
    for (const pugi::xpath_node& found : document.select_nodes("//node[@id]")) {
        by_id.emplace(found.node().attribute("id").value(), found.node());
    }
    std::vector<pugi::xml_node> copies;
    for (const pugi::xpath_node& found : document.select_nodes("//visual_scene//instance_node")) {
        copies.push_back(found.node());
    }
    for (std::size_t next = 0; next < copies.size() && copies.size() <= max_joints; ++next) {
        const std::string_view url = copies[next].attribute("url").value();
        const auto target = url.starts_with('#') ? by_id.find(url.substr(1)) : by_id.end();
        for (const pugi::xml_node child : target == by_id.end() ? copies[next] : target->second) {
            if (const std::string_view name = child.name(); name == "node" || name == "instance_node") {
                copies.push_back(child);
            }
        }
    }
    return copies.size() > max_joints;
}

/// Rewrites COLLADA as UTF-8 with numbers trimmed, as assimp needs. Parsing it here also gives errors a line number.
std::string normalised_collada(const std::filesystem::path& path) {
    const std::string bytes = read_while_text(path, "<").or_throw();
    pugi::xml_document document;
    if (!document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata)) {
        const XmlFile throws_with_the_line(bytes, path.string());
        throw Failure(path.string() + ": this is not valid XML");
    }
    if (DepthCheck check; !document.traverse(check)) {
        throw Failure(
            fmt::format("{}: its elements are nested deeper than the limit of {}", path.string(), max_collada_depth));
    }
    if (has_too_many_instances(document)) {
        throw Failure(fmt::format("{}: its instances make more nodes than the limit of {}", path.string(), max_joints));
    }
    std::ostringstream plain;
    document.save(plain, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(plain).str();
}

/// assimp would read all of a file before it looked at the start.
void check_start_of_fbx(const std::filesystem::path& path) {
    const std::string start = read_binary_file(path, 64).or_throw();
    if (!start.starts_with("Kaydara FBX Binary") && start.find('\0') != std::string::npos) {
        throw damaged_file(path, "it is neither binary FBX nor UTF-8 text");
    }
}

const char* kind_of_map(unsigned type) {
    switch (type) {
    case aiTextureType_METALNESS:
        return "metalness maps";
    case aiTextureType_SHININESS:
    case aiTextureType_DIFFUSE_ROUGHNESS:
        return "roughness maps";
    case aiTextureType_OPACITY:
        return "opacity maps";
    case aiTextureType_SPECULAR:
        return "specular maps";
    case aiTextureType_REFLECTION:
        return "reflection maps";
    case aiTextureType_HEIGHT:
    case aiTextureType_DISPLACEMENT:
        return "height maps";
    case aiTextureType_AMBIENT:
    case aiTextureType_LIGHTMAP:
    case aiTextureType_AMBIENT_OCCLUSION:
        return "ambient maps";
    default:
        return "other maps";
    }
}

/// For a `look` that has its texture and normal map.
void read_other_maps(const aiMaterial& material, AssimpMaterial& look) {
    for (const aiMaterialProperty* property : std::span(material.mProperties, material.mNumProperties)) {
        aiString name;
        const unsigned type = property->mSemantic;
        if (std::string_view(property->mKey.C_Str()) == _AI_MATKEY_TEXTURE_BASE) {
            library().material_string(&material, _AI_MATKEY_TEXTURE_BASE, type, property->mIndex, &name);
        }
        const std::string file = name.C_Str();
        const auto is = [&](auto... types) { return ((type == static_cast<unsigned>(types)) || ...); };
        const bool is_colour =
            is(aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR, aiTextureType_AMBIENT, aiTextureType_LIGHTMAP);
        const bool is_bump = is(aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT);
        if (file.empty() || (is_colour && file == look.texture) || (is_bump && file == look.normal_map)) {
            continue;
        }
        if (is(aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR) &&
            (look.emissive_map.empty() || file == look.emissive_map)) {
            look.emissive_map = file;
        } else if (is(aiTextureType_OPACITY) && file == look.texture) {
            look.has_alpha_in_texture = true;
        } else {
            look.lost.emplace(kind_of_map(type));
        }
    }
}

} // namespace

void load_assimp(const std::filesystem::path& path) {
    if (!library().complete) {
        throw Failure(
            fmt::format("{}: reading it needs {}, which is not installed", path.string(), MARIONETTE_ASSIMP_LIBRARY));
    }
}

Failure damaged_file(const std::filesystem::path& path, std::string_view cause) {
    const std::string extension = lower_case(path.extension().string());
    const std::string_view format = extension == ".stl" ? "STL" : extension == ".dae" ? "COLLADA" : "FBX";
    return Failure{fmt::format("{}: this is not a whole {} file ({})", path.string(), format, cause)};
}

AssimpScene import_with_assimp(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    const Assimp& assimp = library();
    const std::string extension = lower_case(path.extension().string());
    const std::unique_ptr<aiPropertyStore, decltype(assimp.release_settings)> settings(assimp.create_settings(),
                                                                                       assimp.release_settings);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    if (extension == ".fbx") {
        check_start_of_fbx(path);
    }
    const std::string bytes = extension == ".dae"   ? normalised_collada(path)
                              : extension == ".stl" ? normalised_stl(path, warnings)
                                                    : std::string();
    // Skip validation for STL: it has no indices to check, and an empty solid would be rejected.
    const unsigned steps = extension == ".stl" ? 0U : aiProcess_ValidateDataStructure;
    AssimpScene scene(bytes.empty() ? assimp.import_file(path.string().c_str(), steps, nullptr, settings.get())
                                    : assimp.import_bytes(bytes.data(), static_cast<unsigned>(bytes.size()), steps,
                                                          &extension[1], settings.get()),
                      assimp.release_scene);
    if (!scene || scene->mRootNode == nullptr) {
        const std::string_view cause = assimp.last_error();
        if (cause.find("bad_alloc") != std::string_view::npos) {
            throw std::bad_alloc();
        }
        throw damaged_file(path, cause);
    }
    return scene;
}

AssimpMaterial material_of(const aiMaterial& material) {
    aiString name;
    aiString texture;
    aiColor4D colour;
    library().material_string(&material, AI_MATKEY_NAME, &name);
    library().material_string(&material, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
    aiString normal_map;
    library().material_string(&material, AI_MATKEY_TEXTURE_NORMALS(0), &normal_map);
    AssimpMaterial look{.texture = texture.C_Str(), .normal_map = normal_map.C_Str(), .name = as_utf8(name.C_Str())};
    if (aiColor4D opacity; library().material_colour(&material, AI_MATKEY_OPACITY, &opacity) == aiReturn_SUCCESS) {
        look.opacity = opacity.r;
    }
    if (std::string_view(name.C_Str()) != AI_DEFAULT_MATERIAL_NAME &&
        library().material_colour(&material, AI_MATKEY_COLOR_DIFFUSE, &colour) == aiReturn_SUCCESS) {
        look.colour = linear_from_srgb({colour.r, colour.g, colour.b});
    }
    read_other_maps(material, look);
    // A map replaces the colour, as the diffuse one does.
    if (look.emissive_map.empty() &&
        library().material_colour(&material, AI_MATKEY_COLOR_EMISSIVE, &colour) == aiReturn_SUCCESS &&
        std::isfinite(colour.r + colour.g + colour.b)) {
        const float strength = std::max({1.0F, colour.r, colour.g, colour.b});
        look.emissive = linear_from_srgb(glm::vec3(colour.r, colour.g, colour.b) / strength) * strength;
    }
    return look;
}

} // namespace marionette::formats
