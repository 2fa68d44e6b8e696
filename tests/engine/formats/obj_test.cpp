#include "engine/formats/readers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <glm/geometric.hpp>

namespace marionette {
using namespace formats;
namespace {

const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

Mesh mesh_in(const std::string& text) {
    return read_obj(ScratchFile(text).path()).or_throw();
}

} // namespace

TEST_CASE("a concave OBJ polygon is covered once, and gets its face's normal") {
    const Mesh ell = mesh_in("v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
    float area = 0;
    for (std::size_t first = 0; first < ell.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return ell.positions[ell.indices[first + i]]; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    CHECK(area == 3);
    CHECK(ell.normals == std::vector<glm::vec3>(6, {0, 0, 1}));
}

TEST_CASE("every spelling of an OBJ face reads alike") {
    const std::string face =
        GENERATE("f 1 2 3", "f -3 -2 -1", "f 1/1 2/1 3/1", "f 1//1 2//1 3//-1\r\n", "  f\t1/1/1 2/1/1 3/1/1 # a remark",
                 "f 1 2 \\\n 3", "mtllib absent.mtl\no thing\nusemtl red\ns 1\nf 1 2 3");
    CAPTURE(face);
    const Mesh mesh = mesh_in("\xEF\xBB\xBF" + three_vertices + "vt 0 0\nvn 0 0 5\n" + face);
    CHECK(mesh.positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(mesh.normals == std::vector<glm::vec3>(3, {0, 0, 1}));
    CHECK(mesh.indices == std::vector<std::uint32_t>{0, 1, 2});
}

TEST_CASE("an OBJ position with two normals becomes two vertices") {
    const Mesh mesh = mesh_in(three_vertices + "vn 0 0 1\nvn 0 0 -1\nf 1//1 2//1 3//1\nf 3//2 2//2 1//2\n");
    REQUIRE(mesh.positions.size() == 6);
    CHECK(mesh.normals[mesh.indices[3]] == glm::vec3{0, 0, -1});
}

TEST_CASE("a faulty OBJ file is refused with the line and the cause") {
    const auto [line, message] = GENERATE(table<std::string, std::string>({
        {"f 1 2 4", ":4: there is no vertex '4'"},
        {"f 0 1 2", ":4: there is no vertex '0'"},
        {"f -4 1 2", ":4: there is no vertex '-4'"},
        {"f 1//1 2//1 3//1", ":4: there is no normal '1'"},
        {"f 1 2", ":4: a face needs at least three corners"},
        {"v 1 2", ":4: three numbers are needed"},
        {"v 0,5 0 0", ":4: '0,5' is not a finite number"},
        {"vn nan 0 0", ":4: 'nan' is not a finite number"},
        {"l 1 2", ": there are no faces"},
    }));
    const auto mesh = read_obj(ScratchFile(three_vertices + line).path());
    REQUIRE(!mesh);
    CHECK_THAT(mesh.error().message, mentions(message));
}

} // namespace marionette
