#include "engine/formats/gltf/gltf_compression.hpp"

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/io/load_budget.hpp"
#include "engine/formats/isolated_work.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/vector.hpp>
#include <draco/compression/decode.h>
#include <fmt/format.h>

#include <cstring>
#include <sstream>

namespace marionette::formats {
namespace {

struct PackedAttribute {
    std::string name;
    std::uint32_t id = 0; ///< Draco's.
    int type = 0;         ///< A `TINYGLTF_TYPE_...`.
    bool normalised = false;

    /// What the decoding process needs.
    template <typename Archive>
    void serialize(Archive& archive) {
        archive(id, type, normalised);
    }
};

struct PackedPrimitive {
    std::size_t mesh = 0;
    tinygltf::Primitive* primitive = nullptr;
    std::span<const unsigned char> bytes;
    std::vector<PackedAttribute> attributes;
};

enum class Outcome : std::uint32_t { decoded, damaged, over_budget };

/// What the decoding process sends for each primitive. Its indices follow, and then each attribute as floats.
struct Header {
    Outcome outcome = Outcome::decoded;
    std::uint32_t indices = 0;
    std::uint32_t vertices = 0;
};

std::vector<PackedPrimitive> packed_primitives(tinygltf::Model& gltf) {
    std::vector<PackedPrimitive> found;
    for (std::size_t mesh = 0; mesh < gltf.meshes.size(); ++mesh) {
        for (tinygltf::Primitive& primitive : gltf.meshes[mesh].primitives) {
            const tinygltf::Value& codec = extension(primitive.extensions, "KHR_draco_mesh_compression");
            if (!codec.IsObject()) {
                continue;
            }
            within("meshes", mesh, [&] {
                PackedPrimitive packed{mesh, &primitive, bytes_of_view(gltf, index_in(codec, "bufferView"))};
                for (const auto& [name, index] : primitive.attributes) {
                    if (const int id = index_in(member(codec, "attributes"), name); id >= 0) {
                        const tinygltf::Accessor& accessor = item_at(gltf.accessors, index, "accessor");
                        packed.attributes.push_back(
                            {name, static_cast<std::uint32_t>(id), accessor.type, accessor.normalized});
                    }
                }
                found.push_back(std::move(packed));
            });
        }
    }
    return found;
}

template <typename Plain>
void append(std::string& bytes, const Plain* values, std::size_t count = 1) {
    bytes.append(reinterpret_cast<const char*>(values), count * sizeof(Plain));
}

/// False if the data is damaged.
bool decode_one(std::span<const char> bytes, std::span<const PackedAttribute> attributes, std::string& out) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) {
        return false;
    }
    const Header header{.indices = 3 * mesh.num_faces(), .vertices = mesh.num_points()};
    append(out, &header);
    static_assert(sizeof(draco::PointIndex) == sizeof(std::uint32_t));
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        append(out, mesh.face(face).data(), 3);
    }
    for (const PackedAttribute& wanted : attributes) {
        const int place = mesh.GetAttributeIdByUniqueId(wanted.id);
        const int width = tinygltf::GetNumComponentsInType(wanted.type);
        if (place < 0 || mesh.attribute(place)->num_components() != width) {
            return false;
        }
        draco::PointAttribute& attribute = *mesh.attribute(place);
        attribute.set_normalized(wanted.normalised);
        std::vector<float> element(width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width),
                                        element.data())) {
                return false;
            }
            append(out, element.data(), element.size());
        }
    }
    return true;
}

