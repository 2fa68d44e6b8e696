#include "engine/platform/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

namespace marionette::platform {
namespace {

constexpr int first_free_descriptor = STDERR_FILENO + 1;

// These are atomic and not locked, as a forked child mutes too, and would inherit a lock that another thread held.
std::atomic<int> real_standard_error = -1; // A copy, from the first mute on.
std::atomic<int> mutes = 0;

std::filesystem::path xdg_folder(const char* variable, const char* in_home) {
    const std::filesystem::path chosen = environment_variable(variable).value_or("");
    return (chosen.is_absolute() ? chosen : home_folder() / in_home) / "marionette";
}

} // namespace

const Advice advice{.vulkan_driver =
                        "install your GPU's driver, or mesa-vulkan-drivers, which also renders without a GPU",
                    .display = "run from a desktop or under xvfb-run",
                    .ffmpeg = "install it, as with: apt-get install ffmpeg",
                    .headset_runtimes = "Monado, SteamVR or WiVRn"};

std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path installation_root() {
    return program_path().parent_path().parent_path();
}

std::filesystem::path home_folder() {
    return environment_variable("HOME").value_or(".");
}

std::filesystem::path assets_folder() {
    return installation_root() / "share/marionette/assets";
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') {
        return std::nullopt;
    }
    return value;
}

void set_environment_variable(const char* name, const std::optional<std::string>& value) {
    if (value) {
        setenv(name, value->c_str(), 1);
    } else {
        unsetenv(name);
    }
}

std::filesystem::path settings_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

void ask_for_fine_timers() {}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

void write_to_standard_error(std::string_view text) {
    // The copy comes first: if nothing has been muted by the next line, it is of the real thing.
    const int copy = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, first_free_descriptor);
    const int kept = real_standard_error;
    const int file = kept >= 0 ? kept : copy >= 0 ? copy : STDERR_FILENO;
    for (ssize_t written = 0; !text.empty() && (written = write(file, text.data(), text.size())) > 0;) {
        text.remove_prefix(static_cast<std::size_t>(written));
    }
    if (copy >= 0) {
        close(copy);
    }
}

MutedStandardError::MutedStandardError() {
    const int copy = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, first_free_descriptor);
    if (int none = -1; copy >= 0 && !real_standard_error.compare_exchange_strong(none, copy)) {
        close(copy);
    }
    ++mutes;
    if (const int nowhere = real_standard_error >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1; nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

MutedStandardError::~MutedStandardError() {
    if (--mutes == 0) {
        dup2(real_standard_error, STDERR_FILENO);
    }
}

void* find_in_shared_library(const char* library, const char* function) {
    void* const handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    return handle == nullptr ? nullptr : dlsym(handle, function);
}

} // namespace marionette::platform
