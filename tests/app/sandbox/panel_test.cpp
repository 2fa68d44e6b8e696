#include "engine/ui/short_text.hpp"
#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <imgui.h>

#include <set>

namespace marionette::sandbox {
namespace {

/// A hash of every vertex.
std::size_t picture_of(const Panel& panel) {
    std::string bytes;
    const ImDrawData& drawing = *panel.drawing();
    for (int i = 0; i < drawing.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = drawing.CmdLists[i]->VtxBuffer;
        bytes.append(reinterpret_cast<const char*>(vertices.Data), vertices.size_in_bytes());
    }
    REQUIRE(bytes.size() == drawing.TotalVtxCount * sizeof(ImDrawVert));
    return std::hash<std::string>()(bytes);
}

void show_panel(RunningSandbox& run, const PanelPointer& pointer = {}, int updates = 1) {
    for (int update = 0; update < updates; ++update) {
        run.shell.update_panel(pointer, {}, 0);
    }
}

void open(RunningSandbox& run, const std::string& scene) {
    run.send("open", (platform::assets_folder() / "examples/character_3d.marionette").string());
    run.send("scene", scene);
    show_panel(run, {}, 3);
}

} // namespace

TEST_CASE("a panel that is kept shows what a new layout would, while a hand works the scene") {
    const std::string scene = GENERATE("chain", "compare", "robot", "skinning", "duel", "crowd", "puppet", "file");
    CAPTURE(scene);
    RunningSandbox run;
    open(run, scene);
    Panel& panel = run.shell.panel();
    std::set<std::size_t> pictures;
    HandInput& hand = run.input.hands[right];
    hand.tracked = true;
    for (int frame = 0; frame < 120; ++frame) {
        const std::span<const Target> targets = run.sandbox.targets();
        const int since = frame % 30;
        if (since < 8 && !targets.empty()) {
            hand.grip.position = targets[frame / 30 % targets.size()].pose.position;
        }
        hand.grip.position.y += since > 8 ? 0.02 : 0;
        hand.buttons.squeeze = since > 5 && since < 25 ? 1 : 0;
        run.step(0.05);
        run.shell.update_panel({}, {}, 0.05);
        show_panel(run, {}, 2); // Plots take turns.
        const std::size_t kept = picture_of(panel);
        panel.invalidate();
        show_panel(run, {}, 3);
        REQUIRE(picture_of(panel) == kept);
        pictures.insert(kept);
    }
    CHECK(pictures.size() > (scene == "crowd" ? 0 : 1));
}

TEST_CASE("values that change by themselves reach the panel on every frame, with no layout") {
    RunningSandbox run;
    const std::string scene = GENERATE("skinning", "file", "robot");
    CAPTURE(scene);
    if (scene == "file") {
        open(run, scene);
    } else {
        run.send("scene", scene);
        run.step();
    }
    if (scene == "robot") {
        run.send("move_target", std::vector{0.0, 0.3, 0.0});
    }
    run.step(0.1);
    show_panel(run, {}, 3);
    const Panel& panel = run.shell.panel();
    const std::size_t layouts = panel.layouts();
    for (int frame = 0; frame < 3; ++frame) {
        const std::size_t before = picture_of(panel);
        run.step(0.02);
        show_panel(run);
        CHECK(picture_of(panel) != before);
    }
    CHECK(panel.layouts() == layouts);
}

TEST_CASE("the panel answers the pointer and a command in the same update, and rests in between") {
    RunningSandbox run;
    const Panel& panel = run.shell.panel();
    show_panel(run, {}, 3);
    const std::size_t plain = picture_of(panel);
    const std::size_t layouts = panel.layouts();
    show_panel(run, {{{100, 30}}}, 5); // On the help.
    CHECK(panel.layouts() == layouts);

    const PanelPointer on_a_button{{{430, 25}}};
    show_panel(run, on_a_button);
    CHECK(picture_of(panel) != plain);
    show_panel(run, on_a_button, 5);
    show_panel(run);
    CHECK(picture_of(panel) == plain);
    CHECK(panel.layouts() == layouts);

    run.send("solver", "ccd");
    show_panel(run);
    CHECK(picture_of(panel) != plain);
}

TEST_CASE("in a window 720 points high, the help fits under the panel of a robot's file, with room to spare") {
    constexpr double margins = 12 + 6 + 12; // Above, between and below.
    RunningSandbox run;
    run.view.mouse_is_user = GENERATE(true, false);
    run.send("open", (platform::assets_folder() / "robots/arm7.urdf").string());
    run.send("easing", GENERATE(true, false));
    run.step();
    show_panel(run, {}, 3);
    const Panel& panel = run.shell.panel();
    REQUIRE(run.sandbox.scene().commands.find("episode"));
    REQUIRE(panel.help_area().size.y > 0);
    CHECK(panel.controls_area().size.y + panel.help_area().size.y + margins <= 720);
}

TEST_CASE("a panel that has been painted has nothing to paint until it changes") {
    RunningSandbox run;
    Panel& panel = run.shell.panel();
    show_panel(run, {}, 3);
    panel.set_painted(true);
    show_panel(run);
    CHECK(panel.drawing() == nullptr);
    run.sandbox.announce("News", 1);
    show_panel(run, {}, 2); // The frame of the first was not drawn.
    CHECK(panel.drawing() != nullptr);
}

TEST_CASE("a short text's numbers read as formatted ones do") {
    for (const double value : {0.0, 0.004, 0.996, 7.0, -12.3456, 1234567.891, 1e100}) {
        for (int decimals = 0; decimals <= 3; ++decimals) {
            CHECK(std::string_view(ui::ShortText::number("X ", value, decimals, " mm")) ==
                  fmt::format("X {:.{}f} mm", value, decimals));
        }
    }
    CHECK(std::string_view(ui::ShortText::number("", -0.2, 0)) == "0");
}

} // namespace marionette::sandbox
