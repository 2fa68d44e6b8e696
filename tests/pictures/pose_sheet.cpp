// Draws twenty poses that are common in VR, each from outside and from the eyes. scripts/pose-sheet runs it.
#include "app/sandbox/figure/figure.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"
#include "tests/pictures/stage.hpp"

#include <fmt/format.h>

namespace marionette {
using namespace figure;
using namespace ik;
using namespace scenery;
namespace {

/// As a right hand, from the eyes: where the wrist is, and where the fingers and the thumb point.
struct Hand {
    Vec3 wrist;
    Vec3 fingers;
    Vec3 thumb;
    float squeeze = 1;
};

struct Sample {
    const char* name;
    Hand left; ///< In a mirror.
    Hand right;
    glm::dvec2 look{0, -15}; ///< Degrees to the left, and up.
    double crouch = 0;
};

constexpr Vec3 up{0, 1, 0};
constexpr Vec3 ahead{0, 0, -1};
constexpr Vec3 inward{-1, 0, 0};
constexpr Hand hanging{{0.23, -0.74, 0.03}, {0, -1, -0.3}, ahead, 0};
constexpr Hand ready{{0.2, -0.45, -0.2}, ahead, up, 0};
constexpr Hand out_to_the_side{{0.72, -0.21, 0.07}, -inward, ahead, 0};
constexpr Hand overhead{{0.2, 0.33, 0}, up, inward, 0};
constexpr Hand guard{{0.12, -0.2, -0.2}, {-0.2, 1, -0.5}, {-0.5, 0, 1}};
constexpr Hand typing{{0.13, -0.48, -0.2}, {-0.2, 0, -1}, inward, 0};
constexpr Hand behind{{0.08, -0.62, 0.26}, {-1, -0.7, 0}, up, 0};
constexpr Hand pushing{{0.2, -0.22, -0.42}, {0, 1, -0.5}, inward, 0};

const std::array<Sample, 20> samples{{
    {"At ease", hanging, hanging, {0, -65}},
    {"Ready", ready, ready, {0, -30}},
    {"Aiming a pistol", hanging, {{0.08, -0.13, -0.45}, ahead, up}, {0, -5}},
    {"Aiming with both hands",
     {{0.05, -0.17, -0.38}, {-0.3, 0, -1}, up},
     {{0.05, -0.13, -0.39}, {-0.2, 0, -1}, up},
     {0, -5}},
    {"A rifle", {{0.02, -0.25, -0.42}, {-0.5, 0.3, -1}, -inward}, {{0.14, -0.24, -0.12}, {-0.3, 0.2, -1}, up}, {0, -5}},
    {"Drawing a bow", {{0.08, -0.15, -0.58}, ahead, up}, {{0.12, -0.12, 0.08}, {-0.3, 0, -1}, up}, {0, 0}},
    {"A boxer's guard", guard, guard, {0, -10}},
    {"A sword's guard", {{0.06, -0.48, -0.22}, {-0.4, 0, -1}, up}, {{0.06, -0.39, -0.27}, {-0.4, 0, -1}, up}},
    {"Reading a watch", {{0.02, -0.29, -0.22}, {-1, 0.1, -0.3}, {0, 0.2, 1}}, hanging, {5, -45}},
    {"Shoulder holster", hanging, {{-0.05, -0.32, -0.08}, {-1, 0.2, 0.5}, up}, {20, -45}},
    {"Hip holster", ready, {{0.26, -0.6, 0.1}, {0, -1, -0.3}, ahead}, {-20, -45}},
    {"Over the shoulder", hanging, {{0.19, -0.02, 0.05}, {-0.1, 0.2, 1}, {-0.5, -1, 0}}},
    {"T-pose", out_to_the_side, out_to_the_side},
    {"Hands up", overhead, overhead, {0, 50}},
    {"Arms crossed",
     {{-0.06, -0.42, -0.1}, {-1, 0.2, 0.2}, up, 0},
     {{-0.06, -0.37, -0.15}, {-1, 0.2, 0.2}, up, 0},
     {0, -50}},
    {"Behind the back", behind, behind},
    {"Typing", typing, typing, {0, -45}},
    {"Pushing a door", pushing, pushing},
    {"Pouring", ready, {{0.16, -0.3, -0.33}, {-0.3, 0, -1}, {-1, -0.9, 0}}, {0, -30}},
    {"Picking something up",
     {{0.22, -0.5, 0.02}, {0, -1, -1}, ahead, 0},
     {{0.14, -0.62, -0.08}, {0, -1, -0.4}, inward, 0},
     {0, -60},
     0.6},
}};

HandPose hand_pose(std::size_t side, const Hand& hand, const Vec3& eyes) {
    const Vec3 y = -glm::normalize(hand.fingers);
    const Vec3 z = -glm::normalize(across(hand.thumb, y));
    const Rigid wrist{eyes + hand.wrist, glm::quat_cast(glm::dmat3(glm::cross(y, z), y, z))};
    return {as_right(side, wrist * Rigid{-wrist_in_right_grip}), hand.squeeze, hand.squeeze};
}

void draw_samples(const std::filesystem::path& folder, const Humanoid* avatar) {
    MeshLibrary meshes;
    const Shapes shapes(meshes, ASSETS_DIR);
    Figure figure(meshes, ASSETS_DIR, avatar);
    Stage stage(meshes, shapes, {480, 480});
    for (const Sample& sample : samples) {
        const Vec3 eyes{0, 1.6 - sample.crouch, 0};
        const Quat look = euler_rotation(glm::radians(Vec3{sample.look.y, sample.look.x, 0}));
        const Rigid head = Rigid{eyes + neck_in_head, look} * Rigid{-neck_in_head};
        figure.set_profile({.eye_height = 1.6});
        figure.step(head, {hand_pose(left, sample.left, eyes), hand_pose(right, sample.right, eyes)},
                    SolverKind::automatic, 0);
        const Rigid outside = Rigid{{0, 1.05, 0}, euler_rotation({-0.15, 2.5, 0})} * Rigid{{0, 0, 3}};
        for (const bool own_eyes : {false, true}) {
            DrawList list{.shadow_centre = eyes};
            figure.draw(list);
            const Camera camera =
                own_eyes ? Camera{head, {-1.2, 1.2, 1.2, -1.2}} : Camera{outside, {-0.38, 0.38, 0.38, -0.38}};
            stage.photograph(
                std::move(list), own_eyes ? seen_by::eyes : seen_by::third_person, {camera, camera},
                folder / fmt::format("{:02}{} {}.png", &sample - samples.data(), own_eyes ? 'b' : 'a', sample.name));
        }
    }
}

} // namespace
} // namespace marionette

int main(int count, char** arguments) try {
    using namespace marionette;
    std::optional<Humanoid> avatar;
    if (count > 2) {
        avatar = as_humanoid(load_model(arguments[2]).or_throw()).or_throw();
    }
    draw_samples(count > 1 ? arguments[1] : ".", avatar ? &*avatar : nullptr);
    return 0;
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
