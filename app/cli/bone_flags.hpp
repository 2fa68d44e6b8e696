// `--bone` and `--source-bone`, for the commands that find a humanoid's bones.
#pragma once

#include <marionette/model.hpp>

namespace marionette::cli {

using BoneSettings = std::vector<std::string>; ///< Each is `BONE=JOINT`.

/// Throws a WrongCall if one is not of that form.
void check_bones(const BoneSettings& bones, std::string_view flag = "--bone");

/// The same, for a command whose only humanoid is `take`. It also throws if that is no clip, and there are any.
void check_take_bones(const BoneSettings& bones, const std::string& take);

/// For a command that has an avatar and a clip's humanoid too. A setting is the avatar's, unless only the source has
/// its joint. One that fits both is the source's as well, if the source's names do not give that bone.
struct SharedBones {
    SharedBones(const BoneSettings& bones, const BoneSettings& source_bones, const Model& avatar, const Model* source);

    BoneSettings of_avatar;
    BoneSettings of_source;
};

} // namespace marionette::cli
