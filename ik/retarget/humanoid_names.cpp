#include "ik/retarget/humanoid_names.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

constexpr std::size_t most_candidates = 12; // For one bone.

/// How unlikely it is that a joint of this name is this bone of the limb. Nothing if it cannot be.
std::optional<int> doubt_of(NamedPart part, LimbKind kind, std::size_t bone) {
    using enum NamedPart;
    struct Reading {
        LimbKind kind;
        std::size_t bone;
        NamedPart part;
        int doubt;
    };
    // Some schemes name a bone for the joint that it starts at, as SMPL does with its shoulder and its hip.
    constexpr auto readings = std::to_array<Reading>({{LimbKind::arm, 0, upper_arm, 0},
                                                      {LimbKind::arm, 0, arm, 0},
                                                      {LimbKind::arm, 0, shoulder, 3},
                                                      {LimbKind::arm, 1, lower_arm, 0},
                                                      {LimbKind::arm, 1, arm, 3},
                                                      {LimbKind::arm, 2, hand, 0},
                                                      {LimbKind::leg, 0, upper_leg, 0},
                                                      {LimbKind::leg, 0, leg, 1},
                                                      {LimbKind::leg, 0, hips, 3},
                                                      {LimbKind::leg, 1, lower_leg, 0},
                                                      {LimbKind::leg, 1, leg, 1},
                                                      {LimbKind::leg, 2, foot, 0}});
    const auto* const found = std::ranges::find_if(
        readings, [&](const Reading& each) { return each.kind == kind && each.bone == bone && each.part == part; });
    return found == readings.end() ? std::nullopt : std::optional(found->doubt);
}

bool is_rigify_bone(const Joint& joint, std::string_view name) {
    const std::size_t at = joint.name.rfind(name);
    if (at == std::string::npos) {
        return false;
    }
    const std::string_view after = std::string_view(joint.name).substr(at + name.size());
    return after.empty() || after.front() == '_'; // Some exporters add a number or the armature's name.
}

} // namespace

bool is_whole(const Skeleton& skeleton, const LimbJoints& limb) {
    return std::ranges::count(limb, no_joint) == 0 && is_below(skeleton, limb[1], limb[0]) &&
           is_below(skeleton, limb[2], limb[1]);
}

/// The likeliest first, and of equals the one nearest the root.
std::vector<NamedBones::Candidate> NamedBones::candidates(LimbKind kind, std::size_t side, std::size_t bone) const {
    std::vector<Candidate> found;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        const JointName& name = names_[joint];
        if (const std::optional<int> doubt = name.side == side ? doubt_of(name.part, kind, bone) : std::nullopt) {
            found.push_back({joint, name.demerits + *doubt});
        }
    }
    std::ranges::stable_sort(found, {}, &Candidate::demerits);
    found.resize(std::min(found.size(), most_candidates));
    return found;
}

/// Words that we do not know may be a prefix, if all of the limb has them. If not, they mark a sleeve or the like.
bool NamedBones::belong_together(const LimbJoints& limb, const LimbJoints& stated) const {
    for (std::size_t bone = 0; bone < limb.size(); ++bone) {
        const std::string& affix = names_[limb[bone]].affix;
        if (stated[bone] == no_joint && !affix.empty() && affix != names_[limb[(bone + 1) % 3]].affix &&
            affix != names_[limb[(bone + 2) % 3]].affix) {
            return false;
        }
    }
    // A plain "arm" is the forearm only under an upper arm that is named as one.
    return stated[1] != no_joint || names_[limb[1]].part != NamedPart::arm ||
           names_[limb[0]].part == NamedPart::upper_arm;
}

LimbJoints NamedBones::limb(LimbKind kind, std::size_t side, const LimbJoints& stated) const {
    std::array<std::vector<Candidate>, 3> options;
    for (std::size_t bone = 0; bone < options.size(); ++bone) {
        options[bone] = stated[bone] == no_joint ? candidates(kind, side, bone) : std::vector{Candidate{stated[bone]}};
    }
    LimbJoints best = stated;
    int fewest = std::numeric_limits<int>::max();
    for (const Candidate& top : options[0]) {
        for (const Candidate& middle : options[1]) {
            for (const Candidate& end : options[2]) {
                const LimbJoints limb{top.joint, middle.joint, end.joint};
                if (const int demerits = top.demerits + middle.demerits + end.demerits;
                    demerits < fewest && is_whole(skeleton_, limb) && belong_together(limb, stated)) {
                    best = limb;
                    fewest = demerits;
                }
            }
        }
    }
    for (std::size_t bone = 0; bone < best.size(); ++bone) {
        const auto is_sure = [&](const Candidate& each) {
            return doubt_of(names_[each.joint].part, kind, bone) == 0 && names_[each.joint].affix.empty();
        };
        if (const auto sure = std::ranges::find_if(options[bone], is_sure);
            best[bone] == no_joint && sure != options[bone].end()) {
            best[bone] = sure->joint;
        }
    }
    return best;
}

