#include "app/cli/commands.hpp"

#include "app/cli/load_to_save.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/platform/log.hpp"
#include "ik/model/posed.hpp"

#include <fmt/format.h>

namespace marionette::cli {
namespace {

struct Setting {
    std::string_view joint;
    std::vector<double> values;
};

/// Also strips the brackets of a list that was copied from the output of `solve`.
std::string_view trimmed(std::string_view text) {
    constexpr std::string_view padding = " []";
    const std::size_t first = text.find_first_not_of(padding);
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(padding) - first + 1);
}

Setting parse_setting(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == text.npos) {
        throw WrongCall(fmt::format("--set {}: write JOINT=V, or JOINT=X,Y,Z for a ball", text));
    }
    Setting setting{.joint = text.substr(0, equals)};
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

/// For each joint, the values that `--set` gave it.
using GivenValues = std::vector<std::optional<JointValues>>;

void apply(const Setting& setting, const Model& model, const ModelFile& file, GivenValues& given) {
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

/// Mimic joints are computed from values, not transforms, so a continuous source joint's full turns count.
Pose posed(const Skeleton& skeleton, const GivenValues& given) {
    constexpr double rounding = 1e-6;
    Pose pose;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const std::optional<JointValues>& own = given[index];
        JointValues values = own.value_or(joint.rest);
        if (const std::optional<Mimic>& mimic = joint.mimic) {
            const Joint& source = skeleton[mimic->source];
            values[0] = mimic->follow(given[mimic->source].value_or(source.rest)[0]);
            if (own && std::abs((*own)[0] - values[0]) > rounding) {
                platform::log_warning(fmt::format("{} mimics {}, which brings it to {}; set that joint instead",
                                                  formats::quote(joint.name), formats::quote(source.name), values[0]));
            }
        }
        pose.push_back(local_transform(joint, values));
    }
    return pose;
}

/// Applies the clip to every joint that `--set` did not name, and to the weights of the model's morphs.
void play(const PoseOptions& options, Model& model, const GivenValues& given, Pose& pose) {
    if (model.clips.empty() && options.clip.empty()) {
        platform::log_warning(
            fmt::format("{}: --time: the file has no clips, so this is its rest pose", options.file.path));
        return;
    }
    const Clip& clip = options.file.clip(model, options.clip);
    const Pose set = pose;
    sample(clip, model.skeleton, options.time.value_or(clip.start), pose);
    std::vector<float> weights = rest_weights(model);
    sample_morphs(clip, options.time.value_or(clip.start), weights);
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        model.morphs[morph].weight = weights[morph];
    }
    for (int index = 0; index < model.skeleton.size(); ++index) {
        const JointKind kind = model.skeleton[index].kind;
        if (given[index] && kind != JointKind::slider) {
            pose[index].orientation = set[index].orientation;
        }
        if (given[index] && (kind == JointKind::slider || kind == JointKind::free)) {
            pose[index].position = set[index].position;
        }
    }
}

std::string joints_as_json(const Skeleton& skeleton, std::span<const Transform> world) {
    std::string text = R"({"joints": [)";
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const formats::JsonObject members{
            {"name", joint.name},
            {"parent", joint.parent == no_joint ? formats::JsonValue() : skeleton[joint.parent].name},
            {"position", world[index].position},
            {"orientation", world[index].orientation}};
        text += (index > 0 ? ",\n  " : "\n  ") + formats::JsonValue(members).text;
    }
    return text + "\n]}\n";
}

} // namespace

void pose_command(const PoseOptions& options) {
    std::vector<Setting> settings(options.settings.size());
    std::transform(options.settings.begin(), options.settings.end(), settings.begin(), parse_setting);
    if (options.time && !(std::abs(*options.time) <= formats::max_number)) {
        throw WrongCall("--time must be a finite number of seconds");
    }
    Model model =
        options.skinned.empty() ? options.file.load(/*shapes=*/false) : load_to_save(options.file, options.skinned);
    GivenValues given(model.skeleton.joints().size());
    for (const Setting& setting : settings) {
        apply(setting, model, options.file, given);
    }
    Pose pose = posed(model.skeleton, given);
    if (options.time || !options.clip.empty()) {
        play(options, model, given, pose);
    }
    if (!options.skinned.empty()) {
        if (model.parts.empty()) {
            throw Failure(fmt::format("{}: --skinned: the file has no mesh", options.file.path));
        }
        save_and_warn(bake(model, pose, options.skinning), options.skinned);
    }
    print_result(joints_as_json(model.skeleton, ik::world_pose(model.skeleton, pose)));
}

} // namespace marionette::cli
