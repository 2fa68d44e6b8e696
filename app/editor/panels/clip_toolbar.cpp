#include "app/editor/panels/clip_toolbar.hpp"

#include "app/editor/document/key_edits.hpp"
#include "app/editor/panels/controls.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/status.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

void lay_out_transport(Workspace& work) {
    if (icon_button(Icon::start, "To the start (Home)")) {
        work.seek(0);
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::earlier_key, "To the key before (Down)")) {
        work.seek_key(false);
    }
    ImGui::SameLine(0, 2);
    if (icon_button(work.playing ? Icon::pause : Icon::play, "Play or pause (Space or C)")) {
        work.toggle_playing();
    }
    ImGui::SameLine(0, 2);
    if (icon_button(Icon::later_key, "To the next key (Up)")) {
        work.seek_key(true);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(84);
    if (int frame = work.document().frame;
        ImGui::DragInt("##frame", &frame, 0.3F, 0, Keyframes::last_frame, "Frame %d")) {
        work.playing = false;
        work.seek(frame);
    }
    tooltip("Drag, or click and type");
    ImGui::SameLine();
    ImGui::Checkbox("Loop", &work.looping);
}

void lay_out_keying(Workspace& work) {
    if (!is_keyed(work.document().clip())) {
        if (ImGui::Button("Convert to keys")) {
            if (const Status done = convert_to_keys(work.history.edit("Convert to keys")); !done) {
                work.say(done.error().message, true);
            }
        }
        tooltip("This clip plays as its file has it. To edit it, give it a key on every frame.");
        return;
    }
    if (ui::choice_button("Set key", work.document().unkeyed, 68)) {
        work.set_key();
    }
    tooltip("Keep this pose at this frame (K)");
    ImGui::SameLine(0, 2);
    ImGui::BeginDisabled(work.selected_or_current_keys().empty());
    if (ImGui::Button("Delete key")) {
        work.delete_keys();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::Checkbox("Auto key", &work.auto_key);
    tooltip("Key every pose as you make it");
    ImGui::SameLine(0, 14);
    toggle_button("Curves", work.showing_curves, "Show the selected joint's Bezier curve (U)");
}

void lay_out_rate(Workspace& work, std::string& typed) {
    ImGui::SetNextItemWidth(58);
    ImGui::BeginDisabled(!is_keyed(work.document().clip()));
    const bool open = ImGui::BeginCombo("##rate", fmt::format("{:.4g} fps", work.document().keyed().rate).c_str(),
                                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    if (open) {
        double rate = work.document().keyed().rate;
        for (const int usual : {12, 24, 25, 30, 50, 60}) {
            rate = ImGui::Selectable(fmt::format("{} frames a second", usual).c_str(), rate == usual) ? usual : rate;
        }
        ImGui::SetNextItemWidth(130);
        if (text_field("##other", fmt::format("{:g}", rate), typed)) {
            const Result<double> number = formats::parse_number(typed);
            rate = number ? Keyframes::rates.clamp(*number) : rate;
            work.say(number ? "" : number.error().message, true);
            ImGui::CloseCurrentPopup();
        }
        if (rate != work.document().keyed().rate) {
            set_rate(work.history.edit("Set the frame rate"), rate);
        }
        ImGui::EndCombo();
    }
    ImGui::EndDisabled();
}

void lay_out_clips(Workspace& work, std::string& typed) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##clip", work.document().clip().name.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (std::size_t index = 0; index < work.document().clips.size(); ++index) {
        const std::string text = fmt::format("{}###{}", work.document().clips[index]->name, index);
        if (ImGui::Selectable(text.c_str(), index == work.document().clip_index)) {
            work.history.switch_clip(index);
        }
    }
    ImGui::Separator();
    ImGui::SetNextItemWidth(130);
    if (text_field("Name", work.document().clip().name, typed) && !typed.empty()) {
        Clip renamed = work.document().clip();
        renamed.name = typed;
        Document& edited = work.history.edit("Rename a clip");
        edited.clips[edited.clip_index] = std::make_shared<const Clip>(std::move(renamed));
    }
    for (const bool copy : {false, true}) {
        if (ImGui::Selectable(copy ? "Duplicate this clip" : "New clip")) {
            add_clip(work.history.edit("Add a clip"), copy);
        }
    }
    if (ImGui::Selectable("Delete this clip")) {
        delete_clip(work.history.edit("Delete a clip"));
    }
    ImGui::EndCombo();
}

} // namespace

void lay_out_clip_toolbar(Workspace& work, std::string& typed) {
    lay_out_transport(work);
    ImGui::SameLine(0, 22);
    lay_out_keying(work);
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() - 220, 626.0F));
    lay_out_rate(work, typed);
    ImGui::SameLine();
    lay_out_clips(work, typed);
}

} // namespace marionette::editor
