#include "engine/formats/io/load_budget.hpp"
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

Result<Model> read_by_extension(const std::filesystem::path& path, const LoadOptions& options) try {
    const std::string extension = lower_case(path.extension().string());
    if (is_among(extension, {".skel", ".skin", ".anim"})) {
        return read_skel_family(path, options);
    }
    if (is_among(extension, {".gltf", ".glb", ".vrm", ".vrma"})) {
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
} catch (const std::bad_alloc&) {
    return Error{path.string() + ": there is not enough memory to read it"};
} catch (const std::exception& thrown) { // By a library. No file may end a program that has unsaved work.
    return Error{fmt::format("{}: it cannot be read ({})", path.string(), thrown.what())};
}

Result<Model> read_within_budget(const std::filesystem::path& path, const LoadOptions& options, LoadBudget& budget) {
    const LoadBudget::Scope scope(budget);
    Result<Model> model = read_by_extension(path, options);
    if (!budget.refusal.empty()) { // Even if the reader went on without that texture or mesh.
        return Error{fmt::format("{}: {}", path.string(), budget.refusal)};
    }
    if (model) {
        model->sources.assign(budget.sources.begin(), budget.sources.end());
    }
    return model;
}

} // namespace

std::string formats::model_extensions_text() {
    const auto all_but_last = std::span(model_extensions).first(model_extensions.size() - 1);
    return fmt::format("{} or {}", fmt::join(all_but_last, ", "), model_extensions.back());
}

Result<Model> load_model(const std::filesystem::path& path, const LoadOptions& options) {
    if (LoadBudget::current() != nullptr) {
        return read_by_extension(path, options); // A robot's meshes share its budget.
    }
    // The first reading decodes only a few images, and measures the others, so that too many are refused before they
    // have taken the memory. Most files need no second one.
    constexpr std::uint64_t decoded_at_first = std::uint64_t{64} << 20;
    LoadBudget first{.images_to_decode = decoded_at_first};
    if (Result<Model> model = read_within_budget(path, options, first); !model || !first.has_skipped_images) {
        return model;
    }
    LoadBudget second;
    return read_within_budget(path, options, second);
}

} // namespace marionette
