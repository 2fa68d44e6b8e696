#include "engine/formats/gltf/gltf_file.hpp"

#include "engine/formats/gltf/gltf_compression.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/io/binary_file.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace marionette::formats {
namespace {

namespace fs = std::filesystem;

bool is_file_inside(const std::string& file, void* folder) {
    std::error_code failed;
    const fs::path relative =
        platform::real_path(file).value_or("").lexically_relative(*static_cast<const fs::path*>(folder));
    return !relative.empty() && *relative.begin() != ".." && fs::is_regular_file(file, failed);
}

/// A buffer or an image. Each mention of a file is read anew, so each is charged for.
bool read_named_file(std::vector<unsigned char>* bytes, std::string* errors, const std::string& file, void* /*user*/) {
    const std::string ending = lower_case(fs::path(file).extension().string());
    if (ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".webp") {
        const Result<std::string> image = read_image_file(file);
        *bytes = image ? std::vector<unsigned char>(image->begin(), image->end()) : std::vector<unsigned char>();
    } else {
        note_source(file);
        tinygltf::ReadWholeFile(bytes, errors, file, nullptr);
    }
    charge_budget(static_cast<double>(bytes->size()), fs::path(file).filename().string());
    return !bytes->empty();
}

/// A template, because later versions of tinygltf have one more callback.
template <typename Callbacks>
Callbacks confined_to(fs::path& folder) {
    Callbacks callbacks{};
    callbacks.FileExists = is_file_inside;
    callbacks.ExpandFilePath = [](const std::string& file, void*) { return file; };
    callbacks.ReadWholeFile = read_named_file;
    callbacks.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& file, void*) {
            const std::optional<std::uintmax_t> found = platform::size_of(file);
            *size = found.value_or(0);
            return found.has_value();
        };
    }
    callbacks.user_data = &folder;
    return callbacks;
}

template <typename Number>
double number_at(const unsigned char* bytes, bool normalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    const auto value = static_cast<double>(number);
    return normalised ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

using NumberReader = double (*)(const unsigned char*, bool);

NumberReader reader_for(int component_type) {
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return number_at<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return number_at<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return number_at<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return number_at<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return number_at<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return number_at<float>;
    default:
        return nullptr;
    }
}

/// The position of an accessor's elements in a buffer view.
struct Layout {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component_type;
    bool normalised;
};

std::vector<double> read_numbers(const tinygltf::Model& gltf, const Layout& layout) {
    const NumberReader read = reader_for(layout.component_type);
    if (read == nullptr) {
        throw Failure(fmt::format("{} is no component type of an accessor", layout.component_type));
    }
    const std::span<const unsigned char> bytes = bytes_of_view(gltf, layout.view);
    const tinygltf::BufferView& view = gltf.bufferViews[layout.view];
    const std::size_t size = tinygltf::GetComponentSizeInBytes(layout.component_type);
    const std::size_t stride = view.byteStride > 0 ? view.byteStride : size * layout.width;
    if (layout.offset > view.byteLength || layout.count == 0 || layout.count > max_accessor_elements ||
        (layout.count - 1) * stride + size * layout.width > view.byteLength - layout.offset) {
        throw Failure("it is empty, or runs past the end of its buffer");
    }
    std::vector<double> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] =
            read(&bytes[layout.offset + i / layout.width * stride + i % layout.width * size], layout.normalised);
        if (!std::isfinite(numbers[i])) {
            throw Failure(fmt::format("buffer view {} holds a number that is not finite", layout.view));
        }
    }
    return numbers;
}

SparseNumbers sparse_values(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor) {
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse) {
        return {};
    }
    const auto count = static_cast<std::size_t>(sparse.count);
    const std::size_t width = tinygltf::GetNumComponentsInType(accessor.type);
    SparseNumbers stored;
    for (const double place :
         read_numbers(gltf, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                             sparse.indices.componentType, false})) {
        if (place < 0 || place >= static_cast<double>(accessor.count)) {
            throw Failure(fmt::format("a sparse accessor has no element {}", place));
        }
        stored.elements.push_back(static_cast<std::uint32_t>(place));
    }
    stored.numbers = read_numbers(gltf, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                                         count, width, accessor.componentType, accessor.normalized});
    return stored;
}

