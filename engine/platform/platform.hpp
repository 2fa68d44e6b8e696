#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace marionette::platform {

[[nodiscard]] std::filesystem::path program_path();

/// The folder that holds this program's `lib`.
[[nodiscard]] std::filesystem::path installation_root();

/// The meshes, robots, takes and examples that come with it.
[[nodiscard]] std::filesystem::path assets_folder();

[[nodiscard]] std::filesystem::path home_folder();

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

/// From now on, this process's sleeps end within about a millisecond. By default Windows rounds them up to 15.6 ms.
void ask_for_fine_timers();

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

/// What to do about something that is missing, in the words of this system.
struct Advice {
    std::string_view vulkan_driver;
    std::string_view display;
    std::string_view ffmpeg;
    std::string_view headset_runtimes; ///< Their names.
};
extern const Advice advice;

} // namespace marionette::platform
