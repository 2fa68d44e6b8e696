/* Marionette's C interface, in libmarionette. It is C99.
 *
 * Space: right-handed, in radians and seconds. Bodies are in metres, with +Y up and -Z forward.
 * Errors: a function that can fail returns a MarionetteError, and marionette_error_message says why. It then changes
 *   neither its object nor its outputs, except that a handle which it was to create is set to NULL. Every pointer,
 * size, index and number is checked; only that a pointer really has as many elements as its count says is left to you.
 * Memory: no pointer that you pass is kept. Destroying NULL does nothing, and objects may be destroyed in any order.
 * Threads: use each object from one thread at a time. A skeleton never changes, so it may be shared.
 * Later releases keep every function, struct and constant here as it is, so a program needs no rebuilding. They may add
 *   more, and then raise MARIONETTE_API_VERSION. */
#ifndef MARIONETTE_H
#define MARIONETTE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MARIONETTE_BUILDING)
#define MARIONETTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MARIONETTE_API __attribute__((visibility("default")))
#else
#define MARIONETTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Versions and errors */

#define MARIONETTE_API_VERSION 1

/* The library's own MARIONETTE_API_VERSION. It serves programs that were built with that one or an earlier one. */
MARIONETTE_API int32_t marionette_api_version(void);
/* Such as "0.1.0". */
MARIONETTE_API const char* marionette_version(void);

typedef int32_t MarionetteError;
enum {
    MARIONETTE_OK = 0,
    MARIONETTE_INVALID_ARGUMENT = 1,
    MARIONETTE_OUT_OF_MEMORY = 2,
    MARIONETTE_INTERNAL_ERROR = 3
};

/* The cause of this thread's last error, in UTF-8, or "" if it has had none. It lasts until the next error. */
MARIONETTE_API const char* marionette_error_message(void);

/* Geometry */

typedef struct MarionetteVec3 {
    double x, y, z;
} MarionetteVec3;

/* One that you give may have any length but zero. */
typedef struct MarionetteQuat {
    double x, y, z, w;
} MarionetteQuat;

typedef struct MarionettePose {
    MarionetteVec3 position;
    MarionetteQuat orientation;
} MarionettePose;

/* It scales, then rotates, then translates. */
typedef struct MarionetteTransform {
    MarionetteVec3 position;
    MarionetteQuat orientation;
    MarionetteVec3 scale;
} MarionetteTransform;

/* A pose that may be missing, such as that of a hand which is not tracked. */
typedef struct MarionetteOptionalPose {
    MarionettePose pose;
    int32_t present; /* If zero, `pose` is not read. */
} MarionetteOptionalPose;

/* Skeletons. A pose of a skeleton is one transform for each joint, in its parent's frame. */

#define MARIONETTE_NO_JOINT (-1)

enum { MARIONETTE_FIXED = 0, MARIONETTE_HINGE = 1, MARIONETTE_SLIDER = 2, MARIONETTE_BALL = 3, MARIONETTE_FREE = 4 };

/* A joint's values are a hinge's angle, a slider's distance, a ball's X, Y and Z angles (X is applied first), or a free
 * joint's translation and then three angles. */
typedef struct MarionetteJoint {
    const char* name;           /* UTF-8, or NULL for "joint_INDEX". */
    int32_t parent;             /* An earlier joint, or MARIONETTE_NO_JOINT. */
    int32_t kind;               /* MARIONETTE_FIXED and so on. */
    MarionetteTransform origin; /* In the parent's frame, with every value zero. */
    MarionetteVec3 axis;        /* Of a hinge, a slider or a cone, in the joint's own frame. */
    double lower[3], upper[3];  /* A hinge or slider uses the first. They may be infinite. */
    double rest[6];
    double cone_swing; /* If above zero, a ball is limited by this angle from its axis, and by `cone_twist`. */
    double cone_twist[2];
    double max_speed;        /* For a controller; zero if it is unknown. */
    double mimic_multiplier; /* A mimic's value is its source's times this, plus the offset. */
    double mimic_offset;
    int32_t mimic_source; /* A hinge or slider that is no mimic itself, or MARIONETTE_NO_JOINT. */
} MarionetteJoint;

