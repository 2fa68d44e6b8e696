// What a file chooser shows of a folder.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace marionette::ui {

struct FolderEntry {
    bool is_file = false;
    std::string name;
};

struct FolderListing {
    std::filesystem::path folder;     ///< Absolute, with no links or dots.
    std::vector<FolderEntry> entries; ///< Folders first, and then by name, whatever its case.
    std::string error;                ///< Why it could not be read, if it could not.
};

/// `extension` is in lower case, with its dot. The path's may be in any case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// Its folders, and its files that have one of `extensions`. Hidden ones are left out. At the top of a drive, the
/// other drives count as folders. It waits for the disk.
[[nodiscard]] FolderListing list_folder(const std::filesystem::path& folder, std::span<const char* const> extensions);

} // namespace marionette::ui
