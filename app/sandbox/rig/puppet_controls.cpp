#include "app/sandbox/rig/puppet_controls.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

namespace marionette::sandbox {
namespace {

constexpr double refusal_shown_s = 8;

} // namespace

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

PuppetRefusal::PuppetRefusal(const OpenFile& file, const Skeleton& skeleton)
    : reason_(skeleton.size() > most_puppet_joints
                  ? fmt::format("{} has {} joints, and a puppet can have at most {}", file.name, skeleton.size(),
                                most_puppet_joints)
                  : file.name + " cannot be a puppet: no joint has a mesh or a bone to take hold of"),
      prompt_left_s_(refusal_shown_s) {
    platform::log_warning(reason_);
}

void PuppetRefusal::lay_out() const {
    if (!reason_.empty()) {
        ui::wrapped_text(reason_);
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
