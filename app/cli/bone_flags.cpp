#include "app/cli/bone_flags.hpp"

#include "app/cli/commands.hpp"
#include "engine/formats/lookup.hpp"
#include "engine/formats/take/take_reader.hpp"

#include <marionette/retarget.hpp>

#include <fmt/format.h>

namespace marionette::cli {

void check_bones(const BoneSettings& bones, std::string_view flag) {
    for (const std::string& text : bones) {
        if (const Result<formats::BoneSetting> setting = formats::parse_bone_setting(text); !setting) {
            throw WrongCall(fmt::format("{} {}: {}", flag, text, setting.error().message));
        }
    }
}

void check_take_bones(const BoneSettings& bones, const std::string& take) {
    check_bones(bones);
    if (!bones.empty() && !formats::is_clip_file(take)) {
        throw WrongCall("--bone is for an avatar or a clip; a take of JSON lines has no joints to name");
    }
}

SharedBones::SharedBones(const BoneSettings& bones, const BoneSettings& source_bones, const Model& avatar,
                         const Model* source) {
    check_bones(bones);
    check_bones(source_bones, "--source-bone");
    if (source == nullptr) {
        if (!source_bones.empty()) {
            throw WrongCall("--source-bone is for a clip; a take of JSON lines has no joints to name");
        }
        of_avatar = bones;
        return;
    }
    // With every joint in one place, only names can tell.
    const BoneMap named =
        find_humanoid(source->skeleton, std::vector(source->skeleton.joints().size(), Vec3(0)), source->humanoid);
    for (const std::string& text : bones) {
        const auto [bone, joint] = formats::parse_bone_setting(text).or_throw();
        const bool in_avatar = avatar.find(joint).has_value();
        const bool in_source = source->find(joint).has_value();
        if (in_avatar || !in_source) {
            of_avatar.push_back(text);
        }
        if (in_source && (!in_avatar || !named.contains(bone))) {
            of_source.push_back(text);
        }
    }
    of_source.insert(of_source.end(), source_bones.begin(), source_bones.end());
}

} // namespace marionette::cli
