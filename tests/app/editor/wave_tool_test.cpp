#include "app/editor/document/wave_tool.hpp"
#include "tests/app/editor/figures.hpp"

namespace marionette::editor {
namespace {

std::vector<std::string> waving(const WaveTool& tool, const Document& document) {
    std::vector<std::string> names;
    for (const WaveJoint& each : tool.wave(document).joints) {
        names.push_back(document.skeleton()[each.joint].name);
    }
    return names;
}

TEST_CASE("a wave follows the selection, until joints are ticked") {
    using Names = std::vector<std::string>;
    Document document = example("examples/character.xml");
    WaveTool tool;
    document.selected = joint(document, "left_forearm");
    CHECK(waving(tool, document) == Names{"left_forearm", "left_hand"});
    document.selected = joint(document, "head_end");
    CHECK(waving(tool, document) == Names{"neck", "head"});
    tool.scope = WaveScope::joint;
    CHECK(waving(tool, document) == Names{"head"});
    tool.toggle(document, joint(document, "right_shin"));
    REQUIRE(delete_joint(document, joint(document, "neck")));
    CHECK(waving(tool, document) == Names{"head", "right_shin"});
    tool.toggle(document, joint(document, "head"));
    tool.toggle(document, joint(document, "right_shin"));
    CHECK_FALSE(tool.bake(document));
}

TEST_CASE("a wave is baked as it was previewed, about the pose, and no keys are lost to it") {
    Document document = example("examples/chain_2d.marionette");
    const std::shared_ptr<const Clip> animated = document.clips.at(0);
    document.selected = joint(document, "link_3");
    set_values(document, document.selected, {0.2});
    WaveTool tool;
    tool.is_open = true;
    tool.settings = {.amplitude = 0.5, .period = 2};
    tool.advance(0.5);
    const Pose previewed = tool.preview(document);
    REQUIRE(tool.bake(document));
    document.frame = static_cast<int>(std::lround(0.5 * document.keyed().rate));
    sample_clip(document);
    CHECK_THAT(document.values[document.selected][0], WithinAbs(0.7, 0.003));
    CHECK(angle_between(previewed[document.selected].orientation, document.pose[document.selected].orientation) <
          0.003);
    CHECK(document.clip().end == 4);
    REQUIRE(tool.bake(document));
    CHECK(document.clips.at(0) == animated);
    CHECK((document.clips.at(1)->name == "wave" && document.clips.at(2)->name == "wave 2"));
}

} // namespace
} // namespace marionette::editor
