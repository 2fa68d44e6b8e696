// body_film FOLDER TAKE RATE [AVATAR]: draws a take's body from two sides, frame by frame. scripts/body-film runs it.
#include "app/sandbox/figure/figure.hpp"
#include "engine/formats/take/take.hpp"
#include "tests/pictures/stage.hpp"

#include <fmt/format.h>

namespace marionette {
namespace {

void draw_frames(const std::filesystem::path& folder, const formats::Take& take, int rate,
                 const figure::Humanoid* avatar) {
    constexpr int steps_a_second = 120;
    constexpr double step_s = 1.0 / steps_a_second;
    MeshLibrary meshes;
    const scenery::Shapes shapes(meshes, ASSETS_DIR);
    figure::Figure figure(meshes, ASSETS_DIR, avatar);
    Stage stage(meshes, shapes, {600, 720});
    Vec3 centre = take.rig_at(0).head.position;
    for (int step = 0, frame = 0; step * step_s <= take.duration; ++step) {
        const RigState rig = take.rig_at(step * step_s);
        const auto hand = [&](std::size_t side) { return figure::HandPose{rig.hands[side].grip, 0.3F, 0.3F}; };
        figure.step(rig.head, {hand(left), hand(right)}, SolverKind::automatic, step_s, by_role(rig.trackers, {}));
        centre = glm::mix(centre, figure.pose().joints[BodyJoint::hips].position, step == 0 ? 1 : 5 * step_s);
        centre.y = 0.85;
        if (step * rate < frame * steps_a_second) {
            continue;
        }
        DrawList list{.shadow_centre = centre};
        figure.draw(list);
        const auto from = [&](double yaw) {
            return Camera{Rigid{centre, euler_rotation({-0.14, yaw, 0})} * Rigid{{0, 0, 3}},
                          {-0.325, 0.325, 0.39, -0.39}};
        };
        stage.photograph(std::move(list), seen_by::third_person, {from(2.7), from(1.45)},
                         folder / fmt::format("{:05}.png", frame++));
    }
}

} // namespace
} // namespace marionette

int main(int count, char** arguments) try {
    using namespace marionette;
    if (count < 4) {
        throw Failure("usage: body_film FOLDER TAKE RATE [AVATAR]");
    }
    std::optional<figure::Humanoid> avatar;
    if (count > 4) {
        avatar = figure::as_humanoid(load_model(arguments[4]).or_throw()).or_throw();
    }
    draw_frames(arguments[1], formats::read_take(arguments[2]).or_throw(), std::stoi(arguments[3]),
                avatar ? &*avatar : nullptr);
    return 0;
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
