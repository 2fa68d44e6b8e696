#include "ik/skin/weights.hpp"
#include "ik/solvers/vector/kernels.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/ik/skin/tubes.hpp"
#include "tests/support/catch.hpp"

#include <marionette/skin.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace marionette {
using namespace ik;
namespace {

bool agree(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 2e-6F;
}

glm::mat4 turn_about(const glm::vec3& pivot, float degrees, const glm::vec3& axis) {
    return glm::translate(glm::rotate(glm::translate(glm::mat4(1), pivot), glm::radians(degrees), axis), -pivot);
}

const SkinWeights half_and_half{.starts = {0, 2}, .influences = {{0, 0.5F}, {1, 0.5F}}};
const Mesh cylinder = tube({0, 0, 0}, 0.2F, 2, 21, 12);
const SkinWeights cylinder_weights = distance_weights(cylinder.positions, resting_bones(upright_chain(2, 1)));

/// Runs of 16 vertices with 1 to 10 influences. In each run but the first of its kind, one vertex has one joint
/// changed, at every place in turn. Then come vertices with any number of any joints, and a run on `lone_joint`.
SkinWeights varied_weights(std::uint32_t lone_joint, Random& random) {
    SkinWeights weights;
    const auto add_vertex = [&](std::uint32_t count, const auto& joint_at) {
        double left = 1;
        for (std::uint32_t place = 0; place < count; ++place) {
            const double weight = place + 1 == count ? left : left * random.between(0.1, 0.6);
            weights.influences.push_back({joint_at(place), static_cast<float>(weight)});
            left -= weight;
        }
        weights.starts.push_back(static_cast<std::uint32_t>(weights.influences.size()));
    };
    for (std::uint32_t count = 1; count <= 10; ++count) {
        for (std::uint32_t changed = 0; changed <= 8 * count; ++changed) {
            for (std::uint32_t vertex = 0; vertex < 16; ++vertex) {
                add_vertex(count,
                           [&](std::uint32_t place) { return vertex * count + place + 1 == changed ? 10 : place; });
            }
        }
    }
    for (int vertex = 0; vertex < 200; ++vertex) {
        add_vertex(static_cast<std::uint32_t>(random.between(1, 8)),
                   [&](std::uint32_t) { return static_cast<std::uint32_t>(random.between(0, lone_joint)); });
    }
    for (int vertex = 0; vertex < 19; ++vertex) {
        add_vertex(1, [&](std::uint32_t) { return lone_joint; });
    }
    return weights;
}

} // namespace

TEST_CASE("a vertex shared by two joints lands half way along the chord") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {{1, 0, 0}}};
    const std::array joints{glm::mat4(1), glm::rotate(glm::mat4(1), glm::radians(90.0F), {0, 0, 1})};
    const Mesh posed = skin_mesh(Skinning::linear, bind, half_and_half, joints);
    CHECK(agree(posed.positions[0], {0.5F, 0.5F, 0}));
    CHECK(agree(posed.normals[0], glm::normalize(glm::vec3{1, 1, 0})));
}

TEST_CASE("a skinned normal stays normal to a stretched surface, and survives a collapsed one") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {glm::normalize(glm::vec3{1, 1, 0})}};
    const auto normal_under = [&](const glm::vec3& scale) {
        const std::array joints{glm::mat4(1), glm::scale(glm::mat4(1), scale)};
        return skin_mesh(Skinning::linear, bind, half_and_half, joints).normals[0];
    };
    CHECK(agree(normal_under({3, 1, 1}), glm::normalize(glm::vec3{1, 2, 0})));
    CHECK(normal_under({1, -1, -1}) == bind.normals[0]);
}

TEST_CASE("under every method, joints that move as one carry the mesh along, and the bind pose gives it back") {
    const Skinning method = GENERATE(Skinning::rigid, Skinning::linear, Skinning::dual_quaternion);
    const glm::mat4 turn = turn_about({1, 0, 2}, 130, {1, 2, 3});
    const glm::mat4 both = GENERATE_COPY(glm::mat4(1), turn, glm::scale(turn, {0.5F, 1, 0.7F}));
    const Mesh posed = skin_mesh(method, cylinder, cylinder_weights, std::array{both, both});
    for (std::size_t vertex = 0; vertex < cylinder.positions.size(); ++vertex) {
        REQUIRE(agree(posed.positions[vertex], both * glm::vec4(cylinder.positions[vertex], 1)));
        REQUIRE(agree(posed.normals[vertex],
                      glm::normalize(glm::transpose(glm::inverse(glm::mat3(both))) * cylinder.normals[vertex])));
    }
}

