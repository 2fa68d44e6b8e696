#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <set>

namespace marionette::sandbox {
namespace {

using Names = std::set<std::string>;

void show_panel(RunningSandbox& run, const PanelPointer& pointer = {}) {
    run.shell.update_panel(pointer, {}, frame_s);
}

/// A window takes two updates to find its size.
Rect settled_controls(RunningSandbox& run) {
    run.step();
    show_panel(run);
    show_panel(run);
    return run.shell.panel().controls_area();
}

/// Clicks all over the panel, without applying what that gives.
Names commands_on_panel(RunningSandbox& run) {
    Panel& panel = run.shell.panel();
    Names names;
    const auto click = [&](const glm::dvec2& point) {
        for (const bool pressed : {false, true, false}) {
            for (const Command& command : panel.update({point, pressed}, {}, 1, run.sandbox, run.scenes, run.view)) {
                names.insert(command.name);
            }
        }
    };
    for (int y = 12; y < 550; y += 20) {
        for (int x = 16; x < 630; x += 24) {
            click({x, y});
            if (panel.browsing()) {
                names.insert("(browse)");
                const Rect area = settled_controls(run);
                click(area.corner + area.size - 25.0); // Cancel.
                REQUIRE_FALSE(panel.browsing());
                settled_controls(run);
            }
        }
    }
    return names;
}

} // namespace

TEST_CASE("the panel has a control for each of a scene's commands") {
    const auto [scene, own] =
        GENERATE(std::pair<std::string, Names>{"chain", {"solver", "joints", "easing"}},
                 std::pair<std::string, Names>{
                     "compare",
                     {"lesson", "paused", "slowly", "straighten", "step_back", "step", "iterate", "joints", "solvers"}},
                 std::pair<std::string, Names>{"robot", {"motion_scale", "episode", "stand_behind", "easing"}},
                 std::pair<std::string, Names>{"skinning",
                                               {"subject", "method", "weights", "rest", "gesture", "bind_pose", "bones",
                                                "heat_map", "joint", "joint_value", "wave"}},
                 std::pair<std::string, Names>{
                     "duel", {"difficulty", "opponent", "practice", "drill", "buckler", "sword_hand", "overlay"}},
                 std::pair<std::string, Names>{"crowd", {"solver", "people"}},
                 std::pair<std::string, Names>{"puppet", {"subject", "pinned", "rest", "key_pose", "record_clip"}},
                 std::pair<std::string, Names>{"file",
                                               {"solver", "easing", "playing", "clip_time", "in_place",
                                                "release_targets", "key_pose", "record_clip", "whole_body"}});
    RunningSandbox run;
    run.send("open", (platform::assets_folder() / "examples/chain_3d.marionette").string());
    run.send("scene", scene);
    Names expected{"scene", "view", "help", "calibrate", "place_scene", "timings", "record_motion", "(browse)"};
    expected.insert(own.begin(), own.end());
    CHECK(commands_on_panel(run) == expected);
}

TEST_CASE("in the drill, the panel offers no level or buckler, which it would ignore") {
    RunningSandbox run("duel");
    run.send("drill", true);
    settled_controls(run);
    const Names offered = commands_on_panel(run);
    CHECK(offered.contains("opponent"));
    CHECK_FALSE(offered.contains("difficulty"));
    CHECK_FALSE(offered.contains("buckler"));
}

TEST_CASE("the panel has a control for each setting of a wave") {
    RunningSandbox run("skinning");
    run.send("wave", true);
    const Names found = commands_on_panel(run);
    for (const char* name :
         {"wave_joints", "wave_joint", "wave_axis", "wave_amplitude", "wave_period", "wave_phase", "bake_wave"}) {
        CAPTURE(name);
        CHECK(found.contains(name));
    }
}

TEST_CASE("on a robot that is still, the panel says at once whether the solver is refused, and nothing moves") {
    RunningSandbox run("robot");
    run.send("easing", false); // With limits, the controller moves it and no solver does.
    const double plain = settled_controls(run).size.y;
    const Pose before = *run.sandbox.scene().status().pose;
    run.send("solver", "analytic"); // It moves two bones, and this arm has seven joints.
    CHECK(settled_controls(run).size.y > plain);
    run.send("solver", "jacobian");
    CHECK(settled_controls(run).size.y == plain);
    CHECK(*run.sandbox.scene().status().pose == before);
}

TEST_CASE("the robot's refusal has the words that version 1 showed, since they decide where its rows were") {
    RunningSandbox run("robot");
    run.send("solver", "analytic");
    run.send("move_target", std::vector{0.0, 0.01, 0.0});
    run.step();
    CHECK(run.sandbox.scene().status().refusal ==
          "the analytic solver takes an orientation only with a position, on two bones and a wrist");
}

TEST_CASE("a scene that is left gives its meshes back") {
    RunningSandbox run;
    const auto in_use = [&] {
        return std::ranges::count_if(run.meshes.contents().meshes, [](const auto& asset) { return asset != nullptr; });
    };
    const auto at_first = in_use();
    run.send("open", (platform::assets_folder() / "robots/arm7.urdf").string());
    CHECK(in_use() > at_first);
    for (const std::string_view scene : scene_names(/*file_is_open=*/true)) {
        run.send("scene", std::string(scene));
    }
    run.send("scene", "chain");
    CHECK(in_use() == at_first);
}

} // namespace marionette::sandbox
