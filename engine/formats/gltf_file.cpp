#include "engine/formats/gltf_file.hpp"

#include "engine/formats/words.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace marionette {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_elements = 50'000'000;

bool is_file_inside(const std::string& file, void* folder) {
    std::error_code failed;
    const fs::path relative = fs::canonical(file, failed).lexically_relative(*static_cast<const fs::path*>(folder));
    return !failed && !relative.empty() && *relative.begin() != ".." && fs::is_regular_file(file, failed);
}

/// A template, because later versions of tinygltf have one more callback.
template <typename Callbacks>
Callbacks confined_to(fs::path& folder) {
    Callbacks callbacks{};
    callbacks.FileExists = is_file_inside;
    callbacks.ExpandFilePath = [](const std::string& file, void*) { return file; };
    callbacks.ReadWholeFile = tinygltf::ReadWholeFile;
    callbacks.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& file, void*) {
            std::error_code failed;
            *size = fs::file_size(file, failed);
            return !failed;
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

/// Where some elements lie in a buffer view.
struct Layout {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t width;
    int component_type;
    bool normalised;
};

Result<std::vector<double>> read_numbers(const tinygltf::Model& gltf, const Layout& layout) {
    const NumberReader read = reader_for(layout.component_type);
    if (read == nullptr || static_cast<std::size_t>(layout.view) >= gltf.bufferViews.size()) {
        return Error{"an accessor has no valid buffer view or component type"};
    }
    const tinygltf::BufferView& view = gltf.bufferViews[layout.view];
    if (static_cast<std::size_t>(view.buffer) >= gltf.buffers.size()) {
        return Error{fmt::format("there is no buffer {}", view.buffer)};
    }
    const std::vector<unsigned char>& bytes = gltf.buffers[view.buffer].data;
    const std::size_t size = tinygltf::GetComponentSizeInBytes(layout.component_type);
    const std::size_t stride = view.byteStride > 0 ? view.byteStride : size * layout.width;
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
        layout.offset > view.byteLength || layout.count == 0 || layout.count > max_elements ||
        (layout.count - 1) * stride + size * layout.width > view.byteLength - layout.offset) {
        return Error{"an accessor is empty, or runs past the end of its buffer"};
    }
    std::vector<double> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = read(&bytes[view.byteOffset + layout.offset + i / layout.width * stride + i % layout.width * size],
                          layout.normalised);
    }
    return numbers;
}

Status put_sparse_values(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor, std::size_t width,
                         std::vector<double>& numbers) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const auto places =
        read_numbers(gltf, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                            sparse.indices.componentType, false});
    const auto values =
        read_numbers(gltf, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count, width,
                            accessor.componentType, accessor.normalized});
    if (!places || !values) {
        return places ? values.error() : places.error();
    }
    for (std::size_t i = 0; i < count; ++i) {
        const double place = (*places)[i];
        if (!(place >= 0 && place < static_cast<double>(accessor.count))) {
            return Error{fmt::format("a sparse accessor has no element {}", place)};
        }
        std::copy_n(&(*values)[i * width], width, &numbers[static_cast<std::size_t>(place) * width]);
    }
    return success;
}

} // namespace

Result<tinygltf::Model> load_gltf(const fs::path& path) {
    std::error_code ignored;
    fs::path folder = fs::canonical(fs::absolute(path).parent_path(), ignored);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(confined_to<tinygltf::FsCallbacks>(folder));
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model gltf;
    std::string errors;
    std::string warnings;
    const bool loaded = lower_case(path.extension().string()) == ".glb"
                            ? loader.LoadBinaryFromFile(&gltf, &errors, &warnings, path.string())
                            : loader.LoadASCIIFromFile(&gltf, &errors, &warnings, path.string());
    for (const std::string& extension : gltf.extensionsRequired) {
        if (extension.ends_with("_compression")) {
            return Error{fmt::format("it uses {}; export it again without compression", extension)};
        }
    }
    if (!loaded) {
        return Error{fmt::format("this is not a whole glTF file ({})", errors.substr(0, errors.find('\n')))};
    }
    return gltf;
}

Result<std::vector<double>> read_accessor(const tinygltf::Model& gltf, int index, int type) {
    if (static_cast<std::size_t>(index) >= gltf.accessors.size() || gltf.accessors[index].type != type) {
        return Error{fmt::format("accessor {} is missing, or of the wrong type", index)};
    }
    const tinygltf::Accessor& accessor = gltf.accessors[index];
    if (accessor.count > max_elements) {
        return Error{fmt::format("accessor {} has more elements than the limit of {}", index, max_elements)};
    }
    const std::size_t width = tinygltf::GetNumComponentsInType(type);
    Result<std::vector<double>> numbers =
        accessor.bufferView < 0 ? std::vector<double>(accessor.count * width)
                                : read_numbers(gltf, {accessor.bufferView, accessor.byteOffset, accessor.count, width,
                                                      accessor.componentType, accessor.normalized});
    if (numbers && accessor.sparse.isSparse) {
        if (const Status put = put_sparse_values(gltf, accessor, width, *numbers); !put) {
            return put.error();
        }
    }
    return numbers;
}

Result<glm::dmat4> parent_from_node(const tinygltf::Node& node) {
    const auto fits = [](const std::vector<double>& part, std::size_t size) {
        return part.empty() || part.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) || !fits(node.scale, 3)) {
        return Error{"a node's transform has too few numbers, or too many"};
    }
    if (!node.matrix.empty()) {
        return glm::make_mat4(node.matrix.data());
    }
    glm::dmat4 matrix(1);
    if (!node.translation.empty()) {
        matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    }
    if (const std::vector<double>& turn = node.rotation; !turn.empty()) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2])));
    }
    return node.scale.empty() ? matrix : glm::scale(matrix, glm::make_vec3(node.scale.data()));
}

} // namespace marionette