int NamedBones::head(std::string_view affix) const {
    Candidate best{no_joint, std::numeric_limits<int>::max()};
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        const JointName& name = names_[joint];
        const bool is_rigifys = name.part == NamedPart::spine && is_rigify_bone(skeleton_[joint], "spine.006");
        if ((name.part != NamedPart::head && !is_rigifys) || name.side ||
            (!name.affix.empty() && name.affix != affix)) {
            continue;
        }
        // A mesh's node may be called Head too, but it hangs from no neck.
        const int parent = skeleton_[joint].parent;
        const bool is_loose = parent == no_joint || skeleton_[parent].parent == no_joint;
        const int demerits = name.demerits + (is_rigifys ? 1 : 0) + (name.affix == affix ? 0 : 50) + (is_loose ? 8 : 0);
        best = demerits < best.demerits ? Candidate{joint, demerits} : best;
    }
    return best.joint;
}

int NamedBones::hips(int head, const std::array<int, 2>& thighs) const {
    std::vector<bool> holds_head(skeleton_.size(), head == no_joint);
    for (int joint = head; joint != no_joint; joint = skeleton_[joint].parent) {
        holds_head[joint] = joint != head;
    }
    const auto first = [&](NamedPart part, const auto& suits) {
        for (int joint = 0; joint < skeleton_.size(); ++joint) {
            if (names_[joint].part == part && !names_[joint].side && suits(joint)) {
                return joint;
            }
        }
        return no_joint;
    };
    const bool has_legs = thighs[0] != no_joint && thighs[1] != no_joint;
    int fork = has_legs ? common_ancestor(skeleton_, thighs[0], thighs[1]) : no_joint;
    fork = head == no_joint ? fork : common_ancestor(skeleton_, fork, head);
    const auto holds_all = [&](int joint) {
        return holds_head[joint] &&
               (!has_legs || joint == fork || (fork != no_joint && is_below(skeleton_, fork, joint)));
    };
    // In a rig that Rigify generated, the legs do not hang from the spine that carries the skin.
    const auto is_deforming = [&](int joint) { return holds_head[joint] && names_[joint].demerits < 0; };
    for (const int joint :
         {first(NamedPart::hips, is_deforming), first(NamedPart::spine, is_deforming),
          first(NamedPart::hips, holds_all), fork, first(NamedPart::hips, [](int /*joint*/) { return true; })}) {
        if (joint != no_joint) {
            return joint;
        }
    }
    return first(NamedPart::spine, holds_all);
}

/// For each digit, the joints that are named for it, parents first.
std::array<std::vector<int>, 5> NamedBones::digits_below(std::size_t side, int hand) const {
    std::array<std::vector<int>, 5> digits;
    std::array<std::vector<int>, 6> numbered;
    std::vector<bool> in_hand(skeleton_.size());
    in_hand[hand] = true;
    for (int joint = hand + 1; joint < skeleton_.size(); ++joint) {
        const JointName& name = names_[joint];
        in_hand[joint] = skeleton_[joint].parent != no_joint && in_hand[skeleton_[joint].parent];
        if (!in_hand[joint] || name.part < NamedPart::thumb || name.side.value_or(side) != side ||
            (name.is_metacarpal && name.part != NamedPart::thumb) ||
            (!name.affix.empty() && name.affix != names_[hand].affix)) {
            continue;
        }
        if (name.part != NamedPart::numbered_finger) {
            digits[static_cast<std::size_t>(name.part) - static_cast<std::size_t>(NamedPart::thumb)].push_back(joint);
        } else if (!name.number.empty() && name.number.size() <= 2 && name.number.front() <= '5') {
            numbered[name.number.front() - '0'].push_back(joint);
        }
    }
    // The thumb is Finger0 in 3ds Max, and finger1 in MakeHuman. Numbers that all start alike count one finger's bones.
    const auto is_used = [](const std::vector<int>& joints) { return !joints.empty(); };
    if (std::ranges::none_of(std::span(digits).subspan(1), is_used) && std::ranges::count_if(numbered, is_used) > 1) {
        const std::size_t of_thumb = numbered[0].empty() && !numbered[5].empty() ? 1 : 0;
        for (std::size_t digit = digits[0].empty() ? 0 : 1; digit < digits.size(); ++digit) {
            digits[digit] = numbered[digit + of_thumb];
        }
    }
    return digits;
}

void NamedBones::add_fingers(std::size_t side, int hand, BoneMap& bones) const {
    std::array<std::vector<int>, 5> digits = digits_below(side, hand);
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        std::ranges::stable_sort(digits[digit], {}, [&](int joint) { return names_[joint].demerits >= 0; });
        std::vector<int> chain;
        for (const int joint : digits[digit]) {
            if (chain.size() < 4 && (chain.empty() || is_below(skeleton_, joint, chain.back()))) {
                chain.push_back(joint);
            }
        }
        // Of four that are numbered from 0, the first is in the palm.
        if (chain.size() == 4 && digit > 0 && names_[chain.front()].number == "0") {
            chain.erase(chain.begin());
        }
        for (std::size_t bone = 0; bone < std::min<std::size_t>(chain.size(), 3); ++bone) {
            if (std::ranges::count(bones, chain[bone], &BoneMap::value_type::second) == 0) {
                bones.emplace(finger_bone_name(side, digit, bone), chain[bone]);
            }
        }
    }
}

} // namespace marionette::ik
