#include "app/sandbox/rig/puppet_controls.hpp"

#include "app/sandbox/controls.hpp"

namespace marionette::sandbox {

void add_puppet_commands(Scene& scene, Puppet& puppet) {
    scene.selected = std::ranges::max_element(puppet.targets(), {}, &Target::joint_count) - puppet.targets().begin();
    scene.commands.add_choice(
        "part", puppet.part_names(), [&scene](int part) { scene.selected = part; },
        [&scene] { return static_cast<int>(scene.selected); });
    scene.commands.add(
        "pinned", [&](const CommandValue& value) { puppet.set_pinned(scene.selected, as_flag(value)); },
        [&] { return puppet.is_pinned(scene.selected); });
    scene.commands.bind(Key::u, "pinned", [&] { return !puppet.is_pinned(scene.selected); });
    scene.commands.add_action("rest", [&puppet] { puppet.reset(); });
    scene.commands.bind(Key::r, "rest");

    scene.traits = {.help = {"GRAB ANY PART OF THE PUPPET", {key_help::move, {"U", "Pin or unpin it"}, {"R", "Reset"}}},
                    .mouse_help = {"YOUR HANDS",
                                   {{"F", "Trigger"}, {"X", "Scene here"}, {"B", "VR panel"}},
                                   {{"Drag a part", "Pull it (Shift: turn it)"},
                                    {"Wheel", "Push it (Shift: roll)"},
                                    {"Tab, in a drag", "Hold on, and swap hands"},
                                    {"Right button", "Look; W A S D walk"}}},
                    .controller_help = {{"Squeeze", "Grab, with either hand"}, {"Trigger", "Pin or unpin that part"}},
                    .reaches = true};
}

void remove_puppet_commands(Scene& scene) {
    for (const std::string_view name : {"part", "pinned", "rest"}) {
        scene.commands.remove(name);
    }
}

void lay_out_puppet(const Puppet& puppet, std::size_t selected, Controls& controls) {
    constexpr float button_width = 56;
    ui::label("Part");
    const bool pinned = puppet.is_pinned(selected);
    const float room = ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
    ImGui::PushID("pin");
    if (ui::choice_button((pinned ? "Unpin " : "Pin ") + std::string(puppet.part_names()[selected]), pinned, room)) {
        controls.send("pinned", !pinned);
    }
    ImGui::PopID();
    ImGui::SameLine();
    if (ui::choice_button("Reset", false, button_width)) {
        controls.send("rest");
    }
}

ui::Fingerprint puppet_fingerprint(const Puppet& puppet, std::size_t selected, const ClipRecorder& recorder) {
    return ui::Fingerprint(selected, puppet.is_pinned(selected), recorder.wants_recording, recorder.report());
}

void add_keying_commands(CommandTable& commands, ClipRecorder& recorder) {
    commands.add_action("key_pose", [&recorder] { recorder.wants_key = true; });
    commands.bind(Key::k, "key_pose");
    commands.add_flag("record_clip", recorder.wants_recording, Key::enter);
}

void lay_out_keying(const ClipRecorder& recorder, Controls& controls) {
    controls.button("Key this pose (K)", "key_pose");
    ImGui::SameLine();
    if (ui::choice_button("Record (Enter)", recorder.wants_recording, 130)) {
        controls.send("record_clip", !recorder.wants_recording);
    }
    if (!recorder.report().empty()) {
        ui::wrapped_text(recorder.report());
    }
}

} // namespace marionette::sandbox
