#include "engine/formats/assimp/assimp_library.hpp"

#include "engine/formats/binary_file.hpp"
#include "engine/formats/colour.hpp"
#include "engine/formats/shared_library.hpp"
#include "engine/formats/text_file.hpp"
#include "engine/formats/words.hpp"
#include "engine/formats/xml_file.hpp"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

namespace marionette {
namespace {

class Assimp {
    template <typename Function>
    Function* find(Function*& /*for_its_type*/, const char* name) {
        void* const address = find_in_shared_library(MARIONETTE_ASSIMP_LIBRARY, name);
        complete = complete && address != nullptr;
        return reinterpret_cast<Function*>(address);
    }

public:
    bool complete = true;
    decltype(&aiCreatePropertyStore) create_settings = find(create_settings, "aiCreatePropertyStore");
    decltype(&aiReleasePropertyStore) release_settings = find(release_settings, "aiReleasePropertyStore");
    decltype(&aiSetImportPropertyInteger) set_integer = find(set_integer, "aiSetImportPropertyInteger");
    decltype(&aiImportFileExWithProperties) import_file = find(import_file, "aiImportFileExWithProperties");
    decltype(&aiReleaseImport) release_scene = find(release_scene, "aiReleaseImport");
    decltype(&aiGetErrorString) last_error = find(last_error, "aiGetErrorString");
    decltype(&aiGetMaterialColor) material_colour = find(material_colour, "aiGetMaterialColor");
    decltype(&aiGetMaterialString) material_string = find(material_string, "aiGetMaterialString");
};

const Assimp& library() {
    static const Assimp assimp;
    return assimp;
}

/// assimp's own messages give no line, so a COLLADA file is parsed again for one.
Error explain_refusal(const std::filesystem::path& path, std::string_view extension) {
    if (const Result<std::string> text = extension == ".dae" ? read_text_file(path) : Error{}) {
        if (const Result<XmlFile> file = XmlFile::parse(*text, path.string()); !file) {
            return file.error();
        }
    }
    return {fmt::format("{}: this is not a whole {} file ({})", path.string(),
                        extension == ".stl"   ? "STL"
                        : extension == ".dae" ? "COLLADA"
                                              : "FBX",
                        library().last_error())};
}

} // namespace

Result<AssimpScene> import_with_assimp(const std::filesystem::path& path) {
    if (const Result<std::uintmax_t> size = checked_file_size(path); !size) {
        return size.error();
    }
    const Assimp& assimp = library();
    if (!assimp.complete) {
        return Error{
            fmt::format("{}: reading it needs {}, which is not installed", path.string(), MARIONETTE_ASSIMP_LIBRARY)};
    }
    const std::string extension = lower_case(path.extension().string());
    const std::unique_ptr<aiPropertyStore, decltype(assimp.release_settings)> settings(assimp.create_settings(),
                                                                                       assimp.release_settings);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    assimp.set_integer(settings.get(), AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    AssimpScene scene(assimp.import_file(path.string().c_str(), aiProcess_ValidateDataStructure | aiProcess_Triangulate,
                                         nullptr, settings.get()),
                      assimp.release_scene);
    if (!scene || scene->mRootNode == nullptr) {
        return explain_refusal(path, extension);
    }
    return scene;
}

AssimpPaint paint_of(const aiMaterial& material) {
    aiString name;
    aiString texture;
    aiColor4D colour;
    library().material_string(&material, AI_MATKEY_NAME, &name);
    library().material_string(&material, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
    AssimpPaint paint{.texture = texture.C_Str()};
    if (std::string_view(name.C_Str()) != AI_DEFAULT_MATERIAL_NAME &&
        library().material_colour(&material, AI_MATKEY_COLOR_DIFFUSE, &colour) == aiReturn_SUCCESS) {
        paint.colour = linear_from_srgb({colour.r, colour.g, colour.b});
    }
    return paint;
}

} // namespace marionette