/* A fixed root at the origin, with no limits. */
MARIONETTE_API MarionetteError marionette_joint_defaults(MarionetteJoint* joint);

typedef struct MarionetteSkeleton MarionetteSkeleton;

/* From 1 to 100,000 joints. */
MARIONETTE_API MarionetteError marionette_skeleton_create(const MarionetteJoint* joints, size_t joint_count,
                                                          MarionetteSkeleton** skeleton);
MARIONETTE_API void marionette_skeleton_destroy(MarionetteSkeleton* skeleton);
MARIONETTE_API MarionetteError marionette_skeleton_joint_count(const MarionetteSkeleton* skeleton, size_t* joint_count);
/* Gives MARIONETTE_NO_JOINT if none has that name. */
MARIONETTE_API MarionetteError marionette_skeleton_find(const MarionetteSkeleton* skeleton, const char* name,
                                                        int32_t* joint);
MARIONETTE_API MarionetteError marionette_skeleton_rest_pose(const MarionetteSkeleton* skeleton,
                                                             MarionetteTransform* pose, size_t joint_count);
/* A joint's transform for six values, of which it uses as many as it has. Limits are not applied. */
MARIONETTE_API MarionetteError marionette_joint_transform(const MarionetteSkeleton* skeleton, int32_t joint,
                                                          const double* values, MarionetteTransform* local);
/* The reverse: the six values within limits that come nearest to a transform. */
MARIONETTE_API MarionetteError marionette_joint_values(const MarionetteSkeleton* skeleton, int32_t joint,
                                                       const MarionetteTransform* local, double* values);
/* Each joint's transform in the skeleton's space. `world` may be `pose`. */
MARIONETTE_API MarionetteError marionette_forward_kinematics(const MarionetteSkeleton* skeleton,
                                                             const MarionetteTransform* pose,
                                                             MarionetteTransform* world, size_t joint_count);

/* Inverse kinematics on any skeleton */

enum { MARIONETTE_GOAL_POSITION = 1, MARIONETTE_GOAL_ORIENTATION = 2, MARIONETTE_GOAL_POLE = 4 };

typedef struct MarionetteGoal {
    int32_t effector;
    int32_t parts;       /* A sum of MARIONETTE_GOAL_ flags. The other parts are not read. */
    MarionettePose pose; /* In the skeleton's space. */
    MarionetteVec3 pole; /* The way that the elbow or knee should point. */
    double weight;       /* Its priority when goals conflict; above zero. */
} MarionetteGoal;

enum {
    MARIONETTE_SOLVER_AUTO = 0,
    MARIONETTE_SOLVER_ANALYTIC = 1,
    MARIONETTE_SOLVER_CCD = 2,
    MARIONETTE_SOLVER_FABRIK = 3,
    MARIONETTE_SOLVER_JACOBIAN = 4,
    MARIONETTE_SOLVER_CCD_TEXTBOOK = 5,
    MARIONETTE_SOLVER_FABRIK_TEXTBOOK = 6
};

/* All zeros are the defaults. */
typedef struct MarionetteProblem {
    const MarionetteGoal* goals;
    size_t goal_count;
    const int32_t* locked; /* Joints that must not move. */
    size_t locked_count;
    const MarionetteTransform* preferred; /* NULL, or a pose to approach with the freedom that the goals leave. */
    double tolerance;                     /* In the skeleton's unit and in radians; zero for 1e-5 of the chain. */
    int32_t max_iterations;               /* Zero for the usual budget. */
    int32_t solver;                       /* MARIONETTE_SOLVER_AUTO and so on. */
    int32_t search; /* If not zero, it restarts when it is stuck, and the pose may jump. Leave it zero to follow. */
} MarionetteProblem;

enum { MARIONETTE_REACHED = 0, MARIONETTE_OUT_OF_REACH = 1, MARIONETTE_BLOCKED = 2, MARIONETTE_OUT_OF_ITERATIONS = 3 };

typedef struct MarionetteSolution {
    int32_t status; /* MARIONETTE_REACHED and so on. A miss is no error. */
    int32_t iterations;
    double position_error; /* The largest among the goals. */
    double angle_error;
} MarionetteSolution;

typedef struct MarionetteSolver MarionetteSolver;

