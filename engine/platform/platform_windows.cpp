#include "engine/platform/platform.hpp"

#include "engine/platform/win32.hpp"

#include <mmsystem.h>
#include <shlobj.h>

#include <array>
#include <atomic>
#include <iostream>
#include <mutex>

namespace marionette::platform {
namespace {

namespace fs = std::filesystem;

std::mutex mute_mutex;
int mutes = 0;
std::atomic<HANDLE> muted_standard_error = nullptr;

/// Null for the program.
fs::path file_of(HMODULE module) {
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(module, name.data(), longest_path));
    return name;
}

/// The variable comes first, so that a script can give one run a folder of its own.
fs::path user_folder(const char* variable, int known_folder) {
    std::array<wchar_t, MAX_PATH> usual{};
    const bool is_known = SUCCEEDED(SHGetFolderPathW(nullptr, known_folder, nullptr, 0, usual.data()));
    return environment_variable(variable).value_or(is_known ? win32::utf8(usual.data()) : ".");
}

fs::path find_installation_root() {
    // From the file that this code is in, which may be the simulator inside another program.
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&advice), &module);
    fs::path own_folder = file_of(module).parent_path();
    // The zip has the program at its top, a build has it in bin, and the simulator is in lib/marionette.
    for (const fs::path& folder : {own_folder, own_folder.parent_path(), own_folder.parent_path().parent_path()}) {
        if (std::error_code missing; fs::is_directory(folder / "lib" / "marionette", missing)) {
            return folder;
        }
    }
    return own_folder;
}

HANDLE standard_error() {
    void* const kept = muted_standard_error;
    return kept != nullptr ? kept : GetStdHandle(STD_ERROR_HANDLE);
}

} // namespace

const Advice advice{.vulkan_driver = "install the latest driver from the maker of your graphics card",
                    .display = "run from a desktop",
                    .ffmpeg = "put ffmpeg.exe on the PATH or beside marionette.exe, as with: winget install ffmpeg",
                    .headset_runtimes = "SteamVR, Meta Quest Link or Virtual Desktop"};

fs::path program_path() {
    return file_of(nullptr);
}

fs::path installation_root() {
    static const fs::path root = find_installation_root();
    return root;
}

fs::path assets_folder() {
    fs::path folder = installation_root() / "assets";
    // Explorer unpacks only the file that is double-clicked in a zip.
    if (std::error_code missing; !fs::is_directory(folder, missing)) {
        throw Failure(folder.string() + " is missing; unpack the whole zip, and start Marionette from there");
    }
    return folder;
}

fs::path home_folder() {
    return user_folder("USERPROFILE", CSIDL_PROFILE);
}

fs::path settings_folder() {
    return user_folder("APPDATA", CSIDL_APPDATA) / "Marionette";
}

fs::path data_folder() {
    return user_folder("LOCALAPPDATA", CSIDL_LOCAL_APPDATA) / "Marionette";
}

bool errors_go_to_terminal() {
    return win32::is_console(standard_error());
}

void ask_for_fine_timers() {
    [[maybe_unused]] static const MMRESULT once = timeBeginPeriod(1);
    // Windows 11 would ignore that while our window is covered. Windows 10 does not, and refuses this.
    PROCESS_POWER_THROTTLING_STATE never{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                         .ControlMask = PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring value = win32::text_from(
        [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(win32::wide(name).c_str(), text, size); });
    return value.empty() ? std::nullopt : std::optional(win32::utf8(value));
}

void set_environment_variable(const char* name, const std::optional<std::string>& value) {
    SetEnvironmentVariableW(win32::wide(name).c_str(), value ? win32::wide(*value).c_str() : nullptr);
}

void write_to_standard_error(std::string_view text) {
    win32::write_all(standard_error(), text);
}

// A DLL asks Windows for the handle, and the OpenXR loader, which is linked in, writes to std::cerr.
MutedStandardError::MutedStandardError() {
    // Never closed, as a DLL that is loaded meanwhile may keep it.
    static void* const nowhere = win32::open_shared(L"NUL", GENERIC_WRITE).release();
    const std::lock_guard lock(mute_mutex);
    if (mutes++ == 0) {
        muted_standard_error = GetStdHandle(STD_ERROR_HANDLE);
        SetStdHandle(STD_ERROR_HANDLE, nowhere);
        std::cerr.setstate(std::ios::badbit);
    }
}

MutedStandardError::~MutedStandardError() {
    const std::lock_guard lock(mute_mutex);
    if (--mutes == 0) {
        std::cerr.clear();
        SetStdHandle(STD_ERROR_HANDLE, muted_standard_error);
        muted_standard_error = nullptr;
    }
}

void* find_in_shared_library(const char* library, const char* function) {
    // By its full path: Windows would otherwise also look in the current folder, among the user's downloads.
    const fs::path file = installation_root() / "lib" / "marionette" / library;
    const HMODULE module = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    return module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, function));
}

} // namespace marionette::platform
