#include "engine/platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace marionette::platform {

FileLock::FileLock(const std::filesystem::path& path)
    : file_(open(path.c_str(), O_RDWR | O_CLOEXEC)), held_(file_ >= 0 && flock(file_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
    if (file_ >= 0) {
        close(file_);
    }
}

} // namespace marionette::platform
