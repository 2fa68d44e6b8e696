#include "ik/retarget/humanoid.hpp"

namespace marionette {
using namespace ik;
namespace {

void add_missing(const Skeleton& skeleton, const BoneMap& bones, const LimbParts& limb,
                 std::vector<std::string>& missing) {
    for (std::size_t side = 0; side < 2; ++side) {
        std::optional<int> above;
        for (const std::string_view part : limb) {
            const auto bone = bones.find(bone_name(side, part));
            if (bone == bones.end() || (above && !is_below(skeleton, bone->second, *above))) {
                missing.push_back(bone_name(side, part));
            } else {
                above = bone->second;
            }
        }
    }
}

} // namespace

int ik::common_ancestor(const Skeleton& skeleton, int a, int b) {
    while (a != b) {
        int& lower = a > b ? a : b;
        lower = skeleton[lower].parent;
    }
    return a;
}

std::string ik::bone_name(std::size_t side, std::string_view part) {
    return (side == 0 ? "left" : "right") + std::string(part);
}

std::string ik::finger_bone_name(std::size_t side, std::size_t digit, std::size_t bone) {
    constexpr std::array digits{"Thumb", "Index", "Middle", "Ring", "Little"};
    constexpr std::array of_thumb{"Metacarpal", "Proximal", "Distal"};
    constexpr std::array of_finger{"Proximal", "Intermediate", "Distal"};
    return bone_name(side, digits[digit]) + (digit == 0 ? of_thumb : of_finger)[bone];
}

std::vector<std::string> bone_names() {
    std::vector<std::string> names{"hips", "head"};
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t part = 0; part < 3; ++part) {
            names.insert(names.end(), {bone_name(side, arm_parts[part]), bone_name(side, leg_parts[part])});
            for (std::size_t digit = 0; digit < 5; ++digit) {
                names.push_back(finger_bone_name(side, digit, part));
            }
        }
    }
    return names;
}

std::vector<std::string> missing_bones(const Skeleton& skeleton, const BoneMap& bones) {
    std::vector<std::string> missing;
    for (const char* name : {"hips", "head"}) {
        if (!bones.contains(name)) {
            missing.emplace_back(name);
        }
    }
    add_missing(skeleton, bones, arm_parts, missing);
    std::vector<std::string> of_legs;
    add_missing(skeleton, bones, leg_parts, of_legs);
    if (of_legs.size() < 2 * leg_parts.size()) {
        missing.insert(missing.end(), of_legs.begin(), of_legs.end());
    }
    return missing;
}

std::optional<std::string> ik::describe_guesses(const Skeleton& skeleton, const RestingFigure& figure) {
    std::string pairs;
    for (const std::string& bone : figure.guessed) {
        pairs.append(pairs.empty() ? "" : ", ").append(bone).append("=").append(skeleton[figure.bones.at(bone)].name);
    }
    if (pairs.empty()) {
        return std::nullopt;
    }
    return "these bones are a guess from the skeleton's shape, as their joints' names are not known: " + pairs +
           "; correct or confirm each with --bone BONE=JOINT";
}

} // namespace marionette
