#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace marionette::platform {

/// The folder that holds this program's `bin`, `lib` and `share`.
[[nodiscard]] std::filesystem::path installation_root();

/// The meshes, robots, takes and examples that come with it.
[[nodiscard]] std::filesystem::path assets_folder();

/// Where this user's settings for the program belong. It may not exist yet.
[[nodiscard]] std::filesystem::path settings_folder();

/// Likewise, for data that the program saves automatically, such as scores.
[[nodiscard]] std::filesystem::path data_folder();

/// `stem` and `extension`, with -2, -3... between them if that exists.
[[nodiscard]] inline std::filesystem::path unused_path(const std::string& stem, const std::string& extension = "") {
    std::filesystem::path path = stem + extension;
    std::error_code reported_by_the_write;
    for (int number = 2; std::filesystem::exists(path, reported_by_the_write); ++number) {
        path = stem;
        path.concat("-").concat(std::to_string(number)).concat(extension);
    }
    return path;
}

[[nodiscard]] bool errors_go_to_terminal();

/// Returns freed memory to the system. Otherwise malloc keeps the arenas of a driver's threads after they exit.
void release_free_memory();

/// Nothing when the variable is unset or empty.
[[nodiscard]] std::optional<std::string> environment_variable(const char* name);

/// `std::nullopt` unsets it. Not safe while other threads read the environment.
void set_environment_variable(const char* name, const std::optional<std::string>& value);

/// With no buffer and no lock, which a write that never ends would keep from `exit`. Errors are ignored.
void write_to_standard_error(std::string_view text);

/// While it lives, what libraries print to standard error is dropped, on every thread. What goes through
/// `write_to_standard_error` still arrives. Several may overlap.
class MutedStandardError {
public:
    MutedStandardError();
    ~MutedStandardError();
    MutedStandardError(const MutedStandardError&) = delete;
    MutedStandardError& operator=(const MutedStandardError&) = delete;
};

/// A function in a shared library, which is loaded on first use and stays. Null if either is missing.
[[nodiscard]] void* find_in_shared_library(const char* library, const char* function);

} // namespace marionette::platform