const tinygltf::Accessor& accessor_at(const tinygltf::Model& gltf, int index, int type) {
    if (static_cast<std::size_t>(index) >= gltf.accessors.size() || gltf.accessors[index].type != type) {
        throw Failure(fmt::format("accessor {} is missing, or of the wrong type", index));
    }
    if (gltf.accessors[index].count > max_accessor_elements) {
        throw GltfFault("accessors", index,
                        fmt::format("it has more elements than the limit of {}", max_accessor_elements));
    }
    return gltf.accessors[index];
}

bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*errors*/, std::string* /*warnings*/,
                      int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) { // tinygltf has not checked that a view lies inside its buffer.
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

std::string other_version(std::size_t version) {
    return fmt::format("this is glTF {}, not 2; convert it with `gltf-pipeline -i FILE -o new.glb`", version);
}

/// A GLB file's JSON chunk, if the lengths in its headers are consistent.
Result<std::string_view> json_of_glb(std::string_view bytes) {
    constexpr std::size_t json_start = 20;
    const auto word_at = [&](std::size_t at) {
        return static_cast<std::size_t>(
            number_at<std::uint32_t>(reinterpret_cast<const unsigned char*>(&bytes[at]), false));
    };
    const Error cut_short{"the file is cut short: it has fewer bytes than its headers say"};
    if (bytes.size() >= json_start && word_at(4) != 2) { // Other versions count their lengths differently.
        return Error{other_version(word_at(4))};
    }
    if (bytes.size() < json_start || word_at(8) > bytes.size() || json_start + word_at(12) > word_at(8)) {
        return cut_short;
    }
    const std::size_t next = json_start + word_at(12);
    if (next < word_at(8) && (next + 8 > word_at(8) || next + 8 + word_at(next) > word_at(8))) {
        return cut_short;
    }
    return bytes.substr(json_start, word_at(12));
}

/// A GLB file with other JSON in place of `old_json`, which lies in it.
std::string with_json_chunk(std::string_view glb, std::string_view old_json, std::string json) {
    constexpr std::size_t length_at = 8;
    const std::size_t json_start = old_json.data() - glb.data();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::array<std::uint32_t, 2> lengths{}; // Of the file, and of its JSON.
    std::memcpy(lengths.data(), &glb[length_at], sizeof lengths);
    std::string made = std::string(glb.substr(0, json_start)).append(json);
    made.append(glb.substr(0, lengths[0]).substr(json_start + old_json.size()));
    lengths = {static_cast<std::uint32_t>(made.size()), static_cast<std::uint32_t>(json.size())};
    std::memcpy(&made[length_at], lengths.data(), sizeof lengths);
    return made;
}

JsonOutline outline_of(std::string_view json) {
    JsonOutline outline;
    std::string_view key;
    int line = 1;
    int depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t start = ++at;
            while (at < json.size() && json[at] != '"') {
                at += json[at] == '\\' ? 2 : 1;
            }
            key = depth == 1 ? json.substr(start, at - start) : key;
        } else if (letter == '[' || letter == '{') {
            if (letter == '{' && depth == 2) {
                outline.lines[std::string(key)].push_back(line);
            }
            outline.objects += letter == '{' ? 1 : 0;
            // Version 2 has lists where version 1 had objects, keyed by name.
            outline.is_version_1 =
                outline.is_version_1 ||
                (letter == '{' && depth == 1 && (key == "accessors" || key == "bufferViews" || key == "techniques"));
            outline.depth = std::max(outline.depth, ++depth);
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if (letter == '\n' || (letter == '\r' && !json.substr(at).starts_with("\r\n"))) {
            ++line;
        }
    }
    return outline;
}

/// tinygltf reads the lists in this order and stops at an error, so the first unread element is the faulty one.
std::optional<std::pair<const char*, std::size_t>> first_unread(const GltfFile& file) {
    const tinygltf::Model& gltf = file.content;
    for (const auto& [list, read] : {std::pair{"buffers", gltf.buffers.size()},
                                     {"bufferViews", gltf.bufferViews.size()},
                                     {"accessors", gltf.accessors.size()},
                                     {"meshes", gltf.meshes.size()},
                                     {"nodes", gltf.nodes.size()},
                                     {"scenes", gltf.scenes.size()},
                                     {"materials", gltf.materials.size()},
                                     {"images", gltf.images.size()},
                                     {"textures", gltf.textures.size()},
                                     {"animations", gltf.animations.size()},
                                     {"skins", gltf.skins.size()},
                                     {"samplers", gltf.samplers.size()},
                                     {"cameras", gltf.cameras.size()}}) {
        if (const auto lines = file.outline.lines.find(list);
            lines != file.outline.lines.end() && read < lines->second.size()) {
            return std::pair{list, read};
        }
    }
    return std::nullopt;
}

