#include "app/sandbox/panel/workshop_controls.hpp"

#include "app/sandbox/panel/signs.hpp"
#include "engine/ui/joint_sliders.hpp"
#include "engine/ui/widgets.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox {
namespace {

/// The first `count` names stand for the kinds in order, and the one after them for none.
template <typename Kind>
std::optional<Kind> choose_or_none(std::span<const char* const> names, int count, std::optional<Kind> chosen) {
    const int index = ui::choice_row(names, chosen ? static_cast<int>(*chosen) : count);
    return index < count ? std::optional(static_cast<Kind>(index)) : std::nullopt;
}

void lay_out_gestures(SkinningScene& scene) {
    Gesture& gesture = scene.settings().gesture;
    ui::label("Motion");
    if (ui::choice_button("Rest", false, 50)) {
        scene.return_to_rest();
    }
    if (scene.subject() == Subject::cylinder) {
        ImGui::SameLine();
        ui::choose(std::array{"Twist", "Bend"}, gesture, Gesture::twist);
    } else if (scene.subject() == Subject::arm) {
        ImGui::SameLine();
        ui::choose(std::array{"Wave", "Fist", "Count"}, gesture, Gesture::wave);
    } else if (!scene.bench().model().clips.empty()) {
        ImGui::SameLine();
        ui::choose(std::array{"Play its clip"}, gesture, Gesture::clip);
    }
}

void draw_legend() {
    constexpr int steps = 20;
    ImGui::TextDisabled("0");
    ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x - 16;
    const auto ink = [](int step) {
        const glm::vec3 colour = scenery::heat_colour(static_cast<float>(step) / steps);
        return ImGui::GetColorU32({colour.r, colour.g, colour.b, 1});
    };
    for (int step = 0; step < steps; ++step) {
        const float left = corner.x + width * static_cast<float>(step) / steps;
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({left, corner.y + 6}, {left + width / steps, corner.y + 21},
                                                            ink(step), ink(step + 1), ink(step + 1), ink(step));
    }
    ImGui::Dummy({width, 0});
    ImGui::SameLine();
    ImGui::TextDisabled("1");
}

} // namespace

void lay_out_workshop(SkinningScene& scene) {
    WorkshopSettings& settings = scene.settings();
    ui::label("Subject");
    constexpr std::array subjects{"Cylinder", "Arm", "Your file"};
    if (Subject subject = scene.subject(); ui::choose(std::span(subjects).first(scene.has_file() ? 3 : 2), subject)) {
        scene.set_subject(subject);
    }
    ui::label("Method");
    settings.method = choose_or_none(std::array{"Rigid", "Linear", "Dual", "All"}, 3, settings.method);
    Bench& bench = scene.bench();
    if (const std::optional<double> progress = bench.progress()) {
        ui::label("Binding");
        ImGui::ProgressBar(static_cast<float>(*progress));
    } else {
        ui::label("Weights");
        constexpr std::array weightings{"Rigid", "1/d^4", "Smooth", "Own"};
        bench.bind(choose_or_none(std::span(weightings).first(bench.has_own_weights() ? 4 : 3), 3, bench.weighting()));
    }
    lay_out_gestures(scene);
    for (std::size_t method = 0; method < skinning_titles.size(); ++method) {
        draw_room_label(label_area(method, skinning_titles.size()), skinning_titles[method],
                        ImGui::GetColorU32(ImGuiCol_Text));
    }
}

void lay_out_joint_sliders(SkinningScene& scene) {
    WorkshopSettings& settings = scene.settings();
    const Skeleton& skeleton = scene.skeleton(0);
    ImGui::Checkbox("Bind pose", &settings.bind_pose);
    ImGui::SameLine(0, 14);
    ImGui::Checkbox("Bones", &settings.bones);
    ImGui::SameLine(0, 14);
    ImGui::Checkbox("Heat map", &settings.heat_map);
    if (settings.heat_map && skeleton.size() > 0) {
        ImGui::SameLine();
        ImGui::TextDisabled("of");
        ImGui::SameLine();
        ImGui::Text("%.16s", skeleton[settings.joint].name.c_str());
        ImGui::SameLine(0, 14);
        draw_legend();
    }

    ImGui::BeginChild("joints");
    ImGuiListClipper rows;
    const std::span<const int> joints = scene.listed_joints();
    rows.Begin(static_cast<int>(joints.size()), ImGui::GetFrameHeightWithSpacing());
    // A joint that a hand has chosen scrolls into view.
    int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown"), no_joint);
    if (std::exchange(shown, settings.joint) != settings.joint) {
        const auto row = std::find(joints.begin(), joints.end(), settings.joint) - joints.begin();
        ImGui::SetScrollY(ImGui::GetFrameHeightWithSpacing() * static_cast<float>(row - 1));
    }
    while (rows.Step()) {
        for (const int joint : joints.subspan(rows.DisplayStart, rows.DisplayEnd - rows.DisplayStart)) {
            ImGui::PushID(joint);
            if (ui::choice_button(skeleton[joint].name, joint == settings.joint, 150)) {
                shown = settings.joint = joint;
                settings.heat_map = true;
            }
            ImGui::SameLine();
            if (JointValues values = scene.values(joint); ui::joint_sliders(skeleton[joint], values)) {
                scene.set_values(joint, values);
                shown = joint;
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

} // namespace marionette::sandbox
