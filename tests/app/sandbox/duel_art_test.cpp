#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/figure/fencer_model.hpp"
#include "app/sandbox/scenes/duel/arena.hpp"
#include "app/sandbox/scenes/duel/weapons.hpp"
#include "tests/support/catch.hpp"

#include <map>

namespace marionette {
using namespace figure;
using namespace sandbox::duel;

TEST_CASE("the arena is paved, and nothing of it stands where the fighters can go") {
    MeshLibrary meshes;
    MeshLease lease(meshes);
    DrawList list;
    Arena(lease).draw(list);
    double nearest = far_m;
    double paved = 0;
    std::size_t triangles = 0;
    for (const DrawItem& item : list.items) {
        const Mesh& mesh = *meshes[item.mesh].mesh;
        triangles += mesh.indices.size() / 3;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](std::size_t which) { return Vec3(mesh.positions[mesh.indices[first + which]]); };
            if (item.shading == Shading::floor && item.glow == 0) {
                paved += glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
            }
            for (std::size_t which = 0; which < 3 && item.shading == Shading::baked; ++which) {
                const Vec3 midway = (corner(which) + corner((which + 1) % 3)) / 2.0;
                for (const Vec3& point : {corner(which), midway}) {
                    nearest = std::min(nearest, std::max(std::abs(point.x), std::abs(point.z)));
                }
            }
        }
    }
    CHECK(nearest > 5);
    CHECK(paved > half_turn * 7.6 * 7.6); // A gap or a triangle that faces down would leave less.
    CHECK(triangles < 5000);              // Software rendering has no margin for more.
}

TEST_CASE("a blade is as long as asked, and keeps to the rod that collides for it") {
    const auto shape = GENERATE(SwordShape::sabre, SwordShape::arming_sword, SwordShape::longsword);
    const double length = GENERATE(0.9, 1.15);
    const Mesh blade = blade_mesh(shape, length);
    std::map<float, std::pair<float, float>> edges; // The least and the greatest y, at each z.
    for (const glm::vec3& position : blade.positions) {
        auto& [low, high] = edges.try_emplace(position.z, position.y, position.y).first->second;
        low = std::min(low, position.y);
        high = std::max(high, position.y);
    }
    CHECK(std::abs(edges.begin()->first + length) < 1e-6);
    CHECK(edges.rbegin()->first == 0);
    for (const auto& [z, edge] : edges) {
        CHECK(std::abs(edge.first + edge.second) / 2 < 0.02);
    }
}

TEST_CASE("every livery has the same joints, hands and height") {
    const RestingFigure usual = as_humanoid(fencer_model()).or_throw().figure;
    const auto livery = GENERATE(Livery::warden, Livery::knight, Livery::challenger);
    const RestingFigure other = as_humanoid(fencer_model(livery)).or_throw().figure;
    CHECK(other.bones == usual.bones);
    CHECK(other.places == usual.places);
    CHECK(other.floor == usual.floor);
    CHECK(std::abs(other.top.value() - usual.top.value()) < 0.005);
    for (std::size_t side = 0; side < 2; ++side) {
        CHECK(glm::distance(other.palms[side].value(), usual.palms[side].value()) < 1e-6);
    }
}

} // namespace marionette