/// tinygltf's first message, in our form.
Failure explain(std::string_view errors, const GltfFile& file) {
    const std::string_view first = errors.substr(0, errors.find('\n'));
    constexpr std::string_view at_line = "parse error at line ";
    constexpr std::string_view not_found = "File not found : ";
    if (const std::size_t at = first.find(at_line); at != first.npos && file.is_text) {
        const std::string_view rest = first.substr(at + at_line.size());
        const std::string_view cause = rest.substr(rest.find(": ") + 2);
        return Failure{fmt::format("{}:{}: this is not whole, valid JSON ({})", file.name,
                                   rest.substr(0, rest.find(',')), cause.substr(0, cause.find("; last read")))};
    }
    constexpr std::size_t longest = 200;
    const bool is_missing = first.starts_with(not_found);
    const std::string cause = is_missing ? fmt::format("the buffer {} is missing, or outside the file's folder",
                                                       first.substr(not_found.size()))
                                         : fmt::format("this is not a whole glTF file ({})", first.substr(0, longest));
    // Its other messages come from checks of the whole file, between one list and the next.
    const bool is_of_element =
        !file.content.asset.version.empty() &&
        (is_missing || first.find("property") != first.npos || first.starts_with("Unsupported `type`") ||
         first.starts_with("Invalid `componentType`"));
    const auto element = is_of_element ? first_unread(file) : std::nullopt;
    return element ? file.failure({element->first, element->second, cause})
                   : Failure(fmt::format("{}: {}", file.name, cause));
}

/// tinygltf makes a struct of up to a few kilobytes for each `{}`, and in a GLB file gives each buffer that has no
/// file its own copy of the binary chunk.
void charge_for_parsing(const GltfFile& file, std::size_t size) {
    charge_budget(static_cast<double>(file.outline.objects) * sizeof(tinygltf::Material), "its JSON objects");
    if (const auto buffers = file.outline.lines.find("buffers"); !file.is_text && buffers != file.outline.lines.end()) {
        charge_budget(static_cast<double>(buffers->second.size()) * static_cast<double>(size), "its buffers");
    }
}

} // namespace

Failure GltfFile::failure(const GltfFault& fault) const {
    const auto lines = outline.lines.find(fault.list);
    const bool has_line = is_text && lines != outline.lines.end() && fault.index < lines->second.size();
    return Failure{fmt::format("{}{}: {}[{}]: {}", name, has_line ? fmt::format(":{}", lines->second[fault.index]) : "",
                               fault.list, fault.index, fault.what())};
}

GltfFile load_gltf(const fs::path& path) {
    const bool is_text = read_binary_file(path, 4).or_throw() != "glTF";
    std::string bytes = (is_text ? read_while_text(path, "{") : read_binary_file(path)).or_throw();
    if (bytes.starts_with('\xFF') || bytes.starts_with('\xFE')) {
        bytes = read_text_file(path).or_throw();
    }
    const auto fault = [&](std::string_view cause) { return Failure(fmt::format("{}: {}", path.string(), cause)); };
    const std::string_view json = is_text ? std::string_view(bytes) : value_or_throw(json_of_glb(bytes), path.string());
    GltfFile file{path.string(), is_text, outline_of(json)};
    if (file.outline.depth > max_json_depth) { // tinygltf reads `extras` by recursion.
        throw fault(fmt::format("its JSON is nested deeper than the limit of {}", max_json_depth));
    }
    charge_for_parsing(file, bytes.size());
    if (std::optional<std::string> readable = with_stand_ins_for_compressed_data(json)) {
        bytes = is_text ? std::move(*readable) : with_json_chunk(bytes, json, std::move(*readable));
    }
    fs::path folder = platform::resolved_path(platform::absolute_path(path).parent_path());
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(confined_to<tinygltf::FsCallbacks>(folder));
    loader.SetImageLoader(keep_image_bytes, nullptr);
    loader.SetStoreOriginalJSONForExtrasAndExtensions(true);
    tinygltf::Model& gltf = file.content;
    std::string errors;
    std::string warnings;
    const auto size = static_cast<unsigned>(bytes.size());
    bool loaded = false;
    try {
        loaded = is_text ? loader.LoadASCIIFromString(&gltf, &errors, &warnings, bytes.data(), size, folder.string())
                         : loader.LoadBinaryFromMemory(&gltf, &errors, &warnings,
                                                       reinterpret_cast<const unsigned char*>(bytes.data()), size,
                                                       folder.string());
    } catch (const std::exception& thrown) { // tinygltf throws for an empty buffer, for one.
        errors = thrown.what();
    }
    if (file.outline.is_version_1 || gltf.asset.version.starts_with('1')) {
        throw fault(other_version(1));
    }
    try { // An extension that we do not know may be why tinygltf failed.
        check_required_extensions(gltf);
    } catch (const Failure& unknown) {
        throw fault(unknown.what());
    }
    if (!loaded) {
        throw explain(errors, file);
    }
    return file;
}

