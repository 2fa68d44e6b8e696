#include "engine/formats/skel/skel_parts.hpp"

#include "engine/formats/skel/block_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::formats {
namespace {

// The helpers throw a Failure.

enum class TangentRule { given, linear, smooth };

Extrapolation read_extrapolation(BlockWords& words) {
    constexpr std::array<std::string_view, 5> names{"constant", "linear", "cycle", "cycle_offset", "bounce"};
    const std::string_view word = words.next();
    const auto* const name = std::find(names.begin(), names.end(), lower_case(word));
    if (name == names.end()) {
        words.fail(fmt::format("extrapolate takes two of {}, not {}", fmt::join(names, ", "), quote(word)));
    }
    return static_cast<Extrapolation>(name - names.begin());
}

TangentRule read_tangent(BlockWords& words, double& slope) {
    const std::string word = lower_case(words.peek());
    if (word != "flat" && word != "linear" && word != "smooth") {
        slope = words.number("a tangent is flat, linear, smooth or a slope");
        return TangentRule::given;
    }
    words.next();
    return word == "flat" ? TangentRule::given : word == "linear" ? TangentRule::linear : TangentRule::smooth;
}

/// At the first or last key, both tangent rules use the only adjacent span.
double slope_by_rule(const std::vector<CurveKey>& keys, std::size_t index, TangentRule rule, bool is_out) {
    const bool is_first = index == 0;
    const bool is_last = index + 1 == keys.size();
    const bool is_smooth = rule == TangentRule::smooth;
    const CurveKey& from = keys[!is_first && (is_smooth || !is_out || is_last) ? index - 1 : index];
    const CurveKey& to = keys[!is_last && (is_smooth || is_out || is_first) ? index + 1 : index];
    constexpr double same_time_s = 1e-30;
    return to.time - from.time > same_time_s ? (to.value - from.value) / (to.time - from.time) : 0;
}

std::vector<CurveKey> read_keys(BlockWords& words) {
    std::vector<CurveKey> keys;
    std::vector<std::array<TangentRule, 2>> rules;
    words.list("keys", [&] {
        CurveKey key{words.number("a key's time"), words.number("a key's value")};
        if (!keys.empty() && key.time < keys.back().time) {
            words.fail(
                fmt::format("the key at {} s comes after one at {} s; put them in order", key.time, keys.back().time));
        }
        rules.push_back({read_tangent(words, key.slope_in), read_tangent(words, key.slope_out)});
        keys.push_back(key);
    });
    for (std::size_t index = 0; index < keys.size(); ++index) {
        for (const bool is_out : {false, true}) {
            if (const TangentRule rule = rules[index][is_out ? 1 : 0]; rule != TangentRule::given) {
                (is_out ? keys[index].slope_out : keys[index].slope_in) = slope_by_rule(keys, index, rule, is_out);
            }
        }
    }
    return keys;
}

/// The next keyword of a block, or nothing at its end.
std::string next_in_block(BlockWords& words, std::string_view block) {
    const std::string_view word = words.next();
    if (word.empty()) {
        words.fail(fmt::format("the file ends inside {}; a }} is missing", block));
    }
    return word == "}" ? "" : lower_case(word);
}

Curve read_channel(BlockWords& words) {
    if (words.peek() != "{") {
        words.whole_number("channel"); // Only a label: the order decides.
    }
    words.expect("{");
    Curve curve;
    for (std::string word; !(word = next_in_block(words, "a channel")).empty();) {
        if (word == "extrapolate") {
            curve.before = read_extrapolation(words);
            curve.after = read_extrapolation(words);
        } else if (word == "keys") {
            curve.keys = read_keys(words);
        } else {
            words.fail(fmt::format("expected extrapolate, keys or }}, but found {}", quote(word)));
        }
    }
    return curve;
}

Clip read_clip(BlockWords& words, int joints) {
    const std::size_t wanted = 3 + 3 * static_cast<std::size_t>(joints);
    const auto wrong_count = [&](const std::string& found) {
        words.fail(fmt::format("{}, but the skeleton's {} joints take {} channels; is it the right .skel file?", found,
                               joints, wanted));
    };
    words.expect("animation");
    words.expect("{");
    Clip clip{.curves = {{0, Property::position}}};
    for (int joint = 0; joint < joints; ++joint) {
        clip.curves.push_back({joint, Property::orientation});
    }
    std::optional<Range> range;
    double last_key = 0;
    std::size_t count = 0;
    for (std::string word; !(word = next_in_block(words, "the animation")).empty();) {
        if (word == "range") {
            range = Range{words.number("range"), words.number("range")};
            if (range->width() < 0) {
                words.fail("range ends before it starts");
            }
        } else if (word == "numchannels") {
            if (const std::size_t claimed = words.whole_number(word); claimed != wanted) {
                wrong_count(fmt::format("numchannels is {}", claimed));
            }
        } else if (word != "channel") {
            words.fail(fmt::format("expected range, numchannels, channel or }}, but found {}", quote(word)));
        } else if (count == wanted) {
            wrong_count("here is one more channel");
        } else {
            const Curve& curve = clip.curves[count / 3].axes[count % 3] = read_channel(words);
            last_key = curve.keys.empty() ? last_key : std::max(last_key, curve.keys.back().time);
            ++count;
        }
    }
    if (count != wanted) {
        wrong_count(fmt::format("the animation ends after {}", count));
    }
    if (const std::string_view word = words.next(); !word.empty()) {
        words.fail(fmt::format("{} comes after the end of the animation; is there a }} too many?", quote(word)));
    }
    clip.start = range ? range->min : 0;
    clip.end = range ? range->max : last_key;
    return clip;
}

} // namespace

Clip read_anim(const std::filesystem::path& path, const Skeleton& skeleton) {
    BlockWords words(path);
    Clip clip = read_clip(words, own_joint_count(skeleton));
    clip.name = path.stem().string();
    return clip;
}

} // namespace marionette::formats
