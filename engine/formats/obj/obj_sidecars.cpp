#include "engine/formats/obj/obj_sidecars.hpp"

#include "engine/formats/io/binary_file.hpp"
#include "engine/platform/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::formats {
namespace {

namespace fs = std::filesystem;

/// A comment for the MTL file, by which a later export knows that a file is still as we wrote it.
std::string checksum_line(std::string_view bytes) {
    return fmt::format("# Marionette's checksum: {:016x}\n", std::hash<std::string_view>()(bytes));
}

/// The MTL file, which comes first, gets a line for each texture, and a last one for all that is above it.
void add_checksums(Export& made) {
    if (made.sidecar_files.empty() || !made.sidecar_files.front().first.ends_with(".mtl")) {
        return;
    }
    std::string& materials = made.sidecar_files.front().second;
    for (const auto& [name, bytes] : std::span(made.sidecar_files).subspan(1)) {
        materials += checksum_line(bytes);
    }
    materials += checksum_line(materials);
}

/// The text of the MTL file `name`, if we wrote it for the OBJ file that is now at `path`. Otherwise empty.
std::string own_materials(const fs::path& path, const std::string& name) {
    const std::string first_line = fmt::format("mtllib {}\n", name);
    const Result<std::string> start = read_binary_file(path, first_line.size());
    const Result<std::string> text = read_binary_file(path.parent_path() / name);
    if (!start || *start != first_line || !text) {
        return {};
    }
    return text->ends_with(checksum_line(std::string_view(*text).substr(0, text->rfind('#')))) ? *text : "";
}

/// The first of the export's other files that would replace somebody's, or nothing.
std::optional<std::string> name_in_use(const Export& made, const Model& model, const fs::path& path) {
    const std::string materials =
        made.sidecar_files.empty() ? "" : own_materials(path, made.sidecar_files.front().first);
    for (const auto& [name, bytes] : made.sidecar_files) {
        const fs::path file = path.parent_path() / name;
        if (std::error_code reported_by_the_write; !fs::exists(fs::symlink_status(file, reported_by_the_write))) {
            continue;
        }
        const Result<std::string> there = read_binary_file(file);
        const bool is_ours = there && !materials.empty() &&
                             (*there == materials || materials.find(checksum_line(*there)) != std::string::npos);
        const bool is_input = std::ranges::any_of(
            model.sources, [&](const fs::path& source) { return platform::is_same_file(source, file); });
        if (!(there && *there == bytes) && (!is_ours || is_input)) {
            return name;
        }
    }
    return std::nullopt;
}

} // namespace

Export write_obj_for(const Model& model, const fs::path& path) {
    std::optional<std::string> first_in_use;
    for (int attempt = 1;; ++attempt) {
        Export made = write_obj(model, path.stem().string() + (attempt == 1 ? "" : fmt::format("_{}", attempt)));
        add_checksums(made);
        if (const std::optional<std::string> in_use = name_in_use(made, model, path)) {
            first_in_use = first_in_use.value_or(*in_use);
            continue;
        }
        if (first_in_use) {
            made.losses.push_back(fmt::format("{} is there already and is left as it is, so the materials are in {}",
                                              *first_in_use, made.sidecar_files.front().first));
        }
        return made;
    }
}

} // namespace marionette::formats
