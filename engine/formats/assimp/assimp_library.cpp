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

#include <sstream>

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

/// Rewrites COLLADA as UTF-8 with numbers trimmed, as assimp needs. Parsing it here also gives errors a line number.
std::string normalised_collada(const std::filesystem::path& path) {
    const std::string bytes = read_binary_file(path).or_throw();
    pugi::xml_document document;
    if (!document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata)) {
        const XmlFile throws_with_the_line(bytes, path.string());
        throw Failure(path.string() + ": this is not valid XML");
    }
    if (DepthCheck check; !document.traverse(check)) {
        throw Failure(
            fmt::format("{}: its elements are nested deeper than the limit of {}", path.string(), max_collada_depth));
    }
    std::ostringstream plain;
    document.save(plain, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(plain).str();
}

/// Rewrites ASCII STL as lower-case UTF-8, as assimp needs. Empty for binary STL, which contains zero bytes.
std::string normalised_stl(const std::filesystem::path& path) try {
    std::string plain;
    LineReader lines = LineReader::open(path).or_throw();
    while (const std::optional<std::string> line = lines.next().or_throw()) {
        plain.append(lower_case(*line)).push_back('\n');
    }
    return plain;
} catch (const Failure&) {
    return {};
}

} // namespace

AssimpScene import_with_assimp(const std::filesystem::path& path) {
    checked_file_size(path);
    const Assimp& assimp = library();
    if (!assimp.complete) {
        throw Failure(
            fmt::format("{}: reading it needs {}, which is not installed", path.string(), MARIONETTE_ASSIMP_LIBRARY));
    }
    const std::string extension = lower_case(path.extension().string());
    const std::unique_ptr<aiPropertyStore, decltype(assimp.release_settings)> settings(assimp.create_settings(),
                                                                                       assimp.release_settings);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    const std::string text = extension == ".dae"   ? normalised_collada(path)
                             : extension == ".stl" ? normalised_stl(path)
                                                   : std::string();
    // Skip validation for STL: it has no indices to check, and an empty solid would be rejected.
    const unsigned steps = extension == ".stl" ? 0U : aiProcess_ValidateDataStructure | aiProcess_Triangulate;
    const std::string name = path.string();
    AssimpScene scene(nullptr, assimp.release_scene);
    platform::run_on_deep_stack([&] {
        scene.reset(text.empty() ? assimp.import_file(name.c_str(), steps, nullptr, settings.get())
                                 : assimp.import_bytes(text.data(), static_cast<unsigned>(text.size()), steps,
                                                       &extension[1], settings.get()));
    });
    if (!scene || scene->mRootNode == nullptr) {
        const std::string_view format = extension == ".stl" ? "STL" : extension == ".dae" ? "COLLADA" : "FBX";
        throw Failure(fmt::format("{}: this is not a whole {} file ({})", path.string(), format, assimp.last_error()));
    }
    return scene;
}

AssimpMaterial material_of(const aiMaterial& material) {
    aiString name;
    aiString texture;
    aiColor4D colour;
    library().material_string(&material, AI_MATKEY_NAME, &name);
    library().material_string(&material, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
    AssimpMaterial look{.texture = texture.C_Str()};
    if (std::string_view(name.C_Str()) != AI_DEFAULT_MATERIAL_NAME &&
        library().material_colour(&material, AI_MATKEY_COLOR_DIFFUSE, &colour) == aiReturn_SUCCESS) {
        look.colour = linear_from_srgb({colour.r, colour.g, colour.b});
    }
    return look;
}

} // namespace marionette::formats
