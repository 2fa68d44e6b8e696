#pragma once

#include "engine/platform/status.hpp"

#include <marionette/model.hpp>

// Finds clips and joints by the names that users type.
namespace marionette::formats {

/// The clip of this name, or else of this index from 0; the first if `choice` is empty. The error gives only the cause.
Result<const Clip*> pick_clip(const Model& model, std::string_view choice);

/// The joint that a user named. The error gives only the cause, with the nearest name.
Result<int> find_joint(const Model& model, std::string_view name);

/// A bone as `bone_names` spells it, and the name of its joint.
struct BoneSetting {
    std::string bone;
    std::string joint;
};

/// Reads `BONE=JOINT`, with the bone in any case. The error gives only the cause.
Result<BoneSetting> parse_bone_setting(std::string_view text);

/// Puts each `BONE=JOINT` into the model's table of bones. The error gives only the cause.
Status name_bones(Model& model, std::span<const std::string> settings);

} // namespace marionette::formats
