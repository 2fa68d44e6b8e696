#pragma once

#include "app/cli/file_checks.hpp"
#include "app/sandbox/figure/avatar.hpp"

namespace marionette::cli {

/// `bones` are the values of `--bone`, and `outputs` the files that the command will write. Throws a Failure or a
/// WrongCall.
[[nodiscard]] figure::Humanoid open_avatar(const std::string& path, const std::vector<std::string>& bones,
                                           const Paths& outputs, figure::Dressing dressing = figure::Dressing::to_wear);

} // namespace marionette::cli
