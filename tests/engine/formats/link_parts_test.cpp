#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"
#include "tests/support/catch.hpp"

#include <marionette/model.hpp>

#include <glm/common.hpp>

#include <fstream>
#include <numbers>
#include <random>

namespace marionette {
using namespace platform;
namespace {

namespace fs = std::filesystem;

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

// Each of these files holds the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0).
const std::string triangle_bytes = bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 0});
const std::string ascii_stl = "solid t\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\n"
                              "endloop\nendfacet\nendsolid t\n";
const std::string binary_stl =
    std::string(80, ' ') + bytes_of<std::uint32_t>({1, 0, 0, 0}) + triangle_bytes + std::string(2, '\0');
const std::string obj = "mtllib t.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nusemtl paint\nf 1 2 3\n";
const std::string collada = R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color>0 0.5 1 1</color></diffuse>
</lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="s"><float_array id="a" count="9">0 0 0 1 0 0 0 2 0</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices><triangles count="1" material="paint">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n"><translate>0 0 3</translate><instance_geometry url="#g">
<bind_material><technique_common><instance_material symbol="paint" target="#m"/></technique_common></bind_material>
</instance_geometry></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene>
</COLLADA>)";
const std::string gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"translation": [0, 0, 3], "children": [1]}, {"scale": [2, 1, 1], "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 1, 1]}}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "t.bin", "byteLength": 36}]})";

std::string glb() {
    std::string json = replaced(gltf, R"("uri": "t.bin", )", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return "glTF" + bytes_of<std::uint32_t>({2, size + 64, size}) + "JSON" + json +
           bytes_of<std::uint32_t>({36, 0x004E4942}) + triangle_bytes;
}

const glm::vec3 sky_blue{0, 0.214, 1}; // sRGB's 0, 0.5, 1.

bool near(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-3;
}

bool spans(const Mesh& mesh, const glm::vec3& min, const glm::vec3& max) {
    glm::vec3 low = mesh.positions.at(0);
    glm::vec3 high = low;
    for (const glm::vec3& position : mesh.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return near(low, min) && near(high, max);
}

/// Negative if it is inside out.
double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[first + i]]; };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

std::string mesh_tag(const std::string& file) {
    return "<mesh filename='" + file + "'/>";
}

std::string visual(const std::string& geometry, const std::string& more = "") {
    return "<visual><geometry>" + geometry + "</geometry>" + more + "</visual>";
}

/// A scratch folder, with the robot's file in shop/urdf.
class Workshop {
public:
    Workshop() = default;
    ~Workshop() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    /// `name` starts from beside the robot's file.
    void write(const std::string& name, const std::string& bytes) const {
        const fs::path path = (robot.parent_path() / name).lexically_normal();
        fs::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
    }

    [[nodiscard]] Model load(const std::string& link, const std::string& more = "") const {
        write("r.urdf", "<robot><link name='a'>" + link + "</link>" + more + "</robot>");
        return load_model(robot).or_throw();
    }

    [[nodiscard]] Part only_part(const std::string& geometry, const std::string& more = "") const {
        const Model model = load(visual(geometry, more));
        CAPTURE(model.warnings);
        REQUIRE(model.warnings.empty());
        REQUIRE(model.parts.size() == 1);
        return model.parts[0];
    }

    const fs::path folder = fs::temp_directory_path() / ("marionette-" + std::to_string(std::random_device()()));
    const fs::path robot = folder / "shop" / "urdf" / "r.urdf";
};

} // namespace

TEST_CASE_METHOD(Workshop, "a URDF box has its size, its place and flat faces") {
    const Mesh box = only_part("<box size='1 2 3'/>", "<origin xyz='5 0 0' rpy='0 0 1.5707963268'/>").mesh;
    CHECK(spans(box, {4, -0.5, -1.5}, {6, 0.5, 1.5}));
    CHECK(std::abs(volume_of(box) - 6) < 1e-4);
    CHECK(box.normals.size() == 24);
}

TEST_CASE_METHOD(Workshop, "a URDF cylinder is smooth round its side and sharp at its rims") {
    const Mesh cylinder = only_part("<cylinder radius='1' length='4'/>").mesh;
    CHECK(spans(cylinder, {-1, -1, -2}, {1, 1, 2}));
    CHECK(std::abs(volume_of(cylinder) / (4 * std::numbers::pi) - 1) < 0.02);
    for (std::size_t vertex = 0; vertex < cylinder.positions.size(); ++vertex) {
        const glm::vec3 at = cylinder.positions[vertex];
        const glm::vec3 normal = cylinder.normals[vertex];
        CHECK((near(normal, {at.x, at.y, 0}) || near(normal, {0, 0, at.z / 2})));
    }
}

TEST_CASE_METHOD(Workshop, "a URDF capsule has round ends beyond its length, and may be turned by a quaternion") {
    const Mesh capsule =
        only_part("<capsule radius='1' length='4'/>", "<origin xyz='5 0 0' quat_xyzw='1 0 0 1'/>").mesh;
    CHECK(spans(capsule, {4, -3, -1}, {6, 3, 1}));
    CHECK(std::abs(volume_of(capsule) / ((4 + 4.0 / 3) * std::numbers::pi) - 1) < 0.03);
}

