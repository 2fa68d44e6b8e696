#include "app/sandbox/panel/model_controls.hpp"

#include "engine/ui/widgets.hpp"

namespace marionette::sandbox {
namespace {

void lay_out_clip(ModelScene& scene, const Clip& clip) {
    constexpr float play_width = 70;
    Playback& playback = scene.playback();
    if (ImGui::Button(playback.playing ? "Pause###play" : "Play###play", {play_width, 0})) {
        playback.playing = !playback.playing;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const double start = 0;
    const double length = (clip.end - clip.start) * (1 - 1e-9); // The end itself is the start again.
    if (const ui::LowGrips grips;
        ImGui::SliderScalar("##time", ImGuiDataType_Double, &playback.seconds, &start, &length, "%.2f s",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        playback.playing = false;
    }
    const std::vector<Clip>& clips = scene.model().clips;
    if (clips.size() > 1) {
        const float half = (play_width - ImGui::GetStyle().ItemSpacing.x) / 2;
        const bool back = ImGui::Button("<", {half, 0});
        ImGui::SameLine();
        if (ImGui::Button(">", {half, 0}) || back) {
            scene.skip_clips(back ? -1 : 1);
        }
        ImGui::SameLine();
        ImGui::TextDisabled("%td of %zu", &clip - clips.data() + 1, clips.size());
        ImGui::SameLine();
        ImGui::TextUnformatted(clip.name.c_str());
    }
    ImGui::Checkbox("In place", &playback.in_place);
    ImGui::SameLine(0, 20);
}

} // namespace

void lay_out_playback(ModelScene& scene) {
    if (const Clip* clip = scene.clip()) {
        lay_out_clip(scene, *clip);
    }
    if (!scene.model().parts.empty()) {
        ImGui::Checkbox("Skeleton", &scene.playback().skeleton);
        ImGui::SameLine(0, 20);
    }
    if (ImGui::Button("Let go of the targets")) {
        scene.let_go();
    }
    Animator& animator = scene.animator();
    if (ImGui::Button("Key this pose (K)")) {
        animator.ask_for_key();
    }
    ImGui::SameLine();
    if (ui::choice_button("Record (Enter)", animator.is_recording(), 130)) {
        animator.toggle_recording();
    }
    if (!animator.report().empty()) {
        ui::wrapped_text(animator.report());
    }
}

} // namespace marionette::sandbox