std::span<const unsigned char> bytes_of_view(const tinygltf::Model& gltf, int view) {
    const tinygltf::BufferView& place = item_at(gltf.bufferViews, view, "buffer view");
    const std::span<const unsigned char> bytes = item_at(gltf.buffers, place.buffer, "buffer").data;
    if (place.byteOffset > bytes.size() || place.byteLength > bytes.size() - place.byteOffset) {
        throw Failure(fmt::format("buffer view {} runs past the end of its buffer", view));
    }
    return bytes.subspan(place.byteOffset, place.byteLength);
}

std::vector<double> read_accessor(const tinygltf::Model& gltf, int index, int type) {
    const tinygltf::Accessor& accessor = accessor_at(gltf, index, type);
    return within("accessors", index, [&] {
        constexpr std::size_t max_unstored_elements = 4'000'000; // Implicit zeros let a tiny file demand much memory.
        if (accessor.bufferView < 0 && accessor.count > max_unstored_elements) {
            throw Failure(
                fmt::format("it has no buffer view, and more elements than the limit of {}", max_unstored_elements));
        }
        const std::size_t width = tinygltf::GetNumComponentsInType(type);
        std::vector<double> numbers =
            accessor.bufferView < 0 ? std::vector<double>(accessor.count * width)
                                    : read_numbers(gltf, {accessor.bufferView, accessor.byteOffset, accessor.count,
                                                          width, accessor.componentType, accessor.normalized});
        const SparseNumbers sparse = sparse_values(gltf, accessor);
        for (std::size_t entry = 0; entry < sparse.elements.size(); ++entry) {
            std::copy_n(&sparse.numbers[entry * width], width, &numbers[sparse.elements[entry] * width]);
        }
        return numbers;
    });
}

SparseNumbers read_stored_elements(const tinygltf::Model& gltf, int index, int type) {
    const tinygltf::Accessor& accessor = accessor_at(gltf, index, type);
    if (accessor.bufferView < 0) {
        return within("accessors", index, [&] { return sparse_values(gltf, accessor); });
    }
    SparseNumbers all{.numbers = read_accessor(gltf, index, type)};
    all.elements.resize(accessor.count);
    std::iota(all.elements.begin(), all.elements.end(), 0U);
    return all;
}

const tinygltf::Value& member(const tinygltf::Value& object, std::string_view name) {
    static const tinygltf::Value null;
    return object.IsObject() ? object.Get(std::string(name)) : null;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value null;
    const auto found = extensions.find(name);
    return found == extensions.end() ? null : found->second;
}

double number_in(const tinygltf::Value& object, std::string_view name, double absent) {
    const tinygltf::Value& number = member(object, name);
    return number.IsNumber() ? number.GetNumberAsDouble() : absent;
}

int index_in(const tinygltf::Value& object, std::string_view name) {
    const tinygltf::Value& index = member(object, name);
    return index.IsInt() ? index.GetNumberAsInt() : -1;
}

tinygltf::Value list_of(const std::vector<double>& numbers) {
    tinygltf::Value::Array list;
    for (const double number : numbers) {
        list.emplace_back(std::clamp(number, -max_number, max_number)); // JSON has no infinity.
    }
    return tinygltf::Value(std::move(list));
}

std::vector<double> numbers_in(const tinygltf::Value& list) {
    std::vector<double> numbers(list.ArrayLen());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        numbers[index] = list.Get(static_cast<int>(index)).GetNumberAsDouble();
    }
    return numbers;
}

} // namespace marionette::formats