TEST_CASE_METHOD(Workshop, "a URDF sphere's normals point away from its centre") {
    const Mesh sphere = only_part("<sphere radius='2'/>").mesh;
    CHECK(spans(sphere, glm::vec3(-2), glm::vec3(2)));
    for (std::size_t vertex = 0; vertex < sphere.positions.size(); ++vertex) {
        CHECK(glm::dot(sphere.normals[vertex], sphere.positions[vertex] / 2.0F) > 0.995);
    }
}

TEST_CASE_METHOD(Workshop, "a link's STL may be text or binary, scaled, and mirrored") {
    write("t.STL", GENERATE(ascii_stl, binary_stl));
    const Part part = only_part("<mesh filename='t.STL' scale='-2 1 1'/>");
    CHECK(spans(part.mesh, {-2, 0, 0}, {0, 2, 0}));
    CHECK(part.mesh.normals == std::vector<glm::vec3>(3, {0, 0, 1}));
    const auto corner = [&](std::size_t i) { return part.mesh.positions[part.mesh.indices[i]]; };
    CHECK(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z > 0);
    CHECK(part.colour == glm::vec3(0.5));
}

TEST_CASE_METHOD(Workshop, "a link's COLLADA mesh keeps its axes, and takes its unit, nodes and colour") {
    write("t.dae", replaced(collada, "Z_UP", GENERATE("Z_UP", "Y_UP", "X_UP")));
    const Part part = only_part(mesh_tag("t.dae"));
    CHECK(spans(part.mesh, {0, 0, 0.03}, {0.01, 0.02, 0.03}));
    CHECK(near(part.colour, sky_blue));
}

TEST_CASE_METHOD(Workshop, "a link's glTF mesh is placed by its nodes, and turned from Y up to Z up") {
    write("t.gltf", gltf);
    write("t.bin", triangle_bytes);
    write("t.glb", glb());
    const Part part = only_part(mesh_tag(GENERATE("t.gltf", "t.glb")));
    CHECK(spans(part.mesh, {0, -3, 0}, {2, -3, 2}));
    CHECK(near(part.mesh.normals.at(0), {0, -1, 0}));
    CHECK(near(part.colour, {0, 0.5, 1}));
}

TEST_CASE_METHOD(Workshop, "a link's colour is the URDF's, inline or by name, if its mesh has none") {
    write("t.stl", GENERATE(ascii_stl, binary_stl));
    const std::string mesh = mesh_tag("t.stl");
    const Model model = load(visual(mesh) + visual(mesh, "<material name='red'/>") +
                                 visual(mesh, "<material name='red'><color rgba='0 1 0 1'/></material>"),
                             "<material name='red'><color rgba='1 0 0 1'/></material>");
    REQUIRE(model.parts.size() == 3);
    CHECK(spans(model.parts[0].mesh, {0, 0, 0}, {1, 2, 0}));
    CHECK(model.parts[0].colour == glm::vec3(0.5));
    CHECK(near(model.parts[1].colour, {1, 0, 0}));
    CHECK(near(model.parts[2].colour, {0, 1, 0}));
}

TEST_CASE_METHOD(Workshop, "a URDF's material colours only the faces that their mesh file leaves plain") {
    const std::string red = "<material name='red'><color rgba='1 0 0 1'/></material>";
    write("t.dae", collada);
    CHECK(near(only_part(mesh_tag("t.dae"), red).colour, sky_blue));

    write("t.obj", obj + "vt 0 0\nusemtl wood\nf 1/1 2/1 3/1\nusemtl bare\nf 1 2 3\n");
    write("t.mtl", "newmtl paint\nKd 0 0.5 1\nnewmtl wood\nmap_Kd t.ppm\nnewmtl bare\n");
    write("t.ppm", "P6 1 1 255 abc");
    const Model model = load(visual(mesh_tag("t.obj"), red));
    REQUIRE(model.parts.size() == 3);
    CHECK(near(model.parts[0].colour, sky_blue));
    CHECK((model.parts[1].texture && model.parts[1].colour == glm::vec3(1)));
    CHECK(near(model.parts[2].colour, {1, 0, 0}));
}

TEST_CASE_METHOD(Workshop, "the warnings about a link's mesh are the robot's") {
    write("t.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\nv 1 1 1\n");
    const Model model = load(visual(mesh_tag("t.obj")));
    REQUIRE(model.warnings.size() == 1);
    CHECK_THAT(model.warnings[0], mentions("cut short"));
}

TEST_CASE_METHOD(Workshop, "a package address with no package is looked for beside the robot") {
    write("t.stl", ascii_stl);
    CHECK(spans(only_part(mesh_tag(GENERATE("package://t.stl", "package:///t.stl"))).mesh, {0, 0, 0}, {1, 2, 0}));
}

