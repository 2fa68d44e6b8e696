#include <marionette/avatar.hpp>

namespace marionette {
namespace {

/// In lower case, without punctuation or a prefix such as "blendShape1.".
std::string plain_name(std::string_view name) {
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos && dot + 2 < name.size()) {
        name.remove_prefix(dot + 1);
    }
    std::string plain;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            plain += static_cast<char>(letter - 'A' + 'a');
        } else if (std::string_view(" _-.").find(letter) == std::string_view::npos) {
            plain += letter;
        }
    }
    return plain;
}

std::vector<MorphBind> binds_by_name(const Model& model) {
    // Only the first of these that a model has is used, as two would shut the eyes twice over.
    constexpr auto schemes = std::to_array<std::array<std::string_view, 2>>({{"eyeblinkleft", "eyeblinkright"},
                                                                             {"eyeblinkl", "eyeblinkr"},
                                                                             {"eyesclosed"},
                                                                             {"fcleyeclose"},
                                                                             {"まばたき"},
                                                                             {"blink"},
                                                                             {"eyeblink"},
                                                                             {"eyesblink"},
                                                                             {"blinkleft", "blinkright"},
                                                                             {"blinkl", "blinkr"},
                                                                             {"eyesclosedl", "eyesclosedr"}});
    std::vector<std::string> names(model.morphs.size());
    std::ranges::transform(model.morphs, names.begin(), [](const Morph& morph) { return plain_name(morph.name); });
    std::vector<MorphBind> binds;
    for (const auto* scheme = schemes.begin(); scheme != schemes.end() && binds.empty(); ++scheme) {
        for (std::size_t morph = 0; morph < names.size(); ++morph) {
            // Older VRoid files put the mesh's name first.
            const auto matches = [&](std::string_view word) {
                return !word.empty() && (word.starts_with("fcl") ? names[morph].ends_with(word) : names[morph] == word);
            };
            if (std::ranges::any_of(*scheme, matches)) {
                binds.push_back({morph});
            }
        }
    }
    return binds;
}

/// From 0 to 1, and the same on every machine. It is the finaliser of SplitMix64.
double chance(std::uint64_t key) {
    key = (key ^ (key >> 30U)) * 0xBF58476D1CE4E5B9U;
    key = (key ^ (key >> 27U)) * 0x94D049BB133111EBU;
    return std::ldexp(static_cast<double>((key ^ (key >> 31U)) >> 11U), -53);
}

} // namespace

Expression blink_expression(const Model& model) {
    Expression blink{"blink"};
    const auto add = [&](std::string_view name) {
        if (const auto found = std::ranges::find(model.vrm.expressions, name, &Expression::name);
            found != model.vrm.expressions.end()) {
            blink.binds.insert(blink.binds.end(), found->binds.begin(), found->binds.end());
            blink.binary = found->binary;
        }
    };
    add("blink");
    if (blink.binds.empty()) {
        add("blinkLeft");
        add("blinkRight");
    }
    return blink.binds.empty() ? Expression{"blink", binds_by_name(model)} : blink;
}

double blink_at(double seconds, std::uint32_t seed) {
    constexpr double slot_s = 4; // Each has one blink.
    constexpr Range starts_s{1, 3.7};
    constexpr double closing_s = 0.07;
    constexpr double shut_s = 0.04;
    constexpr double opening_s = 0.14;
    constexpr double latest_s = 1e9;
    if (!Range{0, latest_s}.contains(seconds)) {
        return 0;
    }
    const double slot = std::floor(seconds / slot_s);
    const std::uint64_t key = (std::uint64_t{seed} << 32U) + static_cast<std::uint64_t>(slot) + 1;
    const double into = seconds - slot * slot_s - glm::mix(starts_s.min, starts_s.max, chance(key));
    return glm::smoothstep(0.0, closing_s, into) * (1 - glm::smoothstep(0.0, opening_s, into - closing_s - shut_s));
}

void add_expression(const Expression& expression, double amount, std::span<float> weights) {
    const auto share = static_cast<float>(!expression.binary ? amount : amount > 0.5 ? 1 : 0);
    for (const auto& [morph, weight] : expression.binds) {
        weights[morph] = std::min(weights[morph] + share * weight, std::max(weights[morph], 1.0F));
    }
}

} // namespace marionette
