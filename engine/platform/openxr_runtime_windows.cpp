#include "engine/platform/openxr_runtime.hpp"

#include "engine/platform/win32.hpp"

#include <array>

namespace marionette::platform {
namespace {

/// The loader's own test: an integrity level above "medium".
bool is_elevated() {
    HANDLE opened = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened)) {
        return false;
    }
    const win32::Handle token(opened);
    struct {
        TOKEN_MANDATORY_LABEL label;
        std::array<char, SECURITY_MAX_SID_SIZE> room_for_its_identifier;
    } level{};
    DWORD size = 0;
    if (!GetTokenInformation(token.get(), TokenIntegrityLevel, &level, sizeof level, &size)) {
        return false;
    }
    PSID identifier = level.label.Label.Sid;
    return *GetSidSubAuthority(identifier, *GetSidSubAuthorityCount(identifier) - 1) > SECURITY_MANDATORY_MEDIUM_RID;
}

} // namespace

std::optional<std::filesystem::path> imposed_openxr_runtime() {
    if (!is_elevated()) {
        return std::nullopt;
    }
    std::array<wchar_t, 4096> manifest{};
    DWORD size = sizeof manifest;
    const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Khronos\OpenXR\1)", L"ActiveRuntime",
                                        RRF_RT_REG_SZ, nullptr, manifest.data(), &size);
    return status == ERROR_SUCCESS ? manifest.data() : L"";
}

} // namespace marionette::platform
