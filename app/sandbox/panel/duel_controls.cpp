#include "app/sandbox/panel/duel_controls.hpp"

#include "app/sandbox/panel/short_text.hpp"
#include "app/sandbox/panel/widgets.hpp"

namespace marionette {

void lay_out_duel(DuelScene& scene) {
    DuelOptions& game = scene.settings().game;
    label("Level");
    if (Difficulty difficulty = game.difficulty; choose(std::array{"Easy", "Normal", "Hard"}, difficulty)) {
        scene.set_difficulty(difficulty);
    }
    label("Play");
    if (const int pressed = choice_row(std::array{"New bout", "Practice"}, game.practice ? 1 : -1);
        pressed == 0 || (pressed == 1 && !game.practice)) {
        scene.set_practice(pressed == 1);
    }
    label("Sword");
    choose(std::array{"Left hand", "Right hand"}, game.hand);
    ImGui::Checkbox("Show its mind", &scene.settings().overlay);
    ImGui::SameLine(0, 20);
    ImGui::TextDisabled("Best: %d", game.best[static_cast<std::size_t>(game.difficulty)]);

    const Duel::Tally& tally = scene.duel().tally();
    const ShortText own = game.practice ? ShortText("Hits: {}", tally.hits[0]) : ShortText("You: {}", tally.score);
    const ShortText other = game.practice ? ShortText("Blocked: {}", tally.blocks[1]) : ShortText("Fencer");
    draw_room_label(label_area(0), own.c_str(), ImGui::GetColorU32(ImGuiCol_Text));
    draw_room_label(label_area(1), other.c_str(), ImGui::GetColorU32(ImGuiCol_Text));
}

} // namespace marionette
