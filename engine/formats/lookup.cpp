#include "engine/formats/lookup.hpp"

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/io/words.hpp"

#include <marionette/retarget.hpp>

#include <fmt/format.h>

namespace marionette::formats {

Result<const Clip*> pick_clip(const Model& model, std::string_view choice) {
    if (model.clips.empty()) {
        return Error{"the file has no clips"};
    }
    std::vector<std::string_view> names;
    for (const Clip& clip : model.clips) {
        if (choice.empty() || clip.name == choice) {
            return &clip;
        }
        names.emplace_back(clip.name);
    }
    for (std::size_t index = 0; index < model.clips.size(); ++index) {
        if (choice == std::to_string(index)) {
            return &model.clips[index];
        }
    }
    const auto nearest = nearest_name(choice, names);
    return Error{fmt::format("there is no clip {} among the file's {}, counted from 0; {}", quote(choice), names.size(),
                             nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "`marionette info` lists them")};
}

Result<int> find_joint(const Model& model, std::string_view name) {
    if (const std::optional<int> index = model.find(name)) {
        return *index;
    }
    std::vector<std::string_view> names;
    for (const Joint& joint : model.skeleton.joints()) {
        names.emplace_back(joint.name);
    }
    for (const Link& link : model.links) {
        names.emplace_back(link.name);
    }
    const auto nearest = nearest_name(name, names);
    return Error{fmt::format("no joint {}is named {}; {}", model.links.empty() ? "" : "or link ", quote(name),
                             nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "`marionette info` lists them")};
}

Result<BoneSetting> parse_bone_setting(std::string_view text) {
    const std::vector<std::string> known = bone_names();
    const std::size_t equals = text.find('=');
    const auto bone = std::ranges::find(known, lower_case(text.substr(0, equals)), lower_case);
    if (equals == std::string_view::npos || bone == known.end()) {
        return Error{"write BONE=JOINT, with a bone such as hips, head, leftUpperArm, rightFoot or leftIndexProximal"};
    }
    return BoneSetting{*bone, std::string(text.substr(equals + 1))};
}

Status name_bones(Model& model, std::span<const std::string> settings) {
    for (const std::string& text : settings) {
        const Result<BoneSetting> setting = parse_bone_setting(text);
        const Result<int> joint = setting ? find_joint(model, setting->joint) : setting.error();
        if (!joint) {
            return Error{"--bone: " + joint.error().message};
        }
        model.humanoid[setting->bone] = *joint;
    }
    return success;
}

} // namespace marionette::formats
