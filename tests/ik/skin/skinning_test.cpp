#include "ik/skin/linear_blend.hpp"
#include "ik/skin/weights.hpp"
#include "tests/support/catch.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace marionette {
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

const SkinWeights half_and_half{.starts = {0, 2}, .influences = {{0, 0.5F}, {1, 0.5F}}};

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

TEST_CASE("a vertex shared by two joints lands half way along the chord") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {{1, 0, 0}}};
    const std::array joints{glm::mat4(1), glm::rotate(glm::mat4(1), glm::radians(90.0F), {0, 0, 1})};
    const Mesh posed = skin_linear_blend(bind, half_and_half, joints);
    CHECK(agree(posed.positions[0], {0.5F, 0.5F, 0}));
    CHECK(agree(posed.normals[0], glm::normalize(glm::vec3{1, 1, 0})));
}

TEST_CASE("a skinned normal stays normal to a stretched surface, and survives a collapsed one") {
    const Mesh bind{.positions = {{1, 0, 0}}, .normals = {glm::normalize(glm::vec3{1, 1, 0})}};
    const auto normal_under = [&](const glm::vec3& scale) {
        const std::array joints{glm::mat4(1), glm::scale(glm::mat4(1), scale)};
        return skin_linear_blend(bind, half_and_half, joints).normals[0];
    };
    CHECK(agree(normal_under({3, 1, 1}), glm::normalize(glm::vec3{1, 2, 0})));
    CHECK(normal_under({1, -1, -1}) == bind.normals[0]);
}

} // namespace marionette
