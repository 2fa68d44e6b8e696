#include "engine/formats/obj/obj_file.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/obj/statements.hpp"
#include "engine/platform/paths.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace marionette::formats {
namespace {

namespace fs = std::filesystem;
using Materials = std::map<std::string, ObjMaterial, std::less<>>;
using Names = std::set<std::string_view>;

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// `mtllib` may list several files, but Blender writes one name with spaces in it.
std::vector<fs::path> files_named(std::string names, const fs::path& folder) {
    std::ranges::replace(names, '\\', '/');
    const fs::path whole = folder / unquoted(names);
    if (is_file(whole)) {
        return {whole};
    }
    std::vector<fs::path> files;
    std::istringstream words(names);
    for (std::string word; words >> word;) {
        if (is_file(folder / word)) {
            files.push_back(folder / word);
        }
    }
    return files.empty() ? std::vector{whole} : files;
}

/// The sRGB colour of `Kd R G B`, or of `Kd GREY`. Nothing for a spectrum or a CIE colour.
std::optional<glm::vec3> take_colour(Statements& statements) {
    const std::string_view missing =
        statements.lines().line_has_ending() ? "Kd takes one number or three" : "the file ends inside a colour";
    if (statements.rest().starts_with("spectral") || statements.rest().starts_with("xyz")) {
        return std::nullopt;
    }
    glm::vec3 colour(statements.take_number(missing));
    // With no line ending, a lone number is more likely to be the red of a file that was cut short.
    if (!statements.rest().empty() || !statements.lines().line_has_ending()) {
        colour.g = statements.take_number(missing);
        colour.b = statements.take_number(missing);
    }
    return colour;
}

/// Without the options before it, of which `bump_scale` gets `-bm`.
std::string texture_name(std::string_view arguments, float* bump_scale = nullptr) {
    std::string name;
    tinyobj::texture_option_t options{};
    options.bump_multiplier = 1;
    tinyobj::ParseTextureNameAndOption(&name, &options, std::string(arguments).c_str());
    if (bump_scale != nullptr && std::isfinite(options.bump_multiplier)) {
        *bump_scale = options.bump_multiplier;
    }
    return std::string(unquoted(name));
}

/// Nothing for the rarer forms, such as `d -halo 0.5`.
std::optional<float> share_in(std::string_view arguments) {
    const Result<double> number = parse_number(arguments);
    return number ? std::optional(static_cast<float>(std::clamp(*number, 0.0, 1.0))) : std::nullopt;
}

/// What is above 1 is the light's strength. A fault loses only this.
void read_emissive(Statements& statements, ObjMaterial& material) {
    std::optional<glm::vec3> colour;
    try {
        colour = take_colour(statements);
    } catch (const Failure&) {
        colour.reset();
    }
    if (!colour) {
        material.lost.emplace("emissive colours that are not RGB");
        return;
    }
    const float strength = std::max({1.0F, colour->r, colour->g, colour->b});
    material.emissive = linear_from_srgb(*colour / strength) * strength;
}

void note_unread(std::string_view keyword, std::string_view arguments, ObjMaterial& material) {
    static const std::map<std::string_view, const char*> maps{
        {"map_pr", "roughness maps"}, {"map_ns", "roughness maps"},    {"map_pm", "metalness maps"},
        {"map_ks", "specular maps"},  {"disp", "displacement maps"},   {"map_disp", "displacement maps"},
        {"refl", "reflection maps"},  {"map_refl", "reflection maps"}, {"decal", "decals"},
        {"map_tr", "opacity maps"}};
    static const std::map<std::string_view, const char*> shares{
        {"ps", "sheen"}, {"pc", "clearcoat"}, {"aniso", "anisotropy"}};
    if (arguments.empty()) {
        return;
    }
    if (maps.contains(keyword)) {
        material.lost.emplace(maps.at(keyword));
    } else if (keyword.starts_with("map_")) {
        material.lost.emplace("other maps");
    } else if (shares.contains(keyword) && share_in(arguments).value_or(0) > 0) {
        material.lost.emplace(shares.at(keyword));
    }
}

void read_property(Statements& statements, ObjMaterial& material) {
    const std::string_view keyword = statements.keyword();
    const std::string_view rest = statements.rest();
    if (keyword == "kd") {
        const std::optional<glm::vec3> colour = take_colour(statements);
        material.colour = colour ? std::optional(linear_from_srgb(*colour)) : std::nullopt;
    } else if (keyword == "map_kd") {
        material.texture = texture_name(rest);
    } else if (keyword == "norm") {
        material.normal_map = texture_name(rest);
    } else if (keyword == "bump" || keyword == "map_bump") {
        material.bump_map = texture_name(rest, &material.bump_scale);
    } else if (keyword == "ke") {
        read_emissive(statements, material);
    } else if (keyword == "map_ke") {
        material.emissive_map = texture_name(rest);
    } else if (keyword == "map_d") {
        material.opacity_map = texture_name(rest);
    } else if (keyword == "map_ka") {
        material.ambient_map = texture_name(rest);
    } else if (keyword == "pm") {
        material.metallic = share_in(rest).value_or(0);
    } else if (keyword == "pr") {
        material.roughness = share_in(rest).value_or(1);
    } else if (keyword == "d") {
        material.dissolve = share_in(rest);
    } else if (keyword == "tr") {
        material.transparency = share_in(rest).value_or(0);
    } else {
        note_unread(keyword, rest, material);
    }
}

/// Keeps only the `wanted` ones, so that the file's size costs no memory. Of two with one name, the first counts.
void read_library(const fs::path& path, const Names& wanted, Materials& materials) {
    if (!is_file(path)) {
        throw Failure(path.string() + ": no such file");
    }
    Statements statements(path, Statements::Format::mtl);
    ObjMaterial* material = nullptr;
    while (statements.next()) {
        if (statements.keyword() == "newmtl") {
            const std::string name(statements.rest());
            const int order = static_cast<int>(materials.size());
            material = wanted.contains(name) && !materials.contains(name)
                           ? &(materials[name] = {.order = order, .name = name})
                           : nullptr;
        } else if (material != nullptr && !statements.keyword().empty()) {
            read_property(statements, *material);
        }
    }
}

} // namespace

Materials read_materials(const ObjFile& file, const fs::path& path, std::vector<std::string>& warnings) {
    const Names wanted(file.materials.begin(), file.materials.end());
    Materials materials;
    std::set<fs::path> seen;
    std::string first_fault;
    for (const std::string& names : file.libraries) {
        for (const fs::path& library : files_named(names, platform::absolute_path(path).parent_path())) {
            try {
                if (seen.insert(platform::resolved_path(library)).second) {
                    read_library(library, wanted, materials);
                }
            } catch (const Failure& fault) {
                first_fault = first_fault.empty() ? fault.what() : first_fault;
            }
        }
    }
    // These are the names that exporters give to having no material.
    const auto undefined = std::ranges::find_if(wanted, [&](std::string_view name) {
        return !materials.contains(name) && !name.empty() && name != "(null)" && name != "None" && name != "default";
    });
    if (!first_fault.empty()) {
        warnings.push_back(first_fault + (materials.empty() ? " (so the mesh is grey)" : " (so colours may be lost)"));
    } else if (!file.libraries.empty() && undefined != wanted.end()) {
        warnings.push_back(fmt::format("{}: {} has no material {}, so those faces are grey", path.string(),
                                       shortened(file.libraries.front()), quote(*undefined)));
    }
    return materials;
}

} // namespace marionette::formats