TEST_CASE("each build of the linear kernel agrees with the formula, however neighbours share their joints") {
    constexpr std::uint32_t collapsed = 11;
    Random random;
    std::vector<glm::mat4> joints(collapsed + 1, glm::scale(glm::mat4(1), glm::vec3(0)));
    std::generate_n(joints.begin(), collapsed, [&] {
        const glm::vec3 pivot = random.direction();
        const glm::mat4 turn = turn_about(pivot, 30, random.direction());
        return glm::scale(turn, glm::vec3(1.0 + 0.3 * random.direction()));
    });
    const SkinWeights weights = varied_weights(collapsed, random);
    const std::size_t count = weights.starts.size() - 1;
    Mesh bind;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        bind.positions.emplace_back(random.direction());
        bind.normals.emplace_back(random.direction());
    }
    Mesh posed = bind;
    std::fill(posed.normals.begin(), posed.normals.end(), glm::vec3(0));
    const std::size_t done = kernels_for(GENERATE(InstructionSet::fastest, InstructionSet::portable))
                                 .skin_vertices({bind.positions.data(), bind.normals.data(), weights.starts.data(),
                                                 weights.influences.data(), joints.data(), posed.positions.data(),
                                                 posed.normals.data(), count});
    REQUIRE(done == count - 3);
    for (std::size_t vertex = 0; vertex < done; ++vertex) {
        glm::dmat4 blended(0);
        for (std::uint32_t i = weights.starts[vertex]; i < weights.starts[vertex + 1]; ++i) {
            blended += glm::dmat4(joints[weights.influences[i].joint]) * double{weights.influences[i].weight};
        }
        const Vec3 normal = bind.normals[vertex];
        const glm::dmat3 linear(blended);
        REQUIRE(agree(posed.positions[vertex], blended * glm::dvec4(bind.positions[vertex], 1)));
        REQUIRE(agree(posed.normals[vertex], glm::determinant(linear) == 0
                                                 ? normal
                                                 : glm::normalize(glm::transpose(glm::inverse(linear)) * normal)));
    }
}

TEST_CASE("twisted by half a turn, a cylinder keeps its radius under dual quaternions and collapses under matrices") {
    const auto min_radius = [](Skinning method) {
        const std::array joints{glm::mat4(1), turn_about({0, 1, 0}, 180, {0, 1, 0})};
        float least = 1;
        for (const glm::vec3& position : skin_mesh(method, cylinder, cylinder_weights, joints).positions) {
            least = std::min(least, std::hypot(position.x, position.z));
        }
        return least;
    };
    CHECK_THAT(min_radius(Skinning::dual_quaternion), WithinAbs(0.2, 1e-6));
    CHECK_THAT(min_radius(Skinning::linear), WithinAbs(0, 1e-6));
}

TEST_CASE("dual quaternions take a shared vertex half way along the short arc about the joint") {
    const glm::vec3 pivot{3, -2, 1};
    const Mesh bind{.positions = {pivot + glm::vec3(1, 0, 0)}, .normals = {{1, 0, 0}}};
    const float first = GENERATE(0.0F, 100.0F, 140.0F, 200.0F, 250.0F); // Some pairs' quaternions differ in sign.
    const std::array joints{turn_about(pivot, first, {0, 0, 1}), turn_about(pivot, first + 100, {0, 0, 1})};
    const Mesh posed = skin_mesh(Skinning::dual_quaternion, bind, half_and_half, joints);
    const glm::vec3 half_way{std::cos(glm::radians(first + 50)), std::sin(glm::radians(first + 50)), 0};
    CHECK(agree(posed.positions[0], pivot + half_way));
    CHECK(agree(posed.normals[0], half_way));
}

TEST_CASE("dual quaternions blend a joint's scale, even to nothing") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {{1, 0, 0}}};
    const float scale = GENERATE(3.0F, 0.0F);
    const std::array joints{glm::mat4(1), glm::scale(glm::mat4(1), glm::vec3(scale))};
    CHECK(
        agree(skin_mesh(Skinning::dual_quaternion, bind, half_and_half, joints).positions[0], {(1 + scale) / 2, 0, 0}));
}

TEST_CASE("rigid skinning follows the heaviest joint alone") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {{1, 0, 0}}};
    const SkinWeights weights{.starts = {0, 2}, .influences = {{0, 0.4F}, {1, 0.6F}}};
    const Mesh posed =
        skin_mesh(Skinning::rigid, bind, weights, std::array{glm::mat4(1), turn_about({}, 90, {0, 0, 1})});
    CHECK(agree(posed.positions[0], {0, 1, 0}));
    CHECK(agree(posed.normals[0], {0, 1, 0}));
}

} // namespace marionette
