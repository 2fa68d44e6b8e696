#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"

#include <marionette/model.hpp>

#include <fmt/ranges.h>

namespace marionette {
using namespace formats;
namespace {

bool is_among(std::string_view extension, std::initializer_list<std::string_view> list) {
    return std::find(list.begin(), list.end(), extension) != list.end();
}

std::string advice_for(std::string_view extension) {
    if (extension == ".xacro") {
        return std::string(xacro_advice);
    }
    if (extension == ".blend") {
        return "only Blender reads .blend files; convert it there with File > Export > glTF 2.0";
    }
    if (extension == ".drc") {
        return "this is a Draco mesh; convert it with `draco_decoder -i FILE -o mesh.obj`";
    }
    if (is_among(extension,
                 {".ma", ".mb", ".max", ".c4d", ".usd", ".usda", ".usdc", ".usdz", ".abc", ".ply", ".3ds"})) {
        return "cannot read this kind of file; export it as glTF or FBX from the program that made it";
    }
    return "cannot read this kind of file; its name must end in " + model_extensions_text();
}

Model read_urdf(const std::filesystem::path& path, const LoadOptions& options) {
    Model robot = parse_urdf(read_text_file(path).or_throw(), path.string()).or_throw();
    robot.metres_per_unit = 1;
    if (options.shapes) {
        add_link_parts(robot, path);
    }
    return robot;
}

} // namespace

std::string formats::model_extensions_text() {
    const auto all_but_last = std::span(model_extensions).first(model_extensions.size() - 1);
    return fmt::format("{} or {}", fmt::join(all_but_last, ", "), model_extensions.back());
}

Result<Model> load_model(const std::filesystem::path& path, const LoadOptions& options) try {
    const std::string extension = lower_case(path.extension().string());
    if (is_among(extension, {".skel", ".skin", ".anim"})) {
        return read_skel_family(path, options);
    }
    if (is_among(extension, {".gltf", ".glb", ".vrm"})) {
        return read_gltf(path, options);
    }
    if (is_among(extension, {".fbx", ".dae", ".stl"})) {
        return read_with_assimp(path, options);
    }
    if (extension == ".marionette") {
        return read_document(path, options);
    }
    if (extension == ".bvh") {
        return read_bvh(path);
    }
    if (extension == ".obj") {
        return read_obj_model(path);
    }
    if (extension == ".urdf") {
        return read_urdf(path, options);
    }
    if (extension == ".xml") {
        return Model{parse_skeleton_xml(read_text_file(path).or_throw(), path.string())};
    }
    LineReader::open(path).or_throw();
    return Error{fmt::format("{}: {}", path.string(), advice_for(extension))};
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette
