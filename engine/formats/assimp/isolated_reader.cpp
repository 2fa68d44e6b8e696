#include "engine/formats/assimp/isolated_reader.hpp"

#include "engine/formats/assimp/assimp_library.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/isolated_work.hpp"
#include "engine/formats/material_fields.hpp"
#include "engine/formats/readers.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <fmt/format.h>

#include <sstream>

// How what was read crosses back from the other process. Both are from the same build, so plain data goes as its bytes.
// Each function unpacks its whole struct, so that it stops compiling when the struct gains a field.
namespace cereal {

template <typename Archive, typename... Plain>
void as_bytes(Archive& archive, Plain&... values) {
    static_assert((std::is_trivially_copyable_v<Plain> && ...));
    archive(binary_data(&values, sizeof values)...);
}

template <typename Archive, typename Plain>
void list_as_bytes(Archive& archive, std::vector<Plain>& list) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    size_type size = list.size();
    archive(make_size_tag(size));
    list.resize(size);
    archive(binary_data(list.data(), size * sizeof(Plain)));
}

template <typename Archive>
void serialize(Archive& archive, std::filesystem::path& path) {
    std::filesystem::path::string_type text = path.native();
    archive(text);
    path = text;
}

template <typename Archive>
void serialize(Archive& archive, marionette::Joint& joint) {
    auto& [name, parent, kind, origin, axis, limits, cone, rest, box, mimic, max_speed] = joint;
    archive(name);
    as_bytes(archive, parent, kind, origin, axis, limits, cone, rest, box, mimic, max_speed);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Binding& binding) {
    as_bytes(archive, binding);
}

template <typename Archive>
void serialize(Archive& archive, marionette::MorphTarget& target) {
    auto& [morph, vertices, positions, normals, unused_tangents] = target;
    archive(morph, vertices);
    list_as_bytes(archive, positions);
    list_as_bytes(archive, normals);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Material& material) {
    marionette::formats::for_each_material_field(material, [&]<typename Field>(const char* /*name*/, Field& field) {
        if constexpr (std::is_same_v<Field, std::string>) {
            archive(field);
        } else {
            as_bytes(archive, field);
        }
    });
}

template <typename Archive>
void serialize(Archive& archive, marionette::Part& part) {
    auto& [joint, mesh, colour, name, texture, skin, weights, material, unused_first_person] = part;
    auto& [positions, normals, indices, uvs, unused_second_uvs, colours, unused_tangents, targets] = mesh;
    archive(name, indices, weights.starts, material, targets);
    as_bytes(archive, joint, colour, texture, skin);
    list_as_bytes(archive, positions);
    list_as_bytes(archive, normals);
    list_as_bytes(archive, uvs);
    list_as_bytes(archive, colours);
    list_as_bytes(archive, weights.influences);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Morph& morph) {
    auto& [name, weight] = morph;
    archive(name, weight);
}

template <typename Archive>
void serialize(Archive& archive, marionette::MorphTrack& track) {
    auto& [morph, interpolation, times, values] = track;
    archive(morph, interpolation, times, values);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Texture& texture) {
    auto& [width, height, pixels] = texture;
    archive(width, height, pixels);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Track& track) {
    auto& [joint, property, interpolation, times, values] = track;
    archive(joint, property, interpolation, times, values);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Clip& clip) {
    auto& [name, start, end, unused_frames, tracks, unused_curves, unused_keys, morphs] = clip;
    archive(name, start, end, tracks, morphs);
}

template <typename Archive>
void serialize(Archive& archive, marionette::Model& model) {
    auto& [skeleton, up, metres_per_unit, unused_links, parts, skins, textures, clips, unused_humanoid, warnings,
           unused_bookmark, unused_sources, morphs, unused_vrm] = model;
    std::vector<marionette::Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    archive(joints, metres_per_unit, parts, skins, textures, clips, warnings, morphs);
    as_bytes(archive, up);
    skeleton = marionette::Skeleton(std::move(joints));
}

template <typename Archive>
void serialize(Archive& archive, marionette::formats::LoadBudget& budget) {
    auto& [images_to_decode, has_skipped_images, sources, source_size, charged, refusal] = budget;
    archive(images_to_decode, has_skipped_images, sources, source_size, charged, refusal);
}

} // namespace cereal

namespace marionette::formats {
namespace {

constexpr unsigned seconds_for_any_file = 10;
constexpr unsigned seconds_per_mebibyte = 2; // assimp takes under a tenth of that.

std::string read_and_pack(const std::string& request) {
    std::filesystem::path path;
    LoadOptions options;
    LoadBudget budget;
    std::istringstream stream(request);
    cereal::BinaryInputArchive{stream}(path, options.shapes, budget);

    const LoadBudget::Scope scope(budget);
    Model model;
    std::string error;
    try {
        model = read_in_this_process(path, options);
    } catch (const Failure& fault) {
        error = fault.what();
    } catch (const std::bad_alloc&) {
        budget.refusal = error =
            fmt::format("reading {} takes more than {}", path.filename().string(), budget.description());
    }
    platform::lift_memory_limit();
    std::ostringstream packed;
    cereal::BinaryOutputArchive{packed}(model, error, budget);
    return std::move(packed).str();
}

} // namespace

const platform::IsolatedWork reading_with_assimp{"assimp", read_and_pack};

Model read_with_assimp(const std::filesystem::path& path, const LoadOptions& options) {
    load_assimp(path);
    const auto mebibytes = static_cast<unsigned>(checked_file_size(path) >> 20);
    LoadBudget outside_a_load;
    LoadBudget& budget = LoadBudget::current() != nullptr ? *LoadBudget::current() : outside_a_load;
    std::ostringstream request;
    cereal::BinaryOutputArchive{request}(path, options.shapes, budget);
    Result<std::string> packed = platform::run_isolated(
        reading_with_assimp, request.str(),
        {.memory = budget.limit(), .seconds = seconds_for_any_file + seconds_per_mebibyte * mebibytes});
    if (!packed) {
        throw damaged_file(path, "its reader, assimp, " + packed.error().message);
    }
    Model model;
    std::string error;
    std::istringstream stream(std::move(*packed));
    cereal::BinaryInputArchive{stream}(model, error, budget);
    if (!error.empty()) {
        throw Failure(error);
    }
    return model;
}

} // namespace marionette::formats