MARIONETTE_API MarionetteError marionette_solver_create(const MarionetteSkeleton* skeleton, MarionetteSolver** solver);
MARIONETTE_API void marionette_solver_destroy(MarionetteSolver* solver);
/* Moves `pose` to meet the goals, or as near as it can. A problem that the chosen solver cannot take is an error. */
MARIONETTE_API MarionetteError marionette_solver_solve(MarionetteSolver* solver, const MarionetteProblem* problem,
                                                       MarionetteTransform* pose, size_t joint_count,
                                                       MarionetteSolution* solution);

/* One end effector, on plain values. A set has n of them, root first; a batch is `count` sets, one after another. */

typedef struct MarionetteChain MarionetteChain;

MARIONETTE_API MarionetteError marionette_chain_create(const MarionetteSkeleton* skeleton, int32_t effector,
                                                       MarionetteChain** chain);
MARIONETTE_API void marionette_chain_destroy(MarionetteChain* chain);
MARIONETTE_API MarionetteError marionette_chain_size(const MarionetteChain* chain, size_t* n);
/* For each value, its joint and its limits. A ball has three values. */
MARIONETTE_API MarionetteError marionette_chain_joints(const MarionetteChain* chain, int32_t* joints, double* lower,
                                                       double* upper, size_t n);
MARIONETTE_API MarionetteError marionette_chain_forward(MarionetteChain* chain, const double* values, size_t n,
                                                        size_t count, MarionettePose* poses);
/* For each set, 6 rows of n numbers: the effector's linear and then angular velocity, along the skeleton's axes. */
MARIONETTE_API MarionetteError marionette_chain_jacobian(MarionetteChain* chain, const double* values, size_t n,
                                                         size_t count, double* jacobians);
/* Searches for each pose. `starts` is NULL for the middle of each range, or a batch; it may be `values`. `reached` gets
 * 1 or 0 for each. */
MARIONETTE_API MarionetteError marionette_chain_solve(MarionetteChain* chain, const MarionettePose* poses,
                                                      const double* starts, size_t n, size_t count, double tolerance,
                                                      double* values, uint8_t* reached);

/* A whole person, from a headset, two controllers and any trackers */

/* Trackers are in this order: waist, chest, left and right foot, left and right knee, left and right elbow. */
#define MARIONETTE_TRACKER_COUNT 8
#define MARIONETTE_BODY_JOINT_COUNT 22

/* In metres. A length of zero is estimated from the eye height, and that from the first head pose. So all zeros will
 * do. */
typedef struct MarionetteProfile {
    double eye_height, shoulder_width, upper_arm, forearm, thigh, shin, foot, hip_width;
    MarionetteOptionalPose hand_in_grip; /* The right wrist, in its OpenXR grip's frame. Its fingers lie along -Y. */
    MarionetteOptionalPose mounts[MARIONETTE_TRACKER_COUNT]; /* Each tracker, in the frame of its part of the body. */
    int32_t seated;
} MarionetteProfile;

typedef struct MarionetteBodyInput {
    MarionettePose head;             /* Between the eyes, facing -Z. */
    MarionetteOptionalPose grips[2]; /* OpenXR's grip poses, left first. */
    MarionetteOptionalPose trackers[MARIONETTE_TRACKER_COUNT];
    MarionetteVec3 travel; /* The velocity at which a joystick carries the person. The poses include that motion. */
    double floor;          /* Its height. */
} MarionetteBodyInput;

/* Measures someone who stands in a T-pose and looks ahead. Any other pose is an error. */
MARIONETTE_API MarionetteError marionette_calibrate(const MarionettePose* head, const MarionettePose* left_grip,
                                                    const MarionettePose* right_grip, MarionetteProfile* profile);
/* VRM 1.0's name for each of a body's joints, from "hips"; NULL past the last. */
MARIONETTE_API const char* marionette_body_joint_name(int32_t joint);

typedef struct MarionetteBody MarionetteBody;

MARIONETTE_API MarionetteError marionette_body_create(const MarionetteProfile* profile, MarionetteBody** body);
MARIONETTE_API void marionette_body_destroy(MarionetteBody* body);
/* `seconds` is the time since the last step. `joints` may be NULL with a count of zero; else it gets a frame at the
 * head of each bone, none of which has a turn in a T-pose that faces -Z. */
