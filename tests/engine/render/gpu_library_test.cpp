#include "engine/render/gpu_library.hpp"
#include "tests/engine/render/validated_gpu.hpp"

#include <thread>

namespace marionette {
using namespace gpu;
using namespace render;
namespace {

/// Every vertex has this X.
MeshAsset marked_mesh(std::size_t vertices, float mark) {
    return {{.positions = {vertices, glm::vec3{mark, 0, 0}},
             .normals = {vertices, glm::vec3{0, 0, 1}},
             .indices = {0, 1, 2}}};
}

struct Uploads : ValidatedGpu {
    void frame(const DrawList& list = {}) {
        run_once(gpu, [&](VkCommandBuffer commands) { uploaded.update(commands, list); });
    }

    bool holds(MeshId id, float mark) {
        const MeshRange& range = uploaded.meshes().ranges[id];
        const VkBufferCopy part{range.first_vertex * sizeof(GpuVertex), 0, range.vertex_count * sizeof(GpuVertex)};
        const Buffer read(gpu, part.size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::readback);
        run_once(gpu, [&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, uploaded.meshes().vertices, read, 1, &part);
        });
        return std::ranges::all_of(read.mapped<GpuVertex>().first(range.vertex_count),
                                   [&](const GpuVertex& vertex) { return vertex.position.x == mark; });
    }

    MeshLibrary library;
    GpuLibrary uploaded{gpu, library};
};

} // namespace

TEST_CASE_METHOD(Uploads, "only a new mesh is uploaded, and the others outlast growth and the reuse of an id") {
    const MeshId kept = library.add(marked_mesh(1000, 1));
    const MeshId replaced = library.add(marked_mesh(500, 2));
    frame();
    const std::size_t at_first = uploaded.bytes_uploaded();

    library.remove(replaced);
    const MeshId small = library.add(marked_mesh(100, 3));
    REQUIRE(small == replaced);
    frame({.items = {{.mesh = small}}});
    CHECK(uploaded.bytes_uploaded() - at_first == staged_size(library[small]));

    const std::size_t room = uploaded.meshes().vertices.size();
    const MeshId large = library.add(marked_mesh(100'000, 4));
    frame({.items = {{.mesh = large}}});
    CHECK(uploaded.meshes().vertices.size() > room);
    CHECK(holds(kept, 1));
    CHECK(holds(small, 3));
    CHECK(holds(large, 4));
}

TEST_CASE_METHOD(Uploads, "what is not drawn yet is spread over frames, and may be removed on the way") {
    frame();
    const Texture picture{1024, 1024, std::vector<std::uint8_t>(std::size_t{4} << 20, 200)};
    for (int count = 0; count < 4; ++count) {
        library.add_texture(picture);
    }
    const MeshId mesh = library.add(marked_mesh(100'000, 5));
    frame();
    library.remove_texture(3);
    library.remove(mesh);
    for (int frames = 0; !library.is_uploaded(library.revision()); ++frames) {
        REQUIRE(frames < 10'000);
        const std::size_t before = uploaded.bytes_uploaded();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        frame();
        CHECK(uploaded.bytes_uploaded() - before < 2 * picture.pixels.size());
    }
    CHECK(uploaded.bytes_uploaded() / picture.pixels.size() == 3);
}

TEST_CASE("runs that are given back join up, and are used again") {
    RangeAllocator allocator;
    const std::array firsts{allocator.allocate(10), allocator.allocate(20), allocator.allocate(30),
                            allocator.allocate(5)};
    CHECK(firsts == std::array<std::uint32_t, 4>{0, 10, 30, 60});
    allocator.release(0, 10);
    allocator.release(30, 30);
    allocator.release(10, 20);
    CHECK(allocator.allocate(55) == 0);
    allocator.release(60, 5);
    CHECK(allocator.allocate(8) == 55);
    CHECK(allocator.capacity() == 65);
}

} // namespace marionette
