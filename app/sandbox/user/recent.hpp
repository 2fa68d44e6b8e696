#pragma once

#include "engine/platform/status.hpp"

#include <filesystem>
#include <vector>

namespace marionette::sandbox {

struct AvatarFile {
    std::string path;               ///< Empty for the mannequin.
    std::vector<std::string> bones; ///< As `--bone` gives them.
};

/// What is remembered from one run to the next.
struct Recent {
    AvatarFile avatar;
    std::string folder; ///< Of the file that was last opened or worn. Empty if there was none.
};

/// As docs/controls.md describes it.
Result<Recent> read_recent(const std::filesystem::path& path);

/// Makes the folder if need be. A file that was there is replaced whole or not at all.
Status write_recent(const Recent& recent, const std::filesystem::path& path);

} // namespace marionette::sandbox
