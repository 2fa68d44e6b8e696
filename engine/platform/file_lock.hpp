#pragma once

#include <filesystem>
#include <memory>

namespace marionette::platform {

/// An advisory lock on an existing file. The system releases it when the process ends, even by a crash.
class FileLock {
public:
    /// Does not wait.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False if the file is locked already, or does not exist.
    [[nodiscard]] bool held() const { return held_; }

private:
    struct File;
    std::unique_ptr<File> file_;
    bool held_ = false;
};

} // namespace marionette::platform
