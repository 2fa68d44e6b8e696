#include "ik/retarget/joint_name.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

using Words = std::vector<std::string>;
using enum NamedPart;

constexpr std::size_t longest_name = 160; // Bytes. Only the end of a longer one is read.

/// MMD's words. Where one begins another, the longer comes first.
constexpr auto japanese = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"左", "left"},     {"右", "right"},    {"下半身", "pelvis"},  {"腰", "hips"},           {"上半身", "spine"},
    {"頭", "head"},     {"肩", "shoulder"}, {"腕", "arm"},         {"ひじ", "elbow"},        {"肘", "elbow"},
    {"手首", "wrist"},  {"手", "hand"},     {"足首", "ankle"},     {"足", "thigh"},          {"ひざ", "knee"},
    {"膝", "knee"},     {"親指", "thumb"},  {"人差し指", "index"}, {"人差指", "index"},      {"人指", "index"},
    {"中指", "middle"}, {"薬指", "ring"},   {"小指", "little"},    {"捩", "twist"},          {"捻", "twist"},
    {"先", "tip"},      {"補助", "helper"}, {"ダミー", "dummy"},   {"キャンセル", "cancel"},
});

constexpr auto spellings = std::to_array<std::pair<std::string_view, NamedPart>>({
    {"hips", hips},
    {"hip", hips},
    {"pelvis", hips},
    {"spine", spine},
    {"head", head},
    {"shoulder", shoulder},
    {"arm", arm},
    {"upperarm", upper_arm},
    {"uparm", upper_arm},
    {"armupper", upper_arm},
    {"shldr", upper_arm},
    {"humerus", upper_arm},
    {"bicep", upper_arm},
    {"forearm", lower_arm},
    {"lowerarm", lower_arm},
    {"lowarm", lower_arm},
    {"armlower", lower_arm},
    {"elbow", lower_arm},
    {"radius", lower_arm},
    {"hand", hand},
    {"wrist", hand},
    {"leg", leg},
    {"upleg", upper_leg},
    {"upperleg", upper_leg},
    {"legupper", upper_leg},
    {"thigh", upper_leg},
    {"femur", upper_leg},
    {"lowerleg", lower_leg},
    {"lowleg", lower_leg},
    {"leglower", lower_leg},
    {"calf", lower_leg},
    {"shin", lower_leg},
    {"knee", lower_leg},
    {"tibia", lower_leg},
    {"foot", foot},
    {"ankle", foot},
    {"thumb", thumb},
    {"index", index},
    {"fore", index},
    {"pointer", index},
    {"middle", middle},
    {"mid", middle},
    {"ring", ring},
    {"little", little},
    {"pinky", little},
    {"pinkie", little},
    {"finger", numbered_finger},
});

constexpr auto qualifiers = std::to_array<std::string_view>({"up", "upper", "low", "lower"});
constexpr auto side_words = std::to_array<std::string_view>({"left", "right", "l", "r"});

constexpr auto helper_words = std::to_array<std::string_view>(
    {"twist", "twst",   "roll",  "ik",     "fk",    "pole", "target", "ctrl",       "ctl",  "control", "mch",
     "tweak", "helper", "dummy", "cancel", "share", "end",  "nub",    "tip",        "leaf", "top",     "site",
     "aim",   "ref",    "vis",   "socket", "slot",  "sec",  "adj",    "corrective", "null", "effector"});

/// What the schemes put round the words that matter.
constexpr auto filler_words =
    std::to_array<std::string_view>({"mixamorig", "bip",      "biped",        "j",      "c",       "b",     "f",
                                     "m",         "x",        "cc",           "valve",  "jnt",     "joint", "character",
                                     "armature",  "proximal", "intermediate", "distal", "phalanx", "bone",  "bn"});

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

NamedPart part_spelt(std::string_view word) {
    const auto* const found = std::ranges::find(spellings, word, &std::pair<std::string_view, NamedPart>::first);
    return found == spellings.end() ? none : found->second;
}

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// With MMD's words in English, and full-width letters and digits as plain ones. Other text beyond ASCII is kept.
std::string translated(std::string_view name) {
    std::string text;
    while (!name.empty()) {
        const auto byte = [&](std::size_t at) { return at < name.size() ? static_cast<unsigned char>(name[at]) : 0U; };
        const auto* const word =
            byte(0) < 0x80 ? japanese.end()
                           : std::ranges::find_if(japanese, [&](auto& each) { return name.starts_with(each.first); });
        if (word != japanese.end()) {
            text.append(" ").append(word->second).append(" ");
            name.remove_prefix(word->first.size());
        } else if (byte(0) == 0xEF && (byte(1) == 0xBC || byte(1) == 0xBD) && byte(2) >= 0x80) {
            text += static_cast<char>(0x20 + 0x40 * (byte(1) - 0xBC) + byte(2) - 0x80); // U+FF01 is '!'.
            name.remove_prefix(3);
        } else {
            text += name.front();
            name.remove_prefix(1);
        }
    }
    return text;
}

bool is_known(std::string_view word) {
    return part_spelt(word) != none || is_among(word, side_words) || is_among(word, helper_words) ||
           is_among(word, qualifiers) || word == "mixamorig";
}