MARIONETTE_API MarionetteError marionette_body_step(MarionetteBody* body, const MarionetteBodyInput* input,
                                                    double seconds, MarionettePose* joints, size_t joint_count);
/* Says that later poses are moved by this, as after a snap turn. It must keep +Y up. */
MARIONETTE_API MarionetteError marionette_body_teleport(MarionetteBody* body, const MarionettePose* new_from_old);
/* Forgets the past, as a recentre requires. */
MARIONETTE_API MarionetteError marionette_body_reset(MarionetteBody* body);

/* Retargeting: a body's pose on any humanoid */

typedef struct MarionetteBone {
    const char* name; /* As in VRM 1.0, such as "leftUpperArm". */
    int32_t joint;
} MarionetteBone;

/* How far each hand's fingers are curled, from 0 to 1, left first. */
typedef struct MarionetteFingers {
    double trigger[2]; /* The index finger. */
    double squeeze[2]; /* The others. */
} MarionetteFingers;

typedef struct MarionetteAvatar MarionetteAvatar;

/* Fits a skeleton, in its rest pose, to the person that `body` follows. That must have had a step, or an eye height in
 * its profile. Bones that are not given are found by their joints' names or by shape. With `stretch`, the arms change
 * length so that the palms are always on the grips. */
MARIONETTE_API MarionetteError marionette_avatar_create(const MarionetteSkeleton* skeleton, const MarionetteBone* bones,
                                                        size_t bone_count, const MarionetteBody* body, int32_t stretch,
                                                        MarionetteAvatar** avatar);
MARIONETTE_API void marionette_avatar_destroy(MarionetteAvatar* avatar);
/* The joint that was taken for a bone, or MARIONETTE_NO_JOINT. */
MARIONETTE_API MarionetteError marionette_avatar_bone(const MarionetteAvatar* avatar, const char* name, int32_t* joint);
/* Where to put the skeleton's own space in the world. It scales and turns upright, and never changes. */
MARIONETTE_API MarionetteError marionette_avatar_placement(const MarionetteAvatar* avatar,
                                                           MarionetteTransform* placement);
/* Gives the skeleton's pose for the body's last step. Call it once for each. `fingers` may be NULL. */
MARIONETTE_API MarionetteError marionette_avatar_step(MarionetteAvatar* avatar, const MarionetteBody* body,
                                                      const MarionetteFingers* fingers, MarionetteTransform* pose,
                                                      size_t joint_count);

/* A robot that follows targets within its limits. Its values are one number for each joint of the skeleton, of which
 * those of hinges and sliders are used. A start outside the limits is an error. Lengths are in metres. */

/* Triangles. Each array has three numbers for each vertex or triangle. */
typedef struct MarionetteMesh {
    const float* positions;
    const float* normals; /* Only skinning reads them. NULL has them computed. */
    size_t vertex_count;
    const uint32_t* indices;
    size_t triangle_count;
} MarionetteMesh;

/* With triangles, a mesh that convex pieces are fitted to. With none, the convex hull of its vertices: so one makes a
 * sphere, and two a capsule. */
typedef struct MarionetteShape {
    MarionetteMesh mesh; /* In the joint's frame. */
    double radius;       /* It is grown by this. */
    int32_t joint;
} MarionetteShape;

/* Links stay where the dot product of a point and the normal, which is of unit length, is at least the height. */
typedef struct MarionettePlane {
    MarionetteVec3 normal;
    double height;
} MarionettePlane;

typedef struct MarionetteTool {
    int32_t effector;
    int32_t position_only;
} MarionetteTool;

/* All zeros are the defaults. */
typedef struct MarionetteControlSetup {
    const MarionetteTool* tools;
    size_t tool_count;
    const int32_t* driven; /* Joints that follow a value of their own, as a gripper's do. */
    size_t driven_count;
    const MarionetteShape* shapes;
    size_t shape_count;
    const MarionettePlane* planes;
    size_t plane_count;
    const int32_t* skipped; /* Two joints for each pair of links that needs no check. */
    size_t skipped_count;
    const double* posture;       /* NULL for the start, or values that spare joints drift toward. */
    const double* accelerations; /* NULL, or a limit for each joint. */
    double acceleration;         /* Else this one for all; zero for 10. */
    double clearance;            /* The gap that links slide at; zero for 0.005. */
} MarionetteControlSetup;

