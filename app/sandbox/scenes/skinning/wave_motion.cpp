#include "app/sandbox/scenes/skinning/wave_motion.hpp"

#include "app/sandbox/controls.hpp"

#include <algorithm>
#include <utility>

namespace marionette::sandbox::skinning {
namespace {

constexpr std::array<std::string_view, 4> scope_names{"joint", "chain", "all", "ticked"};
constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
constexpr double degrees = glm::degrees(1.0);

/// Lays out `contents` in this width, on the current line.
void in_column(const char* id, float width, const auto& contents) {
    ImGui::BeginChild(id, {width, ImGui::GetFrameHeight()}, false, ImGuiWindowFlags_NoBackground);
    contents();
    ImGui::EndChild();
    ImGui::SameLine(0, 14);
}

} // namespace

void WaveMotion::reset(const Skeleton& skeleton, std::span<const int> listed, const int& selected, double size) {
    skeleton_ = &skeleton;
    listed_ = listed;
    selected_ = &selected;
    followed_ = no_joint;
    size_ = std::isnormal(size) ? size : 1;
    scope_ = Scope::all;
    wave_.joints = wave_joints(skeleton, listed);
    wave_.slider_amplitude = size_ / 10;
    values_ = rest_values(skeleton);
    pose_ = rest_pose(skeleton);
}

void WaveMotion::add_commands(CommandTable& commands) {
    const auto add_number = [&](std::string_view name, double& number, double least, double most) {
        commands.add(
            name, [&number, least, most](const CommandValue& value) { number = as_number(value, least, most); },
            [&number] { return number; });
    };
    add_number("wave_amplitude", wave_.amplitude, 0, half_turn);
    add_number("wave_slide", wave_.slider_amplitude, 0, 1e30);
    add_number("wave_period", wave_.period, 0.2, 60);
    add_number("wave_phase", wave_.lag, -full_turn, full_turn);
    commands.add_enum("wave_axis", axis_names, wave_.axis);
    commands.add_enum("wave_joints", scope_names, scope_, [this] {
        followed_ = no_joint;
        follow_selection();
    });
    commands.add("wave_joint", [this](const CommandValue& value) { tick_selected(as_flag(value)); });
}

void WaveMotion::follow_selection() {
    if (scope_ == Scope::ticked || listed_.empty() || std::exchange(followed_, *selected_) == *selected_) {
        return;
    }
    std::vector<int> chosen(listed_.begin(), listed_.end());
    if (scope_ != Scope::all) {
        chosen = scope_ == Scope::chain ? chain_from(*skeleton_, *selected_) : std::vector{*selected_};
        std::erase_if(chosen, [&](int joint) { return !std::ranges::binary_search(listed_, joint); });
    }
    wave_.joints = wave_joints(*skeleton_, chosen);
}

void WaveMotion::tick_selected(bool waves) {
    if (listed_.empty()) {
        throw Failure("the subject has no bones");
    }
    // The panel selects a joint just before it ticks it, so this starts from the joints that the user saw ticked.
    std::vector<int> chosen(wave_.joints.size());
    std::ranges::transform(wave_.joints, chosen.begin(), &WaveJoint::joint);
    std::erase(chosen, *selected_);
    if (waves) {
        chosen.push_back(*selected_);
    }
    scope_ = Scope::ticked;
    wave_.joints = wave_joints(*skeleton_, chosen);
}

void WaveMotion::step(double dt, std::span<const JointValues> centre) {
    cycle_share_ = std::fmod(cycle_share_ + dt / wave_.period, 1.0);
    std::ranges::copy(centre, values_.begin());
    apply_wave(wave_, *skeleton_, cycle_share_ * wave_.period, values_);
    std::ranges::transform(skeleton_->joints(), values_, pose_.begin(), local_transform);
}

bool WaveMotion::moves(int joint) const {
    return std::ranges::binary_search(wave_.joints, joint, {}, &WaveJoint::joint);
}

bool WaveMotion::has(JointKind kind) const {
    return std::ranges::any_of(listed_, [&](int joint) { return (*skeleton_)[joint].kind == kind; });
}

void WaveMotion::lay_out(Controls& controls) const {
    in_column("scope", 290, [&] { controls.options("wave_joints", {"Selected", "And below", "All", "Ticked"}); });
    if (has(JointKind::ball) || has(JointKind::free)) {
        in_column("axis", 150, [&] {
            ImGui::AlignTextToFramePadding();
            ImGui::TextDisabled("Axis");
            ImGui::SameLine();
            controls.options("wave_axis", {"X", "Y", "Z"});
        });
    }
    controls.button("Bake to keys", "bake_wave", -FLT_MIN);

    const float count = has(JointKind::slider) ? 4 : 3;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x + spacing) / count - spacing);
    const auto slider = [&](const char* command, const double& value, const ui::SliderScale& scale) {
        ImGui::PushID(command);
        if (const std::optional<double> moved = controls.sliders.slider("##value", value, scale);
            moved && *moved != value) {
            controls.send(command, *moved);
        }
        ImGui::PopID();
    };
    slider("wave_amplitude", wave_.amplitude, {0, 90, degrees, 0, "Amplitude ", "°"});
    ImGui::SameLine();
    slider("wave_period", wave_.period, {0.2, 8, 1, 1, "Period ", " s"});
    ImGui::SameLine();
    slider("wave_phase", wave_.lag, {-180, 180, degrees, 0, "Phase ", "°"});
    if (has(JointKind::slider)) {
        ImGui::SameLine();
        slider("wave_slide", wave_.slider_amplitude, {0, size_ / 2, 1, 3, "Slide "});
    }
    ImGui::PopItemWidth();
}

} // namespace marionette::sandbox::skinning
