#pragma once

#include <filesystem>

namespace marionette::platform {

/// A claim on an existing file, which the system drops when its process ends, however it ends.
class FileLock {
public:
    /// Does not wait.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False if another has the file, or it is not there.
    [[nodiscard]] bool held() const { return held_; }

private:
    int file_;
    bool held_;
};

} // namespace marionette::platform
