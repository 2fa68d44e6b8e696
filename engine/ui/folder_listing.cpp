#include "engine/ui/folder_listing.hpp"

#include "engine/platform/paths.hpp"

#include <algorithm>

namespace marionette::ui {
namespace {

namespace fs = std::filesystem;

unsigned char folded(unsigned char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool comes_first(const FolderEntry& a, const FolderEntry& b) {
    if (a.is_file != b.is_file) {
        return b.is_file;
    }
    return std::ranges::equal(a.name, b.name, {}, folded, folded)
               ? a.name < b.name
               : std::ranges::lexicographical_compare(a.name, b.name, {}, folded, folded);
}

} // namespace

bool has_extension(const fs::path& path, std::string_view extension) {
    return std::ranges::equal(path.extension().string(), extension, {}, folded, folded);
}

FolderListing list_folder(const fs::path& folder, std::span<const char* const> extensions) {
    std::error_code error;
    FolderListing listing{platform::resolved_path(folder)};
    for (std::string& drive : platform::drives_beside(listing.folder)) {
        listing.entries.push_back({false, std::move(drive)});
    }
    for (fs::directory_iterator entry(listing.folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code broken_link;
        const bool is_file = !entry->is_directory(broken_link);
        const auto is_its_own = [&](const char* extension) { return has_extension(entry->path(), extension); };
        if ((!is_file || std::ranges::any_of(extensions, is_its_own)) && !platform::is_hidden(entry->path())) {
            listing.entries.push_back({is_file, entry->path().filename().string()});
        }
    }
    listing.error = error ? error.message() : "";
    std::ranges::sort(listing.entries, comes_first);
    return listing;
}

} // namespace marionette::ui
