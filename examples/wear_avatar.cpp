// Wears an avatar from a file, and gives an engine its local pose in each frame.
#include <marionette/retarget.hpp>

#include <cstdio>

using namespace marionette;

int main(int count, char** arguments) try {
    const Model model = load_model(count > 1 ? arguments[1] : "avatar.vrm").or_throw();
    const Profile profile{.eye_height = 1.65};
    Body body(profile);
    Retarget avatar = wear(model, proportions_for(profile, 0)).or_throw();
    Pose pose(model.skeleton.size());

    constexpr double frame = 1.0 / 90;
    const Quat held_out = euler_rotation({half_turn / 2, 0, 0});
    for (int step = 0; step <= 180; ++step) {
        // In a game these come from OpenXR. Here a joystick carries someone ahead at a metre a second.
        const Vec3 eyes{0, 1.65, -step * frame};
        BodyInput input{.head = {eyes}, .travel = {0, 0, -1}};
        input.grips = {Rigid{eyes + Vec3{-0.2, -0.45, -0.3}, held_out}, Rigid{eyes + Vec3{0.2, -0.3, -0.35}, held_out}};
        avatar.step(input.head, body.follow(input, frame), {curl_fingers(0, 0), curl_fingers(1, 1)}, frame);
        avatar.local_pose(pose); // Rotations, and the position of the hips.
    }

    // An engine puts the model at avatar.placement(), and does this part itself.
    const std::vector<glm::dmat4> frames = world_matrices(model.skeleton, pose);
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        const Vec3 at = matrix_of(avatar.placement()) * frames[joint][3];
        std::printf("%s %.4f %.4f %.4f\n", model.skeleton[joint].name.c_str(), at.x, at.y, at.z);
    }
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
