#include "ik/skin/weights.hpp"
#include "tests/ik/skin/tubes.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;
namespace {

/// The weight of each of three joints at one point.
glm::vec3 weights_at(const glm::vec3& point, const std::vector<Bone>& bones) {
    glm::vec3 by_joint(0);
    for (const Influence& influence : distance_weights({&point, 1}, bones).influences) {
        by_joint[static_cast<int>(influence.joint)] = influence.weight;
    }
    return by_joint;
}

bool agree(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-6F;
}

float weight_of(const SkinWeights& weights, std::size_t vertex, std::uint32_t joint) {
    float weight = 0;
    for (std::uint32_t i = weights.starts[vertex]; i < weights.starts[vertex + 1]; ++i) {
        weight += weights.influences[i].joint == joint ? weights.influences[i].weight : 0;
    }
    return weight;
}

/// Bound to two bones of `unit` each, with every weight checked.
SkinWeights bound_smoothly(const Mesh& mesh, double unit = 1) {
    const Skeleton chain = upright_chain(2, unit);
    SkinWeights weights = smooth_weights(mesh, chain, resting_bones(chain));
    REQUIRE(weights.starts.size() == mesh.positions.size() + 1);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        REQUIRE(std::min(weight_of(weights, vertex, 0), weight_of(weights, vertex, 1)) >= 0);
        REQUIRE_THAT(weight_of(weights, vertex, 0) + weight_of(weights, vertex, 1), WithinAbs(1, 1e-6));
    }
    return weights;
}

float largest_difference(const SkinWeights& a, const SkinWeights& b, std::size_t vertices) {
    float largest = 0;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        largest = std::max(largest, std::abs(weight_of(a, vertex, 1) - weight_of(b, vertex, 1)));
    }
    return largest;
}

const Mesh plain_tube = tube({0, 0, 0}, 0.2F, 2, 80, 24);

} // namespace

TEST_CASE("a bone twice as far has a sixteenth of the weight, in any unit") {
    const double unit = GENERATE(1e-20, 1.0, 1e20);
    const std::vector<Bone> bones{{0, Vec3(-5, 1, 0) * unit, Vec3(9, 1, 0) * unit},
                                  {1, Vec3(2, 0, 0) * unit, Vec3(7, 0, 0) * unit},
                                  {2, Vec3(0, 0, 99) * unit, Vec3(0, 0, 99) * unit}};
    CHECK(agree(weights_at({0, 0, 0}, bones), {16.0F / 17, 1.0F / 17, 0}));
}

TEST_CASE("a vertex on a bone belongs to it, and one on a joint to both bones") {
    const std::vector<Bone> bones{{0, {0, 0, 0}, {1, 0, 0}}, {1, {1, 0, 0}, {2, 0, 0}}};
    CHECK(weights_at({0.5F, 0, 0}, bones) == glm::vec3{1, 0, 0});
    CHECK(weights_at({1, 0, 0}, bones) == glm::vec3{0.5F, 0.5F, 0});
}

TEST_CASE("a joint with two children counts once, and a lone root is a point") {
    const Skeleton skeleton({{.name = "fork"},
                             {.parent = 0, .origin = {.position = {1, 0, 0}}},
                             {.name = "lone", .origin = {.position = {0, 2, 0}}},
                             {.parent = 0, .origin = {.position = {-1, 0, 0}}}});
    Pose world(4);
    forward_kinematics(skeleton, rest_pose(skeleton), world);
    CHECK(agree(weights_at({0, 1, 0}, bones_of(skeleton, world)), {0.5F, 0, 0.5F}));
}

TEST_CASE("a last joint that can move gets a bone, and a joint that does not deform gets none") {
    const Skeleton skeleton({{.name = "stage"},
                             {.parent = 0, .kind = JointKind::ball, .origin = {.position = {0, 1, 0}}},
                             {.parent = 1, .kind = JointKind::ball, .origin = {.position = {0, 2, 0}}}});
    Pose world(3);
    forward_kinematics(skeleton, rest_pose(skeleton), world);
    const std::vector<Bone> bones = bones_of(skeleton, world, {false, true, true});
    const SkinWeights weights = rigid_weights(std::array<glm::vec3, 3>{{{1, 0, 0}, {1, 2.9, 0}, {1, 3.1, 0}}}, bones);
    CHECK(weight_of(weights, 0, 1) == 1);
    CHECK(weight_of(weights, 1, 1) == 1);
    CHECK(weight_of(weights, 2, 2) == 1);
}

TEST_CASE("smooth weights on a tube follow the heat equation") {
    // Along a tube of radius r, w - r^2 w'' is a step at the joint, so w falls off as exp(-y / r) / 2.
    const SkinWeights weights = bound_smoothly(plain_tube);
    for (std::size_t vertex = 0; vertex < plain_tube.positions.size(); ++vertex) {
        const double above = plain_tube.positions[vertex].y - 1;
        const double tail = std::exp(-std::abs(above) / 0.2) / 2;
        REQUIRE_THAT(weight_of(weights, vertex, 1), WithinAbs(above > 0 ? 1 - tail : tail, 0.015));
    }
}

