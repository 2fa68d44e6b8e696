// The duel's commands, keys, help and part of the panel.
#include "app/sandbox/scenes/duel/duel.hpp"

#include "app/sandbox/charts.hpp"
#include "app/sandbox/controls.hpp"
#include "app/sandbox/scenes/duel/mouse_sword.hpp"
#include "engine/ui/short_text.hpp"

namespace marionette::sandbox::duel {

void DuelScene::add_controls() {
    traits.help = {"WIN TWO ROUNDS", {{"1 2 3", "Level"}, {"0", "Practice"}, {"R", "Restart"}, {"O", "Show its mind"}}};
    traits.mouse_help = {"YOUR SWORD",
                         {{"F", "Trigger"}, {"Tab", "Other hand"}, {"X", "Fencer here"}, {"B", "VR panel"}},
                         {{"Move", "Guard that side"},
                          {"Left button", "Draw back to that side"},
                          {"Drag across", "Cut"},
                          {"Right button", "Look; W A S D walk"}}};
    traits.controller_help = {{"Trigger", "New bout, with that hand"}};
    traits.steer_tool = MouseSword();

    const auto restart = [this] {
        clashes_ = {};
        duel_.restart();
    };
    game::DuelOptions& options = settings_.game;
    commands.add_action("restart", restart);
    commands.bind(Key::r, "restart");
    commands.add_enum("difficulty", game::difficulty_names, options.difficulty, restart);
    commands.bind_digits("difficulty");
    commands.add_flag("practice", options.practice, Key::digit_0, restart);
    commands.add_enum("sword_hand", side_names, options.hand);
    commands.bind(Key::tab, "sword_hand", [&options] { return std::string(side_names[1 - options.hand]); });
    commands.add_flag("overlay", settings_.overlay, Key::o);
}

void DuelScene::lay_out(Controls& controls) const {
    const game::DuelOptions& options = settings_.game;
    controls.choice("Level", "difficulty", {"Easy", "Normal", "Hard"});
    ui::label("Play");
    // "New bout" is never lit, so that it can be pressed again.
    if (int pressed = options.practice ? 1 : -1; ui::choose(std::array{"New bout", "Practice"}, pressed)) {
        controls.send("practice", pressed == 1);
    }
    controls.choice("Sword", "sword_hand", {"Left hand", "Right hand"});
    controls.checkbox("Show its mind", "overlay");
    ImGui::SameLine(0, 20);
    ImGui::TextDisabled("Best: %d", options.best[static_cast<std::size_t>(options.difficulty)]);
}

std::optional<ui::Fingerprint> DuelScene::layout_fingerprint() const {
    const game::DuelOptions& options = settings_.game;
    return ui::Fingerprint(options.hand, options.best[static_cast<std::size_t>(options.difficulty)]);
}

void DuelScene::draw_charts(Charts& charts) const {
    using ui::ShortText;
    const game::Duel::Tally& tally = duel_.tally();
    const bool practice = settings_.game.practice;
    if (ImDrawList* pen = charts.signs(ui::Fingerprint(tally.hits[0], tally.blocks[1], tally.score))) {
        draw_sign(*pen, label_area(0),
                  practice ? ShortText("Hits: {}", tally.hits[0]) : ShortText("You: {}", tally.score));
        draw_sign(*pen, label_area(1), practice ? ShortText("Blocked: {}", tally.blocks[1]) : ShortText("Fencer"));
    }
}

} // namespace marionette::sandbox::duel
