#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/ik/body/humanoid_model.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

#include <random>
#include <thread>

namespace marionette::sandbox {
namespace {

namespace fs = std::filesystem;

/// It has an avatar in a folder of its own, among enough other things to fill two pages.
struct Wardrobe {
    Wardrobe() {
        fs::create_directories(folder / "z");
        for (int index = 0; index < 8; ++index) {
            fs::create_directory(folder / fmt::format("empty {}", index));
        }
        HumanoidModel person;
        person.add_box("head", {0, 1.6, 0}, Vec3(0.2));
        REQUIRE(save_model(person.model, avatar));
    }
    ~Wardrobe() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
    Wardrobe(const Wardrobe&) = delete;
    Wardrobe& operator=(const Wardrobe&) = delete;

    const fs::path folder =
        fs::weakly_canonical(fs::temp_directory_path()) / fmt::format("wardrobe-{:x}", std::random_device()());
    const fs::path avatar = folder / "z" / "me.GLB";
};

/// At a point of the controls, from their top left, or if `y` is negative from their bottom left.
void click(RunningSandbox& run, double x, double y) {
    const auto update = [&](const PanelPointer& pointer) {
        for (int frame = 0; frame < 5; ++frame) {
            run.shell.update_panel(pointer, {}, frame_s);
        }
    };
    update({});
    const Rect area = run.shell.panel().controls_area();
    const glm::dvec2 point = area.corner + glm::dvec2(x, y < 0 ? area.size.y + y : y);
    update({point, true});
    update({point, false});
}

} // namespace

TEST_CASE("the pointer alone browses to an avatar, wears it and takes it off, and each change is remembered") {
    constexpr double file_row = -48;
    const Wardrobe wardrobe;
    RunningSandbox run;
    std::vector<Recent> saved;
    run.sandbox.options().recent.folder = wardrobe.folder.string();
    run.sandbox.options().save_recent = [&](const Recent& recent) { saved.push_back(recent); };
    click(run, 90, file_row); // Wear.
    click(run, 90, -25);      // The next page.
    click(run, 155, 130);     // Its second entry.
    CHECK(run.log.empty());
    click(run, 155, 100);
    REQUIRE(run.log.size() == 1);
    CHECK(run.log[0].name == "wear");
    CHECK(std::get<std::string>(run.log[0].value) == wardrobe.avatar.string());
    CHECK(run.sandbox.options().avatar);
    CHECK(run.scenes.setup().avatar == run.sandbox.options().avatar);

    click(run, 150, file_row);
    CHECK(run.log.back().name == "take_off");
    CHECK_FALSE(run.sandbox.options().avatar);
    REQUIRE(saved.size() == 2);
    CHECK(saved[0].avatar.path == wardrobe.avatar.string());
    CHECK(saved[1].avatar.path.empty());
    CHECK(saved[1].folder == wardrobe.avatar.parent_path().string());
}

TEST_CASE("a humanoid that is opened is offered for wearing") {
    const Wardrobe wardrobe;
    RunningSandbox run;
    run.send("open", wardrobe.avatar.string());
    CHECK_THAT(std::string(run.sandbox.prompt()), mentions("Wear it"));
    click(run, 270, 85);
    CHECK(run.log.back().name == "wear");
    CHECK(run.sandbox.options().avatar);
}

TEST_CASE("a banner says that bones are a guess, and Wear it uses those that were named for the open file") {
    const Wardrobe wardrobe;
    const HumanoidModel person({.has_fingers = false});
    Model odd;
    for (Joint joint : person.model.skeleton.joints()) {
        joint.name = joint.name == "leftHand" ? "b3" : joint.name;
        odd.skeleton.add(joint);
    }
    REQUIRE(save_model(odd, wardrobe.avatar));
    RunningSandbox run;
    run.send("wear", wardrobe.avatar.string());
    CHECK_THAT(std::string(run.sandbox.prompt()), mentions("a guess"));

    const Sandbox from_the_start({.avatar = run.sandbox.options().avatar}, run.meshes, platform::assets_folder(),
                                 SceneLoader(run.scenes).open("arms", standing_rig().head));
    CHECK_THAT(std::string(from_the_start.prompt()), mentions("a guess"));

    run.send("take_off");
    CHECK_THAT(std::string(run.sandbox.prompt()), !mentions("a guess"));

    OpenFile file = as_open_file(odd, wardrobe.avatar);
    file.bones = {"leftHand=b3"};
    SceneSetup setup = run.scenes.setup();
    setup.file = std::make_shared<OpenFile>(file);
    SceneLoader with_file(setup, std::make_shared<SceneOptions>());
    run.scenes.swap_open(with_file);
    click(run, 270, 85);
    REQUIRE(run.sandbox.options().avatar);
    CHECK(run.sandbox.options().recent.avatar.bones == file.bones);
    CHECK_THAT(std::string(run.sandbox.prompt()), !mentions("a guess"));
}

TEST_CASE("live, an avatar is put on only once it is on the GPU, and a bad one changes nothing") {
    const Wardrobe wardrobe;
    RunningSandbox run("chain", 2, /*live=*/true);
    const auto run_until = [&](bool after_upload, const auto& is_done) {
        for (int frames = 0; !is_done(frames); ++frames) {
            REQUIRE(frames < 60'000);
            run.shell.take_loaded_scene(after_upload);
            run.step();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    };
    const std::size_t before = run.meshes.revision();
    run.meshes.note_uploaded(before);
    run.send("wear", wardrobe.avatar.string());
    run_until(true, [&](int frames) { return frames > 100 && run.meshes.revision() > before; });
    CHECK_FALSE(run.sandbox.options().avatar);
    CHECK(run.sandbox.prompt() == "Loading me.GLB...");
    run_until(false, [&](int /*frames*/) { return run.log.size() == 1; });
    const auto worn = run.sandbox.options().avatar;
    REQUIRE(worn);

    run.send("wear", (platform::assets_folder() / "examples/chain.xml").string());
    run_until(false, [&](int /*frames*/) { return run.log.size() == 2; });
    CHECK(run.sandbox.options().avatar == worn);
    CHECK(run.sandbox.options().recent.avatar.path == wardrobe.avatar.string());
    CHECK_THAT(std::string(run.sandbox.prompt()), mentions("no humanoid"));
}

} // namespace marionette::sandbox
