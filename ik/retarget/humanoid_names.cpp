#include "ik/retarget/humanoid.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// "mixamorig:LeftUpLeg" gives left, up, leg; "DEF-thigh.L.001" gives def, thigh, l.
std::vector<std::string> words_of(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    std::vector<std::string> words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char before = at > 0 ? name[at - 1] : ' ';
        const bool capital = is_upper(name[at]);
        if (!capital && !is_lower(name[at])) {
            continue;
        }
        const bool starts_word = capital && at + 1 < name.size() && is_lower(name[at + 1]);
        if (is_lower(before) ? capital : !is_upper(before) || starts_word) {
            words.emplace_back();
        }
        words.back() += capital ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
    }
    return words;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

struct ParsedName {
    std::optional<std::size_t> side;
    std::string rest; ///< The remaining meaningful words, concatenated.
};

ParsedName parse_name(std::string_view name) {
    ParsedName parsed;
    for (const std::string& word : words_of(name)) {
        if (is_among(word, {"left", "l", "right", "r"})) {
            parsed.side = word[0] == 'l' ? 0 : 1;
        } else if (!is_among(word,
                             {"mixamorig", "def",      "org",    "bip",      "biped",        "j",     "c",    "b",
                              "f",         "cc",       "base",   "valve",    "joint",        "jnt",   "bone", "bn",
                              "character", "armature", "finger", "proximal", "intermediate", "distal"})) {
            parsed.rest += word;
        }
    }
    return parsed;
}

std::optional<std::string_view> limb_part(std::string_view word) {
    struct Spellings {
        std::string_view part;
        std::array<std::string_view, 7> words;
    };
    constexpr std::array<Spellings, 6> parts{
        {{"UpperArm", {"upperarm", "arm", "uparm", "armupper", "shldr"}},
         {"LowerArm", {"forearm", "lowerarm", "lowarm", "armlower", "elbow"}},
         {"Hand", {"hand", "wrist"}},
         {"UpperLeg", {"upleg", "upperleg", "legupper", "thigh"}},
         {"LowerLeg", {"leg", "lowerleg", "lowleg", "leglower", "calf", "shin", "knee"}},
         {"Foot", {"foot", "ankle"}}}};
    for (const auto& [part, words] : parts) {
        if (!word.empty() && std::find(words.begin(), words.end(), word) != words.end()) {
            return part;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> digit_of(std::string_view word) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> digits{
        {{"thumb", 0}, {"index", 1}, {"middle", 2}, {"mid", 2}, {"ring", 3}, {"little", 4}, {"pinky", 4}}};
    word.remove_prefix(word.starts_with("hand") ? 4 : 0);
    word = word == "thumbmetacarpal" ? "thumb" : word;
    const auto* const digit =
        std::find_if(digits.begin(), digits.end(), [&](const auto& each) { return each.first == word; });
    return digit == digits.end() ? std::nullopt : std::optional(digit->second);
}

} // namespace

/// Of joints that match a bone, the one nearest the root wins. Extra words keep control and twist joints from matching.
BoneMap bones_by_name(const Skeleton& skeleton) {
    BoneMap bones;
    BoneMap fallbacks; // Some rigs name a bone for the joint that it starts at.
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const auto [side, word] = parse_name(skeleton[joint].name);
        if (!side) {
            if (word == "head" || is_among(word, {"hips", "hip", "pelvis"})) {
                bones.emplace(word == "head" ? "head" : "hips", joint);
            } else if (word == "spine") { // In Rigify, the hips are the first of these and the head the seventh.
                fallbacks.emplace("hips", joint);
                if (skeleton[joint].name.ends_with("spine.006")) {
                    fallbacks.emplace("head", joint);
                }
            }
        } else if (const std::optional<std::string_view> part = limb_part(word)) {
            bones.emplace(bone_name(*side, *part), joint);
        } else if (word == "shoulder" || word == "hip") {
            fallbacks.emplace(bone_name(*side, word == "hip" ? "UpperLeg" : "UpperArm"), joint);
        } else if (const std::optional<std::size_t> digit = digit_of(word)) {
            std::size_t bone = 0;
            while (bone < 3 && !bones.emplace(finger_bone_name(*side, *digit, bone), joint).second) {
                ++bone;
            }
        }
    }
    bones.merge(fallbacks);
    return bones;
}

} // namespace marionette::ik
