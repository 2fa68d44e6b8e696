#pragma once

#include "engine/ui/folder_listing.hpp"

#include <future>

namespace marionette::sandbox {

class Controls;

/// A file chooser that needs only a pointer: a page of large buttons, in place of the panel's controls. Browsing
/// changes nothing in the sandbox, so only the choice is a command.
class FileBrowser {
public:
    enum class Purpose : std::uint8_t { open, wear };

    /// Folders are read on another thread. Unless it is `live`, the frame waits for that. With an empty `folder`, or
    /// one that has gone, it starts in the current one.
    void show(Purpose purpose, const std::filesystem::path& folder, bool live);
    [[nodiscard]] bool shown() const { return shown_; }

    /// Call on every frame. True if it must be laid out anew.
    [[nodiscard]] bool poll();

    /// In the current ImGui window.
    void lay_out(Controls& controls);

private:
    void enter(const std::filesystem::path& folder, bool or_current = false);
    void lay_out_places();
    void lay_out_entries(Controls& controls);
    void lay_out_pages();

    Purpose purpose_ = Purpose::open;
    bool live_ = false;
    bool shown_ = false;
    bool changed_ = false;
    ui::FolderListing listing_;
    std::future<ui::FolderListing> reading_;
    std::size_t page_ = 0;
};

} // namespace marionette::sandbox
