#include "engine/platform/paths.hpp"

namespace marionette::platform {

namespace fs = std::filesystem;

const char path_list_separator = ':';

fs::path absolute_path(const fs::path& path, const fs::path& folder) {
    std::error_code no_current_folder;
    const fs::path whole = fs::absolute(folder / path, no_current_folder);
    return no_current_folder ? folder / path : whole;
}

fs::path normal_path(const fs::path& path, const fs::path& folder) {
    return absolute_path(path, folder).lexically_normal();
}

fs::path resolved_path(const fs::path& path) {
    std::error_code unreadable;
    const fs::path resolved = fs::weakly_canonical(absolute_path(path), unreadable);
    return unreadable ? normal_path(path) : resolved;
}

std::optional<fs::path> real_path(const fs::path& path) {
    std::error_code failed;
    const fs::path real = fs::canonical(path, failed);
    return failed ? std::nullopt : std::optional(real);
}

std::optional<std::uintmax_t> size_of(const fs::path& path) {
    std::error_code failed;
    const std::uintmax_t size = fs::file_size(path, failed);
    return failed ? std::nullopt : std::optional(size);
}

std::string name_for_any_program(const fs::path& path) {
    return path.string();
}

bool is_hidden(const fs::path& path) {
    return path.filename().native().starts_with('.');
}

std::vector<std::string> drives_beside(const fs::path& /*folder*/) {
    return {};
}

std::FILE* open_for_reading(const fs::path& path) {
    return std::fopen(path.c_str(), "rb");
}

} // namespace marionette::platform
