#include "engine/formats/gltf/gltf_compression.hpp"

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/io/words.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace marionette::formats {
namespace {

using tinygltf::Value;

std::size_t size_in(const Value& codec, const char* name) {
    const Value& size = member(codec, name);
    if (size.Type() != tinygltf::NULL_TYPE && (!size.IsInt() || size.GetNumberAsInt() < 0)) {
        throw Failure(fmt::format("the {} of its meshopt data is no size", name));
    }
    return size.GetNumberAsInt();
}

/// The library only asserts what the extension demands of strides and counts.
void require_layout(bool holds, std::string_view of) {
    if (!holds) {
        throw Failure(fmt::format("the byteStride or count of its meshopt data does not suit {}", quote(of)));
    }
}

[[noreturn]] void refuse_newer(std::string_view what) {
    throw Failure(fmt::format("its meshopt data has {}, which this build cannot decode; convert it with "
                              "`gltf-transform copy FILE plain.glb`",
                              what));
}

void apply_filter(const std::string& filter, std::size_t count, std::size_t stride, unsigned char* elements) {
    if (filter == "OCTAHEDRAL") {
        require_layout(stride == 4 || stride == 8, filter);
        meshopt_decodeFilterOct(elements, count, stride);
    } else if (filter == "QUATERNION") {
        require_layout(stride == 8, filter);
        meshopt_decodeFilterQuat(elements, count, stride);
    } else if (filter == "EXPONENTIAL") {
        require_layout(stride % 4 == 0, filter);
        meshopt_decodeFilterExp(elements, count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        refuse_newer("the filter " + quote(filter));
    }
}

std::vector<unsigned char> decoded(const tinygltf::Model& gltf, const Value& codec) {
    const std::span<const unsigned char> buffer = item_at(gltf.buffers, index_in(codec, "buffer"), "buffer").data;
    const std::size_t offset = size_in(codec, "byteOffset");
    const std::size_t length = size_in(codec, "byteLength");
    if (length == 0 || offset + length > buffer.size()) {
        throw Failure("its meshopt data is empty, or runs past the end of its buffer");
    }
    const std::size_t count = size_in(codec, "count");
    const std::size_t stride = size_in(codec, "byteStride");
    const auto& mode = member(codec, "mode").Get<std::string>();
    constexpr std::size_t max_stride = 256;
    if (mode == "ATTRIBUTES") {
        require_layout(count > 0 && stride > 0 && stride <= max_stride && stride % 4 == 0, mode);
    } else if (mode == "TRIANGLES" || mode == "INDICES") {
        require_layout(count > 0 && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0), mode);
    } else {
        throw Failure(fmt::format("{} is no mode of meshopt compression", quote(mode)));
    }
    charge_budget(static_cast<double>(count * stride), "its meshopt data");
    std::vector<unsigned char> elements(count * stride);
    const unsigned char* const packed = &buffer[offset];
    const int fault = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer(elements.data(), count, stride, packed, length)
                      : mode == "TRIANGLES"
                          ? meshopt_decodeIndexBuffer(elements.data(), count, stride, packed, length)
                          : meshopt_decodeIndexSequence(elements.data(), count, stride, packed, length);
    if (fault != 0) {
        constexpr unsigned char header_of_version_1 = 0xA1;
        if (mode == "ATTRIBUTES" && buffer[offset] == header_of_version_1) {
            refuse_newer("version 1 of the vertex codec, from KHR_meshopt_compression");
        }
        throw Failure("its meshopt data is damaged");
    }
    apply_filter(member(codec, "filter").Get<std::string>(), count, stride, elements.data());
    return elements;
}

bool has_plain_copy(const tinygltf::Model& gltf, const tinygltf::BufferView& view) {
    return static_cast<std::size_t>(view.buffer) < gltf.buffers.size() &&
           view.byteLength <= gltf.buffers[view.buffer].data.size();
}

} // namespace

void decode_meshopt_views(tinygltf::Model& gltf) {
    for (std::size_t index = 0; index < gltf.bufferViews.size(); ++index) {
        tinygltf::BufferView& view = gltf.bufferViews[index];
        const Value* codec = &extension(view.extensions, "EXT_meshopt_compression");
        if (!codec->IsObject() && !has_plain_copy(gltf, view)) {
            codec = &extension(view.extensions, "KHR_meshopt_compression");
        }
        if (codec->IsObject()) {
            std::vector<unsigned char> bytes = within("bufferViews", index, [&] { return decoded(gltf, *codec); });
            view.buffer = static_cast<int>(gltf.buffers.size());
            view.byteOffset = 0;
            gltf.buffers.emplace_back().data = std::move(bytes);
        }
    }
}

} // namespace marionette::formats
