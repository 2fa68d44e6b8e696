#include "app/sandbox/banner.hpp"
#include "engine/input/bare_hand.hpp"
#include "ik/body/torso.hpp"
#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

namespace marionette::sandbox {
namespace {

constexpr std::string_view longest_prompt =
    "To use your trackers, stand with your toes ahead, stretch both arms out to the sides and pull a trigger";

struct Banner : RunningSandbox {
    Rect show(std::string_view text) {
        sandbox.announce(std::string(text), 1);
        shell.update_panel({}, {}, 0);
        return shell.panel().prompt_area();
    }

    /// The middles of the sheet's top and bottom edges, from eyes that look ahead.
    std::array<Vec3, 2> edges(double eye_height, bool holds_tool) {
        const Vec3 eyes{0, eye_height, 0};
        const DrawItem sheet =
            banner_in_room(sandbox.shapes(), show(longest_prompt), {eyes + ik::neck_in_head}, holds_tool);
        return {Vec3(sheet.world_from_mesh * glm::vec4(0, 0.5, 0, 1)) - eyes,
                Vec3(sheet.world_from_mesh * glm::vec4(0, -0.5, 0, 1)) - eyes};
    }
};

void put_controllers_down(RunningSandbox& run) {
    for (const std::size_t side : both_sides) {
        const HandJoints joints = pose_bare_hand(side, standing_rig().hands[side].grip, 0);
        run.input.hands[side] = {.tracked = true, .grip = grip_of(side, joints), .joints = joints};
    }
    run.step();
}

double elevation(const Vec3& point) {
    return std::atan2(point.y, -point.z);
}

} // namespace

TEST_CASE_METHOD(Banner, "a long prompt takes two even lines, in the size of a short one") {
    const double one_line = show("Calibrated").size.y;
    CHECK(show("Round 1: on guard! Hold your blade across the cut").size.y == one_line);
    const double two_lines = show(longest_prompt).size.y;
    CHECK(two_lines > 1.6 * one_line);
    CHECK(two_lines < 2 * one_line);

    const BannerLines wrapped = wrap_banner(longest_prompt);
    REQUIRE(wrapped.count == 2);
    CHECK(fmt::format("{} {}", wrapped.lines[0], wrapped.lines[1]) == longest_prompt);
    CHECK(wrapped.lines[1].size() > 40);
    CHECK(show("").size.x == 0);
}

TEST_CASE_METHOD(Banner, "any text stays within the banner's part of the canvas") {
    std::string cyrillic;
    for (int letter = 0; letter < 500; ++letter) {
        cyrillic += "Ж";
    }
    for (const std::string& text : {std::string(100'000, 'W'), cyrillic, std::string(300, '\x80'), std::string(" "),
                                    std::string("\n"), std::string("a\nb"), std::string("a\nb\nc\nd\ne\nf\n")}) {
        const Rect taken = show(text);
        CHECK(taken.corner.x >= banner_area.corner.x);
        CHECK(taken.size.x <= banner_area.size.x);
        CHECK(taken.size.y <= banner_area.size.y);
    }
}

TEST_CASE_METHOD(Banner, "with a tool the banner looks as large, but is out of reach and above an opponent") {
    const auto [near_top, near_bottom] = edges(1.6, false);
    for (const double eye_height : {1.2, 1.4, 1.6, 1.9}) {
        const auto [top, bottom] = edges(eye_height, true);
        CHECK_THAT(elevation(top) - elevation(bottom), WithinAbs(elevation(near_top) - elevation(near_bottom), 1e-5));
        CHECK(-bottom.z > 2.2);
        CHECK(elevation(bottom) > elevation({0, 1.75 - eye_height, -1}));
        CHECK(std::tan(elevation(top)) < 0.72); // The top of the simulator's view, which is lower than a headset's.
    }
}

TEST_CASE_METHOD(Banner, "a mouse player's eyes see no banner in the room, as the window shows it") {
    send("by_mouse", true);
    step();
    DrawList list;
    sandbox.draw(list, show(longest_prompt));
    std::erase_if(list.items, [](const DrawItem& item) { return item.shading != Shading::panel; });
    REQUIRE(list.items.size() == 1);
    CHECK((list.items[0].cameras & (seen_by::eyes | seen_by::third_person)) == seen_by::third_person);
}

TEST_CASE_METHOD(Banner, "calibration names the trigger's key to a mouse player") {
    send("calibrate");
    CHECK(sandbox.prompt().ends_with("pull a trigger"));
    send("by_mouse", true);
    CHECK(sandbox.prompt().ends_with("press F"));
}

TEST_CASE_METHOD(Banner, "calibration asks bare hands for a pinch, also while one is out of sight") {
    put_controllers_down(*this);
    send("calibrate");
    CHECK(sandbox.prompt().ends_with("pinch"));
    input.hands[left] = {};
    step();
    CHECK(sandbox.prompt().ends_with("pinch"));
}

TEST_CASE("the headset check asks bare hands only for what they can do") {
    RunningSandbox run("check");
    const auto wait_for = [&](std::string_view start) {
        for (int frame = 0; frame < 400 && !run.sandbox.prompt().starts_with(start); ++frame) {
            run.step(0.1);
        }
        return std::string(run.sandbox.prompt());
    };
    CHECK(wait_for("2/5") == "2/5 Press each trigger, grip, stick and button");
    put_controllers_down(run);
    CHECK(wait_for("2/5") == "2/5 Pinch with each hand, then touch Done");
    CHECK(wait_for("3/5") == "3/5 Touch the floor, and pinch with that hand");
    CHECK(wait_for("4/5") == "4/5 Pick up the LEFT controller. Is it buzzing?");

    run.input.hands[left].grip.position.x += 0.01; // A controller's own grip, with joints that are made from it.
    run.step();
    CHECK(run.sandbox.prompt() == "4/5 Is the LEFT controller buzzing?");
}

} // namespace marionette::sandbox
