#include "engine/platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace marionette::platform {

struct FileLock::File {
    int descriptor = -1;
};

FileLock::FileLock(const std::filesystem::path& path) : file_(std::make_unique<File>()) {
    file_->descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
    held_ = file_->descriptor >= 0 && flock(file_->descriptor, LOCK_EX | LOCK_NB) == 0;
}

FileLock::~FileLock() {
    if (file_->descriptor >= 0) {
        close(file_->descriptor);
    }
}

} // namespace marionette::platform
