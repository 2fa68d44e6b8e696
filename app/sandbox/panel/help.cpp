#include "app/sandbox/panel/help.hpp"

#include "app/sandbox/scenes/model_scene.hpp"
#include "app/sandbox/workshop/skinning_scene.hpp"
#include "engine/ui/theme.hpp"

namespace marionette::sandbox {
namespace {

struct Entry {
    const char* control;
    const char* effect;
};

void heading(const char* title) {
    constexpr float space_above = 4;
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) {
        ImGui::Dummy({0, space_above});
    }
    ImGui::TextDisabled("%s", title);
}

/// The effect starts at `column`, or with none, `gap` after the control.
void write(const Entry& entry, float column, float gap) {
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::accent_colour), "%s", entry.control);
    ImGui::SameLine(column, gap);
    ImGui::TextUnformatted(entry.effect);
}

/// A line for each.
void rows(std::initializer_list<Entry> entries) {
    constexpr float effect_column = 122;
    for (const Entry& entry : entries) {
        write(entry, effect_column, 0);
    }
}

/// As many on a line as fit.
void keys(std::initializer_list<Entry> entries) {
    constexpr float inner_gap = 6;
    constexpr float outer_gap = 16;
    const float line_width = ImGui::GetContentRegionAvail().x;
    float used = line_width;
    for (const Entry& entry : entries) {
        const float width = ImGui::CalcTextSize(entry.control).x + inner_gap + ImGui::CalcTextSize(entry.effect).x;
        if (used + outer_gap + width <= line_width) {
            ImGui::SameLine(0, outer_gap);
            used += outer_gap + width;
        } else {
            used = width;
        }
        write(entry, 0, inner_gap);
    }
}

void lay_out_mouse_help(bool duel) {
    if (duel) {
        heading("YOUR SWORD");
        rows({{"Move", "Guard that side"},
              {"Left button", "Draw back to that side"},
              {"Drag across", "Cut"},
              {"Right button", "Look; W A S D walk"}});
        keys({{"F", "Trigger"}, {"Tab", "Other hand"}, {"X", "Fencer here"}, {"B", "VR panel"}});
        return;
    }
    heading("YOUR HANDS");
    rows({{"Drag", "Move a hand, or grab"},
          {"Shift + drag", "Turn the hand"},
          {"Wheel", "Push it (Shift: roll)"},
          {"Right button", "Look; W A S D walk"}});
    keys({{"Space", "Squeeze"}, {"F", "Trigger"}, {"Tab", "Other hand"}, {"X", "Scene here"}, {"B", "VR panel"}});
}

void lay_out_controller_help(bool duel) {
    heading("CONTROLLERS");
    if (duel) {
        rows({{"Trigger", "New bout, with that hand"}});
    } else {
        rows({{"Squeeze", "Grab"}, {"Trigger", "Press what you point at"}});
    }
    rows({{"A, X, trackpad", "Bring the scene here"}, {"B, Y, menu", "Show or hide the panel"}});
}

/// With no window there are no keys, and only the heading is left to say what to do.
void lay_out_scene_help(const Sandbox& sandbox, bool window) {
    const auto section = [&](const char* title, std::initializer_list<Entry> entries) {
        heading(title);
        if (window) {
            keys(entries);
        }
    };
    constexpr Entry move{"Arrows, PgUp, PgDn", "Move it"};
    constexpr Entry fewer{"A", "Fewer joints"};
    constexpr Entry more{"D", "More"};
    constexpr Entry solver{"S", "Solver"};
    constexpr Entry easing{"E", "Easing"};
    if (sandbox.scene_as<DuelScene>() != nullptr) {
        section("WIN TWO ROUNDS", {{"1 2 3", "Level"}, {"0", "Practice"}, {"R", "Restart"}, {"O", "Show its mind"}});
    } else if (sandbox.scene_as<SkinningScene>() != nullptr) {
        section("GRAB A BONE TO TURN IT", {{"1 2 3 4", "Method"},
                                           {"R", "Rest"},
                                           {"O", "Bones"},
                                           {"T", "Bind pose"},
                                           {"W", "Heat map"},
                                           {"< >", "Joint"}});
    } else if (sandbox.robot() != nullptr) {
        section("GRAB THE GRIPPER TO STEER IT", {move, easing});
        rows({{"Squeeze again", "Steer on from anywhere"}, {"Trigger", "Close the gripper"}});
    } else if (sandbox.compare() != nullptr) {
        section("GRAB ANY ORANGE CUBE",
                {move, fewer, more, {"R", "Straighten"}, {"N", "Iterate once"}, {"C", "Go on"}});
    } else if (const auto* model = sandbox.scene_as<ModelScene>(); model != nullptr && !model->takes_more_joints()) {
        section("GRAB A CUBE TO POSE A LIMB",
                {move, {"R", "Let go"}, {"C", "Play"}, {"< >", "Clip"}, {"O", "Skeleton"}});
    } else if (!sandbox.targets().empty()) {
        section("GRAB AN ORANGE CUBE", {move, solver, fewer, more, easing});
    }
}

} // namespace

void lay_out_help(const ViewSettings& view, const Sandbox& sandbox) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 1));
    lay_out_scene_help(sandbox, view.mirror.has_value());
    const bool duel = sandbox.scene_as<DuelScene>() != nullptr;
    if (view.mouse_is_user) {
        lay_out_mouse_help(duel);
    } else {
        lay_out_controller_help(duel);
    }
    if (view.mirror) {
        heading("THE WINDOW");
        keys({{"V", "View"}, {"H", "Help"}, {"P", "Panel"}, {"Esc", "Quit"}});
        rows({{"Drop a file", "Open a model or a robot"}});
    }
    ImGui::PopStyleVar();
}

} // namespace marionette::sandbox
