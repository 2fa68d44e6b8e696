#include "app/sandbox/scenes/crowd/crowd.hpp"

#include "engine/platform/platform.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace formats;
using namespace platform;
using namespace sandbox;
using namespace sandbox::crowd;
using namespace scenery;

TEST_CASE("on every frame, everyone in a crowd has their palms where their own take has its grips") {
    int count = 30;
    constexpr double dt = 1.0 / 90;
    MeshLibrary meshes;
    CrowdScene scene({meshes, assets_folder(), standing_rig().head}, count);
    REQUIRE(scene.people().size() == 30);
    const Input input;
    Feedback feedback;
    double widest = 0;
    for (int frame = 1; frame <= 1000; ++frame) { // Longer than any of the takes, which loop.
        scene.step({input, dt}, feedback);
        for (const CrowdScene::Person& person : scene.people()) {
            const RigState rig = person.take.rig_at(std::fmod(frame * dt, person.take.duration));
            for (const std::size_t side : both_sides) {
                widest = std::max(glm::distance(person.figure.arm(side).palm, rig.hands[side].grip.position), widest);
            }
        }
    }
    CHECK(widest < 0.005);
}

TEST_CASE("onlookers' takes differ from one another, and end as they begin") {
    for (unsigned seed = 0; seed < 50; ++seed) {
        const Take take = onlooker_take(seed);
        const auto hand = [](const Take& of, double time) { return of.rig_at(time).hands[right].grip.position; };
        CHECK(glm::distance(hand(take, 0), hand(take, take.duration)) < 1e-9);
        CHECK(glm::distance(hand(take, 1), hand(onlooker_take(seed + 1), 1)) > 1e-3);
    }
}

TEST_CASE("a crowd is listed mesh by mesh, so that its calls to the GPU do not grow with its size") {
    const auto changes_of_mesh = [](int count) {
        MeshLibrary meshes;
        const Shapes shapes(meshes, assets_folder());
        DrawList list;
        CrowdScene({meshes, assets_folder(), standing_rig().head}, count).draw(shapes, list);
        int changes = 0;
        for (std::size_t item = 1; item < list.items.size(); ++item) {
            changes += list.items[item].mesh != list.items[item - 1].mesh ? 1 : 0;
        }
        return changes;
    };
    CHECK(changes_of_mesh(200) == changes_of_mesh(10));
}

} // namespace marionette