/// Splits a run such as "lhumerus" or "upperarmtwist" if all of it is words that we know, and else adds it whole.
void add_split(std::string_view run, Words& words) {
    constexpr std::size_t longest_word = 10;
    std::vector<std::size_t> word_at(run.size() + 1); // The length of a word from which the rest can be split.
    for (std::size_t at = run.size(); at-- > 0;) {
        for (std::size_t size = std::min(longest_word, run.size() - at); size > 0 && word_at[at] == 0; --size) {
            if ((at + size == run.size() || word_at[at + size] > 0) && is_known(run.substr(at, size))) {
                word_at[at] = size;
            }
        }
    }
    word_at[0] = word_at[0] == 0 ? run.size() : word_at[0];
    for (std::size_t at = 0; at < run.size(); at += word_at[at]) {
        words.emplace_back(run.substr(at, word_at[at]));
    }
}

/// "mixamorig:LeftUpLeg" gives left, up, leg; "DEF-thigh.L.001" gives def, thigh, l, 001.
Words words_of(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    const std::string text = translated(name.substr(name.size() - std::min(name.size(), longest_name)));
    const auto is_foreign = [](char letter) { return static_cast<unsigned char>(letter) >= 0x80; };
    Words runs;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const char before = at > 0 ? text[at - 1] : ' ';
        const bool continues = is_digit(letter)     ? is_digit(before)
                               : is_foreign(letter) ? is_foreign(before)
                               : is_lower(letter)   ? is_lower(before) || is_upper(before)
                                                    : is_upper(before) && !is_lower(text[at + 1]);
        if (is_digit(letter) || is_foreign(letter) || is_lower(letter) || is_upper(letter)) {
            (continues ? runs.back() : runs.emplace_back()) +=
                is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    Words words;
    for (const std::string& run : runs) {
        add_split(run, words);
    }
    return words;
}

/// Removes the first words that most joints share, as those are the character's name, whatever they seem to say.
void drop_common_prefix(std::vector<Words>& names) {
    constexpr std::size_t fewest_sharing = 12;
    for (;;) {
        std::map<std::string, std::size_t> counts;
        for (const Words& words : names) {
            if (words.size() > 1) {
                ++counts[words.front()];
            }
        }
        const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
        // Rigify's prefixes say which of several copies of the skeleton a joint is in.
        if (most == counts.end() || most->second < std::max(fewest_sharing, names.size() * 3 / 4) ||
            most->first == "def" || most->first == "org") {
            return;
        }
        for (Words& words : names) {
            if (words.size() > 1 && words.front() == most->first) {
                words.erase(words.begin());
            }
        }
    }
}

/// "handindex" and "indexfinger" are both the index finger.
NamedPart part_named(std::string_view core) {
    if (const NamedPart whole = part_spelt(core); whole != none) {
        return core == "fore" ? none : whole;
    }
    core.remove_prefix(core.starts_with("hand") ? 4 : 0);
    if (core != "finger") {
        core.remove_prefix(core.starts_with("finger") ? 6 : 0);
        core.remove_suffix(core.ends_with("finger") ? 6 : 0);
    }
    const NamedPart digit = part_spelt(core);
    return digit >= thumb ? digit : none;
}

JointName read_words(const Words& words) {
    JointName name;
    std::string core;
    for (const std::string& word : words) {
        if (is_digit(word.front())) {
            name.number = name.number.empty() && !core.empty() ? word : name.number;
        } else if (is_among(word, side_words)) {
            name.side = word.front() == 'l' ? 0 : 1;
        } else if (part_spelt(word) != none || is_among(word, qualifiers)) {
            core += word;
        } else if (is_among(word, helper_words) || word.find("twist") != std::string::npos ||
                   (word == "d" && !core.empty())) {
            name.is_helper = true;
            name.is_end = word == "end" || word == "site" || word == "tip" || word == "nub" || word == "leaf";
        } else if (word == "metacarpal" || word == "in" || word == "base") {
            name.is_metacarpal = word != "base" || !core.empty(); // CC_Base_ is only a prefix.
        } else if (word == "def") {
            name.demerits -= 2; // Of Rigify's copies, this one carries the skin.
        } else if (word == "org" || word == "bend" || word == "stretch") {
            name.demerits += 1; // Daz's lShldrBend and Auto-Rig Pro's arm_stretch.l are main bones if no other is.
        } else if (!is_among(word, filler_words)) {
            name.affix += word;
            name.demerits += 4;
        }
    }
    name.part = name.is_helper ? none : part_named(core);
    return name;
}

} // namespace

std::vector<JointName> read_joint_names(const Skeleton& skeleton) {
    std::vector<Words> words(skeleton.size());
    std::ranges::transform(skeleton.joints(), words.begin(), [](const Joint& joint) { return words_of(joint.name); });
    drop_common_prefix(words);
    std::vector<JointName> names(words.size());
    std::ranges::transform(words, names.begin(), read_words);
    return names;
}

std::optional<int> twin_of(const Skeleton& skeleton, int joint) {
    const std::string& name = skeleton[joint].name;
    if (name.starts_with("DEF-") || name.starts_with("ORG-")) {
        return skeleton.find((name.front() == 'D' ? "ORG" : "DEF") + name.substr(3));
    }
    // Blender's importer moves the side to the end: 足D.L.
    for (const std::string_view mark : {"D", "Ｄ"}) {
        if (const std::size_t at = name.rfind(mark); at != std::string::npos && at > 0 && !is_upper(name[at - 1])) {
            const std::string_view after = std::string_view(name).substr(at + mark.size());
            if (after.empty() || after.front() == '.' || after.front() == '_') {
                return skeleton.find(name.substr(0, at).append(after));
            }
        }
    }
    return std::nullopt;
}

} // namespace marionette::ik
