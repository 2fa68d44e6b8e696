#include "engine/platform/file_lock.hpp"

#include "engine/platform/win32.hpp"

namespace marionette::platform {

struct FileLock::File {
    win32::Handle handle;
};

FileLock::FileLock(const std::filesystem::path& path) : file_(std::make_unique<File>()) {
    file_->handle = win32::open_shared(path.c_str(), GENERIC_READ);
    // Nobody else can read a locked byte, so this locks one far past the file's end.
    OVERLAPPED byte{};
    byte.OffsetHigh = 1U << 30U;
    held_ = file_->handle &&
            LockFileEx(file_->handle.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &byte);
}

FileLock::~FileLock() = default;

} // namespace marionette::platform
