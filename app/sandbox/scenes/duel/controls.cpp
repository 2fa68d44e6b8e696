// The duel's commands, keys, help and part of the panel.
#include "app/sandbox/scenes/duel/duel.hpp"

#include "app/sandbox/charts.hpp"
#include "app/sandbox/controls.hpp"
#include "app/sandbox/scenes/duel/mouse_sword.hpp"
#include "app/sandbox/scenes/duel/report.hpp"
#include "engine/ui/short_text.hpp"

namespace marionette::sandbox::duel {

void DuelScene::add_controls() {
    traits.help = {"WIN TWO ROUNDS",
                   {{"1 2 3", "Level"}, {"0", "Practice"}, {"9", "Drill"}, {"R", "Restart"}, {"O", "Show its mind"}}};
    traits.mouse_help = {"YOUR SWORD",
                         {{"F", "Trigger"}, {"Tab", "Other hand"}, {"X", "Fencer here"}, {"B", "VR panel"}},
                         {{"Move", "Guard that side"},
                          {"Flick outward", "Parry"},
                          {"Left button", "Draw back to that side"},
                          {"Drag across", "Cut"},
                          {"Right button", "Look; W A S D walk"}}};
    traits.controller_help = {{"Trigger", "New bout, with that hand"}};
    traits.steer_tool = MouseSword([this] { return duel_.bout().is_over(); });

    const auto restart = [this] {
        clashes_ = {};
        replay_.stop();
        duel_.restart();
    };
    game::DuelOptions& options = settings_.game;
    commands.add_action("restart", restart);
    commands.bind(Key::r, "restart");
    commands.add_enum("difficulty", game::difficulty_names, options.difficulty, [&options, restart] {
        if (options.follows_ladder && !options.practice) {
            options.rung = options.scores.next_rung(options.difficulty);
        }
        restart();
    });
    commands.bind_digits("difficulty");
    commands.add_enum("opponent", game::rung_names, options.rung, [&options, restart] {
        options.drill = false;
        restart();
    });
    commands.add_flag("practice", options.practice, Key::digit_0, [&options, restart] {
        options.drill = false;
        restart();
    });
    commands.add_flag("drill", options.drill, Key::digit_9, [&options, restart] {
        options.practice = false;
        restart();
    });
    commands.add_flag("buckler", options.buckler, {}, restart);
    commands.add_enum("sword_hand", side_names, options.hand);
    commands.bind(Key::tab, "sword_hand", [&options] { return std::string(side_names[1 - options.hand]); });
    commands.add_flag("overlay", settings_.overlay, Key::o);
}

void DuelScene::lay_out(Controls& controls) const {
    const game::DuelOptions& options = settings_.game;
    const auto level = static_cast<std::size_t>(options.difficulty);
    const game::Mode mode = duel_.bout().mode();
    // A drill is the same whatever these say. It lights no opponent, so that any of them can be pressed to leave it.
    const bool is_drill = mode == game::Mode::drill;
    ImGui::BeginDisabled(is_drill);
    controls.choice("Level", "difficulty", {"Easy", "Normal", "Hard"});
    ImGui::EndDisabled();
    ui::label("Fight");
    if (int rung = is_drill ? -1 : static_cast<int>(options.rung);
        ui::choose(std::array{"Sabreur", "Warden", "Knight"}, rung)) {
        controls.send("opponent", std::string(game::rung_names[rung]));
    }
    ui::label("Play");
    // "New bout" is never lit, so that it can be pressed again.
    if (int pressed = mode == game::Mode::practice ? 1
                      : is_drill                   ? 2
                                                   : -1;
        ui::choose(std::array{"New bout", "Practice", "Drill"}, pressed)) {
        controls.send(pressed == 2 ? "drill" : "practice", pressed > 0);
    }
    controls.choice("Sword", "sword_hand", {"Left hand", "Right hand"});
    ImGui::BeginDisabled(is_drill);
    controls.checkbox("Buckler", "buckler");
    ImGui::EndDisabled();
    ImGui::SameLine(0, 20);
    controls.checkbox("Show its mind", "overlay");
    ImGui::TextDisabled("Beaten: %d of %zu   Best: %d   Drill: %d", options.scores.ladder[level],
                        game::rung_names.size(), options.scores.best[level], options.scores.drill);
}

std::optional<ui::Fingerprint> DuelScene::layout_fingerprint() const {
    const game::DuelOptions& options = settings_.game;
    const auto level = static_cast<std::size_t>(options.difficulty);
    return ui::Fingerprint(options.hand, static_cast<int>(options.rung), options.scores.best[level],
                           options.scores.ladder[level], options.scores.drill);
}

void DuelScene::draw_charts(Charts& charts) const {
    using ui::ShortText;
    const game::Bout& bout = duel_.bout();
    const game::Bout::Tally& tally = bout.tally();
    ImDrawList* pen = charts.signs(ui::Fingerprint(tally.hits[game::player], tally.blocks[game::opponent], tally.score,
                                                   duel_.placings(), bout.is_over()));
    if (pen == nullptr) {
        return;
    }
    if (bout.mode() == game::Mode::practice) {
        draw_sign(*pen, label_area(0), ShortText("Hits: {}", tally.hits[game::player]));
        draw_sign(*pen, label_area(1), ShortText("Blocked: {}", tally.blocks[game::opponent]));
    } else if (bout.mode() == game::Mode::drill) {
        draw_sign(*pen, label_area(0), ShortText("Blocked: {}", tally.score));
        draw_sign(*pen, label_area(1), ShortText("Best: {}", settings_.game.scores.drill));
    } else {
        draw_sign(*pen, label_area(0), ShortText("You: {}", tally.score));
        draw_sign(*pen, label_area(1), duel_.computer().style().title);
    }
    if (bout.is_over()) {
        write_report(bout, *pen);
    }
}

} // namespace marionette::sandbox::duel
