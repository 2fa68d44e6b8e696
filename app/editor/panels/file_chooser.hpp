#pragma once

#include "engine/ui/folder_listing.hpp"

#include <optional>
#include <string>
#include <vector>

namespace marionette::editor {

struct FileKind {
    const char* extension; ///< In lower case, with its dot.
    const char* description = "";
};

/// A dialog that picks a file to read, or names one to write, which may exist.
class FileChooser {
public:
    /// With a `name` it is a save dialog, which offers `kinds` as choices. The strings must outlive it.
    FileChooser(const char* title, const std::filesystem::path& folder, std::vector<FileKind> kinds,
                std::string name = {});

    /// Returns nullopt while it is open, then the path, which is empty if the user cancelled.
    std::optional<std::filesystem::path> lay_out(bool escape);

private:
    void enter(const std::filesystem::path& folder);
    bool lay_out_entries();
    void lay_out_kinds();
    std::optional<std::filesystem::path> accept();

    const char* title_;
    std::vector<FileKind> kinds_;
    bool writing_;
    std::size_t kind_ = 0;
    ui::FolderListing listing_;
    std::string name_;
    std::string error_;
    bool wants_focus_ = true;
};

} // namespace marionette::editor
