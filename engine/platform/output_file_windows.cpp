#include "engine/platform/output_file.hpp"

#include "engine/platform/paths.hpp"
#include "engine/platform/stopwatch.hpp"
#include "engine/platform/unfinished_files.hpp"
#include "engine/platform/win32.hpp"

#include <vector>

namespace marionette::platform {
namespace {

namespace fs = std::filesystem;

/// Such as NUL, CON, or a named pipe.
bool is_device(const fs::path& path) {
    const fs::path whole = absolute_path(path);
    return whole.native().starts_with(LR"(\\.\)");
}

/// Makes a new file that the same people may use as `replaced`, if that exists.
win32::Handle create(const fs::path& path, const fs::path& replaced) {
    DWORD size = 0;
    GetFileSecurityW(replaced.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> permissions(size);
    const bool has_them =
        size > 0 && GetFileSecurityW(replaced.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size);
    SECURITY_ATTRIBUTES security{sizeof security, permissions.data(), FALSE};
    return win32::open_shared(path.c_str(), GENERIC_WRITE, CREATE_NEW, has_them ? &security : nullptr);
}

bool is_in_use(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
}

/// Gives the error, or 0. A rename fails while another program has either file open, as a virus scanner or the search
/// index briefly does with any that is new.
DWORD rename_patiently(const fs::path& from, const fs::path& to) {
    constexpr double patience_s = 2;
    constexpr DWORD pause_ms = 25;
    const Stopwatch waiting;
    while (!MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        if (const DWORD error = GetLastError(); !is_in_use(error) || waiting.seconds() > patience_s) {
            return error;
        }
        Sleep(pause_ms);
    }
    return 0;
}

} // namespace

struct OutputFile::File {
    win32::Handle handle; ///< Null for standard output.
};

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), file_(std::make_unique<File>()) {
    if (path_ == "-") {
        return;
    }
    if (is_device(path_)) {
        file_->handle = win32::open_shared(path_.c_str(), GENERIC_WRITE);
        if (!file_->handle) {
            fail(win32::error_text());
        }
        return;
    }
    destination_ = resolved_path(path_);
    // The temporary name would be accepted, so such a name would fail only at the end.
    if (destination_.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos) {
        fail("on Windows a name cannot have any of < > : \" | ? *");
    }
    if (const DWORD attributes = GetFileAttributesW(destination_.c_str()); attributes != INVALID_FILE_ATTRIBUTES) {
        if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
            fail("it is a folder");
        }
        if ((attributes & FILE_ATTRIBUTE_READONLY) != 0 ||
            (!win32::open_shared(destination_.c_str(), GENERIC_WRITE) && GetLastError() == ERROR_ACCESS_DENIED)) {
            fail("it is read-only");
        }
    }
    temporary_ = unfinished_name_beside(destination_);
    remove_if_killed(temporary_);
    file_->handle = create(temporary_, destination_);
    if (!file_->handle) {
        const DWORD cause = GetLastError();
        keep_if_killed(temporary_);
        fail(cause == ERROR_PATH_NOT_FOUND ? "its folder does not exist" : win32::error_text(cause));
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    if (!temporary_.empty()) {
        DeleteFileW(temporary_.c_str());
        keep_if_killed(temporary_);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (!win32::write_all(file_->handle ? file_->handle.get() : GetStdHandle(STD_OUTPUT_HANDLE), bytes)) {
        const DWORD cause = GetLastError();
        fail(cause == ERROR_INVALID_HANDLE ? "there is none; run this in a terminal" : win32::error_text(cause));
    }
}

void OutputFile::publish() {
    if (temporary_.empty()) {
        return;
    }
    if (!FlushFileBuffers(file_->handle.get())) { // Or a power cut can leave an empty file under the real name.
        fail(win32::error_text());
    }
    if (const DWORD error = rename_patiently(temporary_, destination_)) {
        fail(is_in_use(error) ? "another program has it open" : win32::error_text(error));
    }
    keep_if_killed(temporary_);
    temporary_.clear();
}

bool is_same_file(const fs::path& first, const fs::path& second) {
    std::error_code missing;
    return !is_device(first) &&
           (fs::equivalent(first, second, missing) ||
            CompareStringOrdinal(resolved_path(first).c_str(), -1, resolved_path(second).c_str(), -1,
                                 /*bIgnoreCase=*/TRUE) == CSTR_EQUAL);
}

} // namespace marionette::platform
