#include "engine/platform/paths.hpp"

#include "engine/platform/win32.hpp"

#include <algorithm>

namespace marionette::platform {

namespace fs = std::filesystem;

namespace {

bool is_on_network(const fs::path& path) {
    return fs::path(path).make_preferred().native().starts_with(L"\\\\");
}

/// Empty if it cannot be opened.
fs::path final_path(const fs::path& path) {
    const win32::Handle file = win32::open_shared(path.c_str(), 0);
    const std::wstring name = win32::text_from([&](wchar_t* text, DWORD size) {
        return file ? GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED) : 0;
    });
    constexpr std::wstring_view local_prefix = LR"(\\?\)";
    constexpr std::wstring_view network_prefix = LR"(\\?\UNC\)";
    if (name.starts_with(network_prefix)) { // On a mapped drive, the user knows it by the drive's letter.
        return is_on_network(path) ? fs::path(L"\\\\" + name.substr(network_prefix.size())) : path;
    }
    return name.starts_with(local_prefix) ? name.substr(local_prefix.size()) : name;
}

} // namespace

const char path_list_separator = ';';

fs::path absolute_path(const fs::path& path, const fs::path& folder) {
    // To Windows, `D:` alone is the folder that was last used on that drive. A person means its top.
    const fs::path given = path.has_root_name() && path == path.root_name() ? path / "\\" : path;
    const fs::path joined = given.is_absolute() || is_on_network(given) ? given : folder / given;
    const std::wstring whole = win32::text_from(
        [&](wchar_t* text, DWORD size) { return GetFullPathNameW(joined.c_str(), size, text, nullptr); });
    return whole.empty() ? joined : fs::path(whole);
}

fs::path normal_path(const fs::path& path, const fs::path& folder) {
    return absolute_path(path, folder);
}

fs::path resolved_path(const fs::path& path) {
    const fs::path whole = absolute_path(path);
    if (fs::path found = final_path(whole); !found.empty()) {
        return found;
    }
    const fs::path folder = final_path(whole.parent_path());
    return folder.empty() ? whole : folder / whole.filename();
}

std::optional<fs::path> real_path(const fs::path& path) {
    const fs::path whole = absolute_path(path);
    const fs::path real = final_path(whole);
    // Some drives, such as RAM disks, cannot give a final path. They have no links either.
    const DWORD attributes = GetFileAttributesW(whole.c_str());
    const bool is_plain = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0;
    return !real.empty() ? std::optional(real) : is_plain ? std::optional(whole) : std::nullopt;
}

std::optional<std::uintmax_t> size_of(const fs::path& path) {
    const win32::Handle file = win32::open_shared(path.c_str(), FILE_READ_ATTRIBUTES);
    LARGE_INTEGER size{};
    const bool is_known = file && GetFileType(file.get()) == FILE_TYPE_DISK && GetFileSizeEx(file.get(), &size);
    return is_known ? std::optional<std::uintmax_t>(size.QuadPart) : std::nullopt;
}

std::string name_for_any_program(const fs::path& path) {
    if (std::ranges::all_of(path.native(), [](wchar_t letter) { return letter < 0x80; })) {
        return path.string();
    }
    // The short name, such as MARION~1, is ASCII. A drive may be set to keep none, and then this gives the long one.
    const fs::path folder = win32::text_from(
        [&](wchar_t* text, DWORD size) { return GetShortPathNameW(path.parent_path().c_str(), text, size); });
    return (folder.empty() ? path : folder / path.filename()).string();
}

bool is_hidden(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return path.filename().native().starts_with(L'.') ||
           (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN) != 0);
}

std::vector<std::string> drives_beside(const fs::path& folder) {
    std::vector<std::string> names;
    const DWORD drives = folder.has_relative_path() ? 0 : GetLogicalDrives();
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if (const std::string name{letter, ':'}; (drives >> (letter - 'A') & 1U) != 0 && folder.root_name() != name) {
            names.push_back(name);
        }
    }
    return names;
}

std::FILE* open_for_reading(const fs::path& path) {
    return _wfopen(path.c_str(), L"rb");
}

} // namespace marionette::platform