TEST_CASE("a ring of vertices at a joint is shared evenly, however it is rounded") {
    const float unit = GENERATE(1.0F, 0.01F, 0.7F);
    const SkinWeights weights = bound_smoothly(tube({0, 0, 0}, 0.2F * unit, 2 * unit, 11, 12), unit);
    CHECK_THAT(weight_of(weights, 5 * 13, 1), WithinAbs(0.5, 1e-3));
}

TEST_CASE("smooth weights are the same in any unit, inside out, and beside an island with no bone") {
    const SkinWeights expected = bound_smoothly(plain_tube);
    const auto same = [&](const SkinWeights& weights) {
        return largest_difference(weights, expected, plain_tube.positions.size()) < 1e-4F;
    };
    for (const float unit : {1e-12F, 1e12F}) {
        CHECK(same(bound_smoothly(tube({0, 0, 0}, 0.2F * unit, 2 * unit, 80, 24), unit)));
    }
    Mesh inside_out = plain_tube;
    std::reverse(inside_out.indices.begin(), inside_out.indices.end());
    CHECK(same(bound_smoothly(inside_out)));
    CHECK(same(bound_smoothly(joined(plain_tube, tube({3, 1, 0}, 0.5F, 0.7F, 2, 4)))));
    CHECK(same(bound_smoothly(joined(plain_tube, tube({0.1F, 0.7F, 0}, 0.05F, 0.2F, 2, 4))))); // Within the tube.
}

TEST_CASE("a seam stays shut: vertices in one place get the same weights, even in loose triangles") {
    const SkinWeights whole = bound_smoothly(plain_tube);
    Mesh loose;
    for (const std::uint32_t index : plain_tube.indices) {
        loose.indices.push_back(static_cast<std::uint32_t>(loose.positions.size()));
        loose.positions.push_back(plain_tube.positions[index] + glm::vec3(loose.positions.size() % 2 == 0 ? 1e-6 : 0));
    }
    const SkinWeights weights = bound_smoothly(loose);
    for (std::size_t corner = 0; corner < loose.positions.size(); ++corner) {
        REQUIRE_THAT(weight_of(weights, corner, 1), WithinAbs(weight_of(whole, plain_tube.indices[corner], 1), 1e-4));
    }
    for (std::size_t ring = 0; ring < 80; ++ring) {
        REQUIRE(weight_of(whole, 25 * ring, 1) == weight_of(whole, 25 * ring + 24, 1));
    }
}

TEST_CASE("holes, fins, flat triangles, stray vertices and a vertex on a bone hardly change smooth weights") {
    Mesh broken = plain_tube;
    broken.indices.erase(broken.indices.begin() + 4500, broken.indices.begin() + 4506);
    broken.positions.insert(broken.positions.end(), {{0.23F, 1.2F, 0}, {0, 0.05F, 0}, {9, 9, 9}});
    broken.indices.insert(broken.indices.end(),
                          {2000, 1181, 1206, /**/ 2001, 30, 31, /**/ 3, 3, 4, /**/ 100, 125, 150});
    CHECK(largest_difference(bound_smoothly(broken), bound_smoothly(plain_tube), plain_tube.positions.size()) < 0.05F);
}

TEST_CASE("a thick limb's skin does not follow a thin neighbour's bone that is nearer") {
    const Skeleton skeleton({{.kind = JointKind::ball},
                             {.kind = JointKind::ball, .origin = {.position = {0.38, 0, 0}}},
                             {.parent = 0, .origin = {.position = {0, 1, 0}}},
                             {.parent = 1, .origin = {.position = {0, 1, 0}}}});
    const Mesh thick = tube({0, 0, 0}, 0.25F, 1, 10, 24);
    const Mesh both = joined(thick, tube({0.38F, 0, 0}, 0.05F, 1, 10, 24));
    const SkinWeights smooth = smooth_weights(both, skeleton, resting_bones(skeleton));
    for (std::size_t vertex = 0; vertex < both.positions.size(); ++vertex) {
        REQUIRE(weight_of(smooth, vertex, vertex < thick.positions.size() ? 0 : 1) == 1);
    }
    CHECK(weight_of(distance_weights(both.positions, resting_bones(skeleton)), 6, 1) > 0.9F);
}

TEST_CASE("a skeleton's fit tells its size, and how much of it is inside the mesh") {
    const auto fit = [](double bone, float aside) {
        return measure_fit(tube({aside, 0, 0}, 0.1F, 2, 10, 12), resting_bones(upright_chain(2, bone)));
    };
    CHECK_THAT(fit(1, 0).size_ratio, WithinAbs(1, 0.02));
    CHECK_THAT(fit(100, 0).size_ratio, WithinAbs(100, 2));
    CHECK_THAT(fit(1, 0).share_inside, WithinAbs(1, 1e-9));
    CHECK_THAT(fit(2, 0).share_inside, WithinAbs(0.5, 1e-9));
    CHECK(fit(1, 0.3F).share_inside == 0);
}

} // namespace marionette
