#include "app/editor/document/wave_tool.hpp"

#include "ik/model/tree_walk.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

/// The joint that turns the link ending at an end effector. Any joint that can wave is its own.
int joint_that_moves(const Skeleton& skeleton, int joint) {
    const bool is_tip = !can_wave(skeleton[joint]) && chain_from(skeleton, joint).size() == 1;
    return is_tip && skeleton[joint].parent != no_joint ? skeleton[joint].parent : joint;
}

/// Nothing is below an end effector, so it stands for its limb, as far up as the nearest branch.
int chain_start(const Skeleton& skeleton, int joint) {
    const std::vector<std::vector<int>> children = ik::children_of(skeleton);
    if (joint_that_moves(skeleton, joint) != joint) {
        while (skeleton[joint].parent != no_joint && children[skeleton[joint].parent].size() == 1) {
            joint = skeleton[joint].parent;
        }
    }
    return joint;
}

} // namespace

Wave WaveTool::wave(const Document& document) const {
    const Skeleton& skeleton = document.skeleton();
    std::vector<int> chosen;
    if (scope != WaveScope::ticked && document.selected != no_joint) {
        chosen = scope == WaveScope::chain ? chain_from(skeleton, chain_start(skeleton, document.selected))
                                           : std::vector{joint_that_moves(skeleton, document.selected)};
    } else {
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            if (scope == WaveScope::ticked ? ticked_.contains(skeleton[joint].name)
                                           : scope == WaveScope::chain && skeleton[joint].kind != JointKind::free) {
                chosen.push_back(joint);
            }
        }
    }
    Wave wave = settings;
    wave.joints = wave_joints(skeleton, chosen);
    wave.period = frames_in_cycle(wave, document.keyed().rate) / document.keyed().rate;
    return wave;
}

void WaveTool::toggle(const Document& document, int joint) {
    std::set<std::string> names;
    for (const WaveJoint& waving : wave(document).joints) {
        names.insert(document.skeleton()[waving.joint].name);
    }
    if (const std::string& name = document.skeleton()[joint_that_moves(document.skeleton(), joint)].name;
        names.erase(name) == 0) {
        names.insert(name);
    }
    ticked_ = std::move(names);
    scope = WaveScope::ticked;
}

void WaveTool::advance(double dt) {
    cycle_share_ = is_open && !is_paused ? std::fmod(cycle_share_ + dt / settings.period, 1.0) : cycle_share_;
}

Pose WaveTool::preview(const Document& document) const {
    const Wave now = wave(document);
    std::vector<JointValues> values = document.values;
    apply_wave(now, document.skeleton(), cycle_share_ * now.period, values);
    Pose pose(values.size());
    std::ranges::transform(document.skeleton().joints(), values, pose.begin(), local_transform);
    return pose;
}

Status WaveTool::bake(Document& document) const {
    const Wave now = wave(document);
    if (now.joints.empty()) {
        return Error{"No joint is chosen to wave. Click a link, or tick some joints."};
    }
    Keyframes keyed = bake_wave(now, document.skeleton(), document.values, document.keyed().rate, cycles);
    if (shows_change(document.clip())) {
        document.clip_index = document.clips.size();
        document.clips.emplace_back();
    }
    const auto is_taken = [&](const std::string& name) {
        return std::ranges::any_of(document.clips, [&](const auto& clip) { return clip && clip->name == name; });
    };
    std::shared_ptr<const Clip>& clip = document.clips[document.clip_index];
    std::string name = clip && !clip->name.starts_with("clip ") ? clip->name : "wave"; // Keep a name that was typed.
    clip.reset();
    for (int number = 2; is_taken(name); ++number) {
        name = fmt::format("wave {}", number);
    }
    clip = std::make_shared<const Clip>(keyed_clip(name, std::move(keyed)));
    document.frame = 0;
    sample_clip(document);
    return success;
}

} // namespace marionette::editor
