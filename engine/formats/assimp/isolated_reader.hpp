#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// `read_with_assimp` calls this in a process of its own, with limits on its memory and time. Whatever goes wrong
/// there, a crash included, is a Failure in the caller.
Model read_in_this_process(const std::filesystem::path& path, const LoadOptions& options);

} // namespace marionette::formats
