/* Builds an arm of three hinges, reaches for a point, and prints where its joints are.
 * cc -std=c99 reach.c $(pkg-config --cflags --libs marionette) */
#include <marionette/marionette.h>

#include <stdio.h>
#include <stdlib.h>

enum { JOINTS = 4 };

static void check(MarionetteError error) {
    if (error != MARIONETTE_OK) {
        fprintf(stderr, "%s\n", marionette_error_message());
        exit(1);
    }
}

int main(void) {
    static const char* const names[JOINTS] = {"turret", "shoulder", "elbow", "tip"};
    MarionetteJoint joints[JOINTS];
    for (int i = 0; i < JOINTS; ++i) {
        check(marionette_joint_defaults(&joints[i]));
        joints[i].name = names[i];
        joints[i].parent = i - 1;
        joints[i].kind = i == JOINTS - 1 ? MARIONETTE_FIXED : MARIONETTE_HINGE;
        joints[i].origin.position.y = i == 0 ? 0 : 0.3;
        joints[i].axis = i == 0 ? (MarionetteVec3){0, 1, 0} : (MarionetteVec3){1, 0, 0};
    }
    MarionetteSkeleton* skeleton;
    MarionetteSolver* solver;
    check(marionette_skeleton_create(joints, JOINTS, &skeleton));
    check(marionette_solver_create(skeleton, &solver));

    const MarionetteGoal goal = {
        .effector = JOINTS - 1, .parts = MARIONETTE_GOAL_POSITION, .pose.position = {0.3, 0.5, -0.2}, .weight = 1};
    const MarionetteProblem problem = {.goals = &goal, .goal_count = 1, .search = 1};
    MarionetteTransform pose[JOINTS];
    MarionetteTransform world[JOINTS];
    MarionetteSolution solution;
    check(marionette_skeleton_rest_pose(skeleton, pose, JOINTS));
    check(marionette_solver_solve(solver, &problem, pose, JOINTS, &solution));
    check(marionette_forward_kinematics(skeleton, pose, world, JOINTS));

    for (int i = 0; i < JOINTS; ++i) {
        printf("%-8s %7.4f %7.4f %7.4f\n", names[i], world[i].position.x, world[i].position.y, world[i].position.z);
    }
    marionette_solver_destroy(solver);
    marionette_skeleton_destroy(skeleton);
    return solution.status == MARIONETTE_REACHED ? 0 : 1;
}
