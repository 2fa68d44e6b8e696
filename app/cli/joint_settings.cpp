#include "app/cli/joint_settings.hpp"

#include "app/cli/commands.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

namespace marionette::cli {
namespace {

/// Also strips the brackets of a list that was copied from the output of `solve`.
std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding = " []";
    const std::size_t first = text.find_first_not_of(padding);
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(padding) - first + 1);
}

JointSetting parse_setting(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == text.npos) {
        throw WrongCall(fmt::format("--set {}: write JOINT=V, or JOINT=X,Y,Z for a ball", text));
    }
    JointSetting setting{.joint = text.substr(0, equals)};
    for (std::size_t separator = equals; separator != text.npos; separator = text.find(',', separator + 1)) {
        const std::string_view rest = text.substr(separator + 1);
        const Result<double> value = formats::parse_number(trimmed(rest.substr(0, rest.find(','))));
        if (!value) {
            throw WrongCall(fmt::format("--set {}: {}", text, value.error().message));
        }
        setting.values.push_back(*value);
    }
    return setting;
}

void apply(const JointSetting& setting, const Model& model, const ModelFile& file, GivenValues& given) {
    const int index = file.joint(model, "--set", setting.joint);
    const Joint& joint = model.skeleton[index];
    const std::size_t count = value_count(joint.kind);
    if (setting.values.size() != count) {
        throw Failure(fmt::format("{}: --set: {} is a {} joint, which takes {} values, not {}", file.path,
                                  formats::quote(joint.name), name_of(joint.kind), count, setting.values.size()));
    }
    JointValues values{};
    std::copy(setting.values.begin(), setting.values.end(), values.begin());
    const JointValues limited = joint.mimic ? values : clamp_to_limits(joint, values);
    if (limited != values) {
        platform::log_warning(fmt::format("the limits of {} bring it to {}", formats::quote(joint.name),
                                          formats::json_list(std::span(limited).first(count))));
    }
    given[index] = limited;
}

void check_mimics(const Skeleton& skeleton, const GivenValues& given) {
    constexpr double rounding = 1e-6;
    for (int index = 0; index < skeleton.size(); ++index) {
        const std::optional<Mimic>& mimic = skeleton[index].mimic;
        if (const std::optional<JointValues>& own = given[index]; own && mimic) {
            const Joint& source = skeleton[mimic->source];
            const double value = mimic->follow(given[mimic->source].value_or(source.rest)[0]);
            if (std::abs((*own)[0] - value) > rounding) {
                platform::log_warning(fmt::format("{} mimics {}, which brings it to {}; set that joint instead",
                                                  formats::quote(skeleton[index].name), formats::quote(source.name),
                                                  value));
            }
        }
    }
}

} // namespace

std::vector<JointSetting> parse_settings(std::span<const std::string> texts) {
    std::vector<JointSetting> settings;
    std::ranges::transform(texts, std::back_inserter(settings), parse_setting);
    return settings;
}

GivenValues apply_settings(std::span<const JointSetting> settings, const Model& model, const ModelFile& file) {
    GivenValues given(model.skeleton.size());
    for (const JointSetting& setting : settings) {
        apply(setting, model, file, given);
    }
    check_mimics(model.skeleton, given);
    return given;
}

} // namespace marionette::cli
