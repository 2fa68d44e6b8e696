#include "app/sandbox/panel/help.hpp"

#include "app/sandbox/panel/theme.hpp"
#include "app/sandbox/scenes/model_scene.hpp"
#include "app/sandbox/workshop/skinning_scene.hpp"

namespace marionette {
namespace {

struct Row {
    const char* control;
    const char* effect;
};

void section(const char* title, std::initializer_list<Row> rows) {
    constexpr float effect_column = 122;
    if (title != nullptr) {
        ImGui::TextDisabled("%s", title);
    }
    for (const Row& row : rows) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(accent_colour), "%s", row.control);
        ImGui::SameLine(effect_column);
        ImGui::TextUnformatted(row.effect);
    }
}

void lay_out_duel_help(const ViewSettings& view) {
    if (view.mouse_is_user) {
        section("SWORD", {{"Move", "Guard that side"},
                          {"Left button", "Draw back to that side"},
                          {"Drag across", "Cut"},
                          {"F, Tab", "Trigger, other hand"}});
        section("WITH THE RIGHT BUTTON HELD", {{"Mouse", "Look around"}, {"W A S D", "Walk"}});
    } else {
        section("CONTROLLERS", {{"Trigger", "New bout, with that hand"},
                                {"A, X, trackpad", "Bring the fencer here"},
                                {"B, Y, menu", "Show or hide the panel"}});
    }
    if (view.mirror) {
        section("DUEL", {{"1, 2, 3", "Easy, normal, hard"},
                         {"R, T, O", "Restart, practice, mind"},
                         {"V, H, P, Esc", "View, help, panel, quit"}});
    }
}

} // namespace

void lay_out_help(const ViewSettings& view, const Sandbox& sandbox) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 1));
    if (sandbox.options().scene == SceneKind::duel) {
        lay_out_duel_help(view);
        ImGui::PopStyleVar();
        return;
    }
    if (view.mouse_is_user) {
        section("HANDS", {{"Drag a cube", "Pick it up"},
                          {"Drag", "Move a hand (Tab: other)"},
                          {"Shift + drag", "Turn it"},
                          {"Wheel", "Push it (Shift: roll)"},
                          {"Middle, Space", "Squeeze, to grab"},
                          {"Ctrl + click, F", "Trigger"},
                          {"X, B", "Scene here, VR panel"}});
        section(nullptr, {{"Right button", "Look around"}, {"+ W A S D, Q E", "Walk, crouch and rise"}});
    } else {
        section("CONTROLLERS", {{"Squeeze", "Grab an orange cube"},
                                {"Trigger", "Press what you point at"},
                                {"A, X, trackpad", "Bring the scene here"},
                                {"B, Y, menu", "Show or hide the panel"}});
    }
    if (sandbox.robot() != nullptr) {
        section("ROBOT", {{"Squeeze again", "Steer on from anywhere"}, {"Trigger", "Close the gripper"}});
    } else if (view.mirror && sandbox.scene_as<SkinningScene>() != nullptr) {
        section("SKINNING: GRAB A BONE TO TURN IT",
                {{"1, 2, 3, 4", "One method, or all"}, {"T, N, O", "Bind pose, heat, bones"}});
    } else if (const auto* model = sandbox.scene_as<ModelScene>();
               view.mirror && model != nullptr && !model->takes_more_joints()) {
        section("FILE", {{"C, comma, dot", "Play, last or next clip"}, {"O, R", "Skeleton, let go"}});
    } else if (view.mirror && sandbox.compare() != nullptr) {
        section("SOLVERS", {{"N, C, R", "Iterate, go on, straighten"}, {"A, D", "Remove or add a joint"}});
    } else if (view.mirror && !sandbox.targets().empty()) {
        section("CHAIN", {{"A, D", "Remove or add a joint"}, {"S, E", "Switch solver, easing"}});
    }
    if (view.mirror) {
        section(nullptr, {{"Arrows, PgUp", "Move the cube"}, {"V, H, P, Esc", "View, help, panel, quit"}});
    }
    ImGui::PopStyleVar();
}

} // namespace marionette
