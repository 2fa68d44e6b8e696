#pragma once

#include <marionette/model.hpp>

// Finds clips and joints by the names that users type.
namespace marionette::formats {

/// The clip of this name, or else of this index from 0; the first if `choice` is empty. The error gives only the cause.
Result<const Clip*> pick_clip(const Model& model, std::string_view choice);

/// The joint that a user named. The error gives only the cause, with the nearest name.
Result<int> find_joint(const Model& model, std::string_view name);

} // namespace marionette::formats
