#include "app/sandbox/panel/duel_controls.hpp"

#include "app/sandbox/panel/signs.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/widgets.hpp"

namespace marionette::sandbox {

void lay_out_duel(DuelScene& scene) {
    game::DuelOptions& game = scene.settings().game;
    ui::label("Level");
    if (game::Difficulty difficulty = game.difficulty; ui::choose(std::array{"Easy", "Normal", "Hard"}, difficulty)) {
        scene.set_difficulty(difficulty);
    }
    ui::label("Play");
    if (const int pressed = ui::choice_row(std::array{"New bout", "Practice"}, game.practice ? 1 : -1);
        pressed == 0 || (pressed == 1 && !game.practice)) {
        scene.set_practice(pressed == 1);
    }
    ui::label("Sword");
    ui::choose(std::array{"Left hand", "Right hand"}, game.hand);
    ImGui::Checkbox("Show its mind", &scene.settings().overlay);
    ImGui::SameLine(0, 20);
    ImGui::TextDisabled("Best: %d", game.best[static_cast<std::size_t>(game.difficulty)]);

    const game::Duel::Tally& tally = scene.duel().tally();
    const ui::ShortText own =
        game.practice ? ui::ShortText("Hits: {}", tally.hits[0]) : ui::ShortText("You: {}", tally.score);
    const ui::ShortText other = game.practice ? ui::ShortText("Blocked: {}", tally.blocks[1]) : ui::ShortText("Fencer");
    draw_room_label(label_area(0), own.c_str(), ImGui::GetColorU32(ImGuiCol_Text));
    draw_room_label(label_area(1), other.c_str(), ImGui::GetColorU32(ImGuiCol_Text));
}

} // namespace marionette::sandbox
