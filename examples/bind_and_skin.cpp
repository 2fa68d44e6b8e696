// Binds a tube to two bones, bends it by a right angle, and prints it as an OBJ file.
#include <marionette/skin.hpp>

#include <cstdio>

using namespace marionette;

namespace {

/// 1 long and 0.1 across, standing on the origin.
Mesh tube() {
    constexpr std::uint32_t rings = 21;
    constexpr std::uint32_t sides = 12;
    Mesh mesh;
    for (std::uint32_t vertex = 0; vertex < rings * sides; ++vertex) {
        const std::uint32_t ring = vertex / sides;
        const Vec3 outward = euler_rotation({0, full_turn * vertex / sides, 0}) * Vec3{1, 0, 0};
        mesh.normals.emplace_back(outward);
        mesh.positions.emplace_back(0.05 * outward + Vec3{0, ring / (rings - 1.0), 0});
        if (const std::uint32_t next = ring * sides + (vertex + 1) % sides; ring + 1 < rings) {
            mesh.indices.insert(mesh.indices.end(), {vertex, next, next + sides, vertex, next + sides, vertex + sides});
        }
    }
    return mesh;
}

} // namespace

int main() try {
    Skeleton skeleton;
    const int root = skeleton.add({.name = "root"});
    const int elbow = skeleton.add(
        {.name = "elbow", .parent = root, .kind = JointKind::hinge, .origin = {{0, 0.5, 0}}, .axis = {0, 0, 1}});
    skeleton.add({.name = "tip", .parent = elbow, .origin = {{0, 0.5, 0}}});

    // Once: bind the mesh as the skeleton rests.
    const Mesh mesh = tube();
    Pose pose = rest_pose(skeleton);
    Pose world(pose.size());
    forward_kinematics(skeleton, pose, world);
    const SkinWeights weights = automatic_weights(Weighting::smooth, mesh, skeleton, bones_of(skeleton, world));
    const Skin skin = skin_at(world_matrices(skeleton, pose));

    // For each pose: bend it.
    pose[elbow] = local_transform(skeleton[elbow], {half_turn / 2});
    const std::vector<glm::mat4> matrices = skinning_matrices(skin, world_matrices(skeleton, pose));
    const Mesh bent = skin_mesh(Skinning::dual_quaternion, mesh, weights, matrices);

    for (const glm::vec3& position : bent.positions) {
        std::printf("v %.4f %.4f %.4f\n", position.x, position.y, position.z);
    }
    for (std::size_t i = 0; i < bent.indices.size(); i += 3) {
        std::printf("f %u %u %u\n", bent.indices[i] + 1, bent.indices[i + 1] + 1, bent.indices[i + 2] + 1);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
