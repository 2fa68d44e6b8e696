// Builds a chain of ball joints, and reaches for a point with it.
#include <marionette/solver.hpp>

#include <cstdio>

using namespace marionette;

int main() try {
    Skeleton skeleton;
    int last = skeleton.add({.name = "base", .kind = JointKind::ball});
    for (const char* name : {"shoulder", "elbow", "wrist"}) {
        last = skeleton.add({.name = name, .parent = last, .kind = JointKind::ball, .origin = {{0, 0.25, 0}}});
    }
    const int tip = skeleton.add({.name = "tip", .parent = last, .origin = {{0, 0.25, 0}}});

    Solver solver(skeleton); // Keep it from frame to frame: it takes all its memory here.
    Pose pose = rest_pose(skeleton);
    const std::array goals{Goal{.effector = tip, .position = Vec3{0.4, 0.5, -0.3}}};
    const Solution solution = solver.solve({.goals = goals}, pose);

    Pose world(pose.size());
    forward_kinematics(skeleton, pose, world);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const Vec3& at = world[joint].position;
        std::printf("%-8s %7.4f %7.4f %7.4f\n", skeleton[joint].name.c_str(), at.x, at.y, at.z);
    }
    return solution.status == SolveStatus::reached ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