/// Stops after the first that fails.
std::string decode_all(const std::string& request) {
    std::string out;
    std::istringstream stream(request);
    for (cereal::BinaryInputArchive archive(stream); stream.peek() != EOF;) {
        std::vector<char> bytes;
        std::vector<PackedAttribute> attributes;
        archive(bytes, attributes);
        const std::size_t start = out.size();
        Header header;
        try {
            header.outcome = decode_one(bytes, attributes, out) ? Outcome::decoded : Outcome::damaged;
        } catch (const std::bad_alloc&) {
            header.outcome = Outcome::over_budget;
        } catch (const std::length_error&) {
            header.outcome = Outcome::damaged;
        }
        if (header.outcome != Outcome::decoded) {
            platform::lift_memory_limit();
            out.resize(start);
            append(out, &header);
            break;
        }
    }
    return out;
}

/// Draco takes whatever memory the counts inside its data ask for, and cannot be given a limit. A process can.
std::string decode_isolated(std::span<const PackedPrimitive> primitives, const LoadBudget& budget) {
    constexpr unsigned seconds_for_any_file = 10;
    constexpr unsigned seconds_per_mebibyte = 2;
    const auto mebibytes = static_cast<unsigned>(budget.source_size >> 20);
    std::ostringstream request;
    cereal::BinaryOutputArchive archive(request);
    for (const PackedPrimitive& packed : primitives) {
        charge_budget(static_cast<double>(packed.bytes.size()), "its Draco data"); // Many may name the same bytes.
        archive(std::vector<char>(packed.bytes.begin(), packed.bytes.end()), packed.attributes);
    }
    Result<std::string> sent = platform::run_isolated(
        decoding_draco, request.str(),
        {.memory = budget.limit(), .seconds = seconds_for_any_file + seconds_per_mebibyte * mebibytes});
    if (!sent) {
        throw Failure("its Draco data is damaged: the decoder " + sent.error().message);
    }
    charge_budget(static_cast<double>(sent->size()), "its Draco data");
    return std::move(*sent);
}

/// For the elements at `offset` in the last buffer, which it moves past them.
int add_accessor(tinygltf::Model& gltf, std::size_t& offset, std::size_t count, int type, int component_type) {
    tinygltf::BufferView& view = gltf.bufferViews.emplace_back();
    view.buffer = static_cast<int>(gltf.buffers.size()) - 1;
    view.byteOffset = offset;
    view.byteLength = count * sizeof(float) * tinygltf::GetNumComponentsInType(type);
    offset += view.byteLength;
    tinygltf::Accessor& accessor = gltf.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(gltf.bufferViews.size()) - 1;
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = component_type;
    return static_cast<int>(gltf.accessors.size()) - 1;
}

} // namespace

const platform::IsolatedWork decoding_draco{"draco", decode_all};

void decode_draco_primitives(tinygltf::Model& gltf) {
    const std::vector<PackedPrimitive> primitives = packed_primitives(gltf);
    if (primitives.empty()) {
        return;
    }
    const LoadBudget outside_a_load;
    const LoadBudget& budget = LoadBudget::current() != nullptr ? *LoadBudget::current() : outside_a_load;
    const std::string sent = decode_isolated(primitives, budget);
    gltf.buffers.emplace_back().data.assign(sent.begin(), sent.end());
    std::size_t offset = 0;
    for (const PackedPrimitive& packed : primitives) {
        Header header{Outcome::damaged};
        if (offset + sizeof header <= sent.size()) {
            std::memcpy(&header, &sent[offset], sizeof header);
        }
        offset += sizeof header;
        if (header.outcome != Outcome::decoded) {
            throw GltfFault("meshes", packed.mesh,
                            header.outcome == Outcome::over_budget
                                ? "decoding its Draco data takes more than " + budget.description()
                                : "its Draco data is damaged, or lacks an attribute");
        }
        tinygltf::Primitive& primitive = *packed.primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.indices =
            add_accessor(gltf, offset, header.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        for (const PackedAttribute& attribute : packed.attributes) {
            primitive.attributes[attribute.name] =
                add_accessor(gltf, offset, header.vertices, attribute.type, TINYGLTF_COMPONENT_TYPE_FLOAT);
        }
    }
}

} // namespace marionette::formats