enum {
    MARIONETTE_HINDRANCE_NONE = 0,
    MARIONETTE_HINDRANCE_SPEED = 1,
    MARIONETTE_HINDRANCE_REACH = 2,
    MARIONETTE_HINDRANCE_JOINT_LIMIT = 3,
    MARIONETTE_HINDRANCE_COLLISION = 4,
    MARIONETTE_HINDRANCE_PLANE = 5,
    MARIONETTE_HINDRANCE_UNWINDING = 6
};

typedef struct MarionetteToolStatus {
    MarionettePose pose;
    double position_error;
    double angle_error;
    int32_t hindrance; /* What keeps it from its target. */
    int32_t joint;     /* The one that is at its limit. */
} MarionetteToolStatus;

typedef struct MarionetteController MarionetteController;

MARIONETTE_API MarionetteError marionette_controller_create(const MarionetteSkeleton* skeleton,
                                                            const MarionetteControlSetup* setup, const double* start,
                                                            size_t joint_count, MarionetteController** controller);
MARIONETTE_API void marionette_controller_destroy(MarionetteController* controller);
/* A target for each tool, and for each driven joint or for none. What has no target stops. */
MARIONETTE_API MarionetteError marionette_controller_step(MarionetteController* controller,
                                                          const MarionetteOptionalPose* tools, size_t tool_count,
                                                          const double* driven, size_t driven_count, double seconds);
/* `velocities` may be NULL. */
MARIONETTE_API MarionetteError marionette_controller_state(const MarionetteController* controller, double* values,
                                                           double* velocities, size_t joint_count);
MARIONETTE_API MarionetteError marionette_controller_tool(const MarionetteController* controller, size_t tool,
                                                          MarionetteToolStatus* status);
/* Jumps to these values, at rest. A joint that is neither driven nor above a tool keeps its start. */
MARIONETTE_API MarionetteError marionette_controller_reset(MarionetteController* controller, const double* values,
                                                           size_t joint_count);

/* Skinning */

enum { MARIONETTE_WEIGHTS_RIGID = 0, MARIONETTE_WEIGHTS_DISTANCE = 1, MARIONETTE_WEIGHTS_SMOOTH = 2 };
enum { MARIONETTE_SKINNING_RIGID = 0, MARIONETTE_SKINNING_LINEAR = 1, MARIONETTE_SKINNING_DUAL_QUATERNION = 2 };

typedef struct MarionetteInfluence {
    int32_t joint;
    float weight;
} MarionetteInfluence;

typedef struct MarionetteSkin MarionetteSkin;

/* Binds a mesh, which is in the skeleton's space, to the rest pose, by MARIONETTE_WEIGHTS_SMOOTH or another method. */
MARIONETTE_API MarionetteError marionette_skin_create(const MarionetteSkeleton* skeleton, const MarionetteMesh* mesh,
                                                      int32_t weighting, MarionetteSkin** skin);
/* The same with your own weights: `per_vertex` for each vertex, which are scaled to sum to 1. */
MARIONETTE_API MarionetteError marionette_skin_create_weighted(const MarionetteSkeleton* skeleton,
                                                               const MarionetteMesh* mesh,
                                                               const MarionetteInfluence* influences, size_t per_vertex,
                                                               MarionetteSkin** skin);
MARIONETTE_API void marionette_skin_destroy(MarionetteSkin* skin);
/* For an engine that skins by itself: each vertex's `per_vertex` largest weights, scaled to sum to 1 and padded with
 * zeros. */
MARIONETTE_API MarionetteError marionette_skin_weights(const MarionetteSkin* skin, MarionetteInfluence* influences,
                                                       size_t per_vertex, size_t vertex_count);
/* Three numbers for each vertex, in the skeleton's space. `normals` may be NULL. */
MARIONETTE_API MarionetteError marionette_skin_deform(MarionetteSkin* skin, int32_t skinning,
                                                      const MarionetteTransform* pose, size_t joint_count,
                                                      float* positions, float* normals, size_t vertex_count);

#ifdef __cplusplus
}
#endif

#endif
