// Shoulders, elbows and wrists from the three poses that a headset and two controllers give.
#include <marionette/body.hpp>

#include <cstdio>

using namespace marionette;

namespace {

void print(const char* side, const char* joint, const Rigid& frame) {
    std::printf("%s_%-9s %7.4f %7.4f %7.4f\n", side, joint, frame.position.x, frame.position.y, frame.position.z);
}

} // namespace

int main() {
    Body body(Profile{.eye_height = 1.6}); // Whatever the profile leaves out is guessed.

    // In a game these come from OpenXR each frame: the view's pose and the two grip poses, in stage space.
    const Rigid head{.position = {0, 1.6, 0}};
    const Quat held_out = euler_rotation({half_turn / 2, 0, 0});
    const Grips grips{Rigid{{-0.25, 1.15, -0.35}, held_out}, Rigid{{0.25, 1.4, -0.45}, held_out}};
    const BodyPose& pose = body.step(head, grips, 1.0 / 90);

    for (const std::size_t side : {0, 1}) {
        const char* name = side == 0 ? "left" : "right";
        print(name, "shoulder", pose.arms[side].upper_arm);
        print(name, "elbow", pose.arms[side].forearm);
        print(name, "wrist", pose.arms[side].hand);
    }
}
