#include "engine/formats/export.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/obj/obj_sidecars.hpp"
#include "engine/platform/output_file.hpp"

#include <fmt/format.h>

#include <list>

namespace marionette {
using namespace formats;
namespace {

Result<Export> export_for(const Model& model, const std::filesystem::path& path) try {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".gltf" || extension == ".glb") {
        return write_gltf(model, extension == ".glb");
    }
    if (extension == ".marionette") {
        return write_document(model);
    }
    if (extension == ".obj") {
        return write_obj_for(model, path);
    }
    if (extension != ".skel" && extension != ".xml" && extension != ".bvh") {
        throw Failure(
            "cannot write this kind of file; its name must end in .skel, .xml, .bvh, .gltf, .glb, .obj or .marionette");
    }
    if (model.skeleton.size() == 0) {
        throw Failure("there are no joints to write; a mesh alone goes in .obj, .gltf or .glb");
    }
    return extension == ".skel" ? write_skel(model) : extension == ".xml" ? write_xml(model) : write_bvh(model);
} catch (const Failure& fault) {
    return Error{fmt::format("{}: {}", path.string(), fault.what())};
} catch (const std::bad_alloc&) {
    return Error{path.string() + ": there is not enough memory to write it"};
}

} // namespace

Result<std::vector<std::string>> save_model(const Model& model, const std::filesystem::path& path) try {
    Export made = export_for(model, path).or_throw();
    std::list<platform::OutputFile> files;
    files.emplace_back(path).write(made.bytes);
    for (const auto& [name, bytes] : made.sidecar_files) {
        files.emplace_front(path.parent_path() / name).write(bytes);
    }
    for (platform::OutputFile& file : files) {
        file.publish();
    }
    for (std::string& loss : made.losses) {
        loss = fmt::format("{}: {}", path.string(), loss);
    }
    return std::move(made.losses);
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette
