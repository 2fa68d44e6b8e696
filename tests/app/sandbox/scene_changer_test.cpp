#include "tests/app/sandbox/live_sandbox.hpp"
#include "tests/support/catch.hpp"

namespace marionette::sandbox {

TEST_CASE("a scene that loads while the user moves it and changes the solver is the one that a replay opens") {
    const auto move_and_change = [](RunningSandbox& run) {
        run.input.head = {{0.3, 1.4, 0.7}, glm::angleAxis(0.9, Vec3{0, 1, 0})};
        run.send("place_scene");
        run.send("solver", "fabrik");
        run.step();
    };
    const auto outcome = [](const RunningSandbox& run) {
        return std::tuple(*run.sandbox.scene().status().pose, run.sandbox.targets()[0].pose.position,
                          run.sandbox.targets()[0].effector);
    };
    const auto live = [&] {
        LiveSandbox run;
        run.send("scene", "arms");
        run.shell.take_loaded_scene(/*after_upload=*/true); // It starts, and with no renderer cannot finish.
        move_and_change(run);
        run.run_until_logged(3);
        CHECK(run.log.back().name == "scene");
        return outcome(run);
    }();
    RunningSandbox replay;
    move_and_change(replay);
    replay.send("scene", "arms");
    CHECK((outcome(replay) == live));
}

TEST_CASE("a new scene waits until its meshes are on the GPU") {
    LiveSandbox run;
    run.meshes.note_uploaded(run.meshes.revision());
    const std::size_t before = run.meshes.revision();
    run.send("scene", "robot");
    for (int frame = 0; frame < 200 || run.meshes.revision() == before; ++frame) {
        run.frame(/*after_upload=*/true);
    }
    CHECK(run.scene() == "chain");
    for (int frame = 0; frame < 60'000 && run.log.empty(); ++frame) {
        run.meshes.note_uploaded(run.meshes.revision());
        run.frame(/*after_upload=*/true);
    }
    CHECK(run.scene() == "robot");
}

TEST_CASE("live, a file that cannot be read leaves the scene and says why") {
    LiveSandbox run;
    run.send("open", "/no/such/model.glb");
    run.run_until_logged(1);
    CHECK(run.scene() == "chain");
    CHECK(run.sandbox.prompt().starts_with("/no/such/model.glb: "));
}

TEST_CASE("a calibration that turns out not to be saved says so, however late") {
    LiveSandbox run;
    std::promise<bool> saved;
    int saves = 0;
    run.sandbox.options().save_profile = [&](const Profile& /*profile*/) {
        ++saves;
        return saved.get_future();
    };
    run.send("calibrate");
    run.input.head = standing_rig().head;
    for (const float trigger : {0.0F, 0.0F, 1.0F}) {
        for (const std::size_t side : both_sides) {
            const double sign = side == left ? -1 : 1;
            run.input.hands[side] = {.tracked = true, .buttons = {.trigger = trigger}};
            run.input.hands[side].grip = {{sign * 0.85, 1.385, 0.09},
                                          glm::angleAxis(sign * half_turn / 2, Vec3{0, 0, 1})};
        }
        run.step(0.5);
    }
    REQUIRE(saves == 1);
    CHECK(run.sandbox.prompt() == "Calibrated");
    saved.set_value(false);
    run.step();
    CHECK(run.sandbox.prompt() == "Calibrated, but it could not be saved");
}

} // namespace marionette::sandbox