TEST_CASE_METHOD(Workshop, "a mesh is found by every kind of address") {
    write("../meshes/t.stl", ascii_stl);
    write("../../ros/old/t.stl", ascii_stl);
    write("../../install/share/new/t.stl", ascii_stl);
    set_environment_variable("ROS_PACKAGE_PATH", platform::path_list_separator + (folder / "ros").string());
    set_environment_variable("AMENT_PREFIX_PATH", (folder / "install").string());
    for (const std::string& address :
         std::vector<std::string>{"../meshes/t.stl", "..\\meshes\\T.STL",
                                  "file://" + (folder / "shop/meshes/t.stl").string(), "package://shop/meshes/t.stl",
                                  "package://renamed/meshes/t.stl", "package://old/t.stl", "package://new/t.stl"}) {
        CAPTURE(address);
        CHECK(spans(only_part(mesh_tag(address)).mesh, {0, 0, 0}, {1, 2, 0}));
    }
    set_environment_variable("ROS_PACKAGE_PATH", std::nullopt);
    set_environment_variable("AMENT_PREFIX_PATH", std::nullopt);
}

TEST_CASE_METHOD(Workshop, "missing meshes fall back to the collision shape, then a capsule, with one warning") {
    const Model model =
        load(visual(mesh_tag("gone.dae")), "<link name='b'>" + visual(mesh_tag("lost.dae")) +
                                               "<collision><geometry><box size='2 2 2'/></geometry></collision></link>"
                                               "<joint name='j' type='fixed'><parent link='a'/><child link='b'/>"
                                               "<origin xyz='1 0 0'/></joint>");
    REQUIRE(model.parts.size() == 2);
    CHECK(spans(model.parts[0].mesh, glm::vec3(-0.03), {1.03, 0.03, 0.03}));
    CHECK(model.parts[1].joint == 1);
    CHECK(spans(model.parts[1].mesh, glm::vec3(-1), glm::vec3(1)));
    REQUIRE(model.warnings.size() == 1);
    CHECK_THAT(model.warnings[0], mentions("gone.dae: no such file"));

    const Model bare = load_model(robot, {.shapes = false}).or_throw();
    CHECK(bare.parts.empty());
    CHECK(bare.warnings.empty());
}

TEST_CASE_METHOD(Workshop, "an unseen link's collision shape is drawn only to fill in for its parent's mesh") {
    const std::string unseen = "<link name='b'><collision><geometry><box size='2 2 2'/></geometry></collision></link>"
                               "<joint name='j' type='fixed'><parent link='a'/><child link='b'/></joint>";
    CHECK(load(visual("<sphere radius='1'/>"), unseen).parts.size() == 1);
    CHECK(load(visual(mesh_tag("gone.dae")), unseen).parts.at(1).joint == 1);
}

TEST_CASE_METHOD(Workshop, "a robot with no visuals at all is drawn by its collision shapes") {
    const Model model = load("<collision><geometry><sphere radius='1'/></geometry></collision>");
    CHECK(spans(model.parts.at(0).mesh, glm::vec3(-1), glm::vec3(1)));
    CHECK(model.warnings.empty());
}

TEST_CASE_METHOD(Workshop, "a damaged mesh is a warning that names the cause") {
    write("t.bin", triangle_bytes);
    write("../outside.bin", triangle_bytes);
    const std::vector<std::array<std::string, 3>> cases{
        {"t.stl", binary_stl.substr(0, 100), "not a whole STL file"},
        {"t.dae", collada.substr(0, 300), "a tag is cut short"},
        {"t.obj", "v 0 0 0\nf 1 2 3\n", "t.obj:2: there is no vertex"},
        {"t.glb", glb().substr(0, 90), "cut short"},
        {"t.gltf", replaced(gltf, "t.bin", "../outside.bin"), "outside.bin"},
        {"t.gltf", replaced(gltf, R"("count": 3)", R"("count": 4)"), "past the end of its buffer"},
        {"t.gltf", replaced(gltf, "[1]", "[0]"), "in a loop"},
        {"t.gltf", replaced(gltf, R"("mesh": 0)", R"("mesh": 7)"), "there is no mesh 7"},
        {"t.ply", "ply", "must be STL, COLLADA, OBJ or glTF"}};
    for (const auto& [name, bytes, cause] : cases) {
        write(name, bytes);
        const Model model = load(visual(mesh_tag(name)));
        REQUIRE(model.warnings.size() == 1);
        CHECK_THAT(model.warnings[0], mentions(cause));
        CHECK(model.parts.size() == 1);
    }
}

TEST_CASE("our own arm has all of its meshes, and is light to draw") {
    const Model arm = load_model(ASSETS_DIR "/robots/arm7.urdf").or_throw();
    CHECK(arm.up == Vec3{0, 0, 1});
    CHECK(arm.warnings.empty());
    std::size_t triangles = 0;
    for (const Part& part : arm.parts) {
        triangles += part.mesh.indices.size() / 3;
    }
    CHECK(triangles > 1000);
    CHECK(triangles <= 6000);
}

} // namespace marionette
