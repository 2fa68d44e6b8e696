#pragma once

#include "engine/core/result.hpp"
#include "ik/skeleton/skeleton.hpp"

#include <filesystem>
#include <string_view>

namespace marionette {

/// What a file holds, in the file's own units and axes.
struct Model {
    Skeleton skeleton;
};

/// Picks the reader by the extension, in any case.
Result<Model> load_model(const std::filesystem::path& path);

/// The joint that a user named. The error gives only the cause, with the nearest name.
Result<int> find_joint(const Model& model, std::string_view name);

} // namespace marionette
