// Checks of the files that a command is given.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace marionette::cli {

using Paths = std::vector<std::filesystem::path>;

/// The files of those flags that were given.
[[nodiscard]] Paths given(std::initializer_list<std::optional<std::string>> flags);

/// Throws a WrongCall if an output is one of the inputs, or another output. Pipes and devices may be shared.
void refuse_to_overwrite(const Paths& inputs, const Paths& outputs);

/// Throws a Failure for a pipe, since the simulator opens a take by name.
void require_take_file(const std::filesystem::path& path);

} // namespace marionette::cli
