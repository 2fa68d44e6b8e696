#include "engine/platform/output_file.hpp"

#include "engine/platform/paths.hpp"
#include "engine/platform/unfinished_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <tuple>

namespace marionette::platform {
namespace {

namespace fs = std::filesystem;

constexpr mode_t any_write_permission = S_IWUSR | S_IWGRP | S_IWOTH;

/// Unlike `resolved_path` alone, it also follows a link to a file that does not exist yet.
fs::path without_links(fs::path path) {
    constexpr int most_links = 40; // As in Linux, so that a loop ends.
    std::error_code reported_by_the_write;
    for (int link = 0; link < most_links && fs::is_symlink(path, reported_by_the_write); ++link) {
        path = path.parent_path() / fs::read_symlink(path, reported_by_the_write);
    }
    return resolved_path(path);
}

/// Our standard output or error if it goes to this file, as with `/dev/stdout` under a shell's `>>`. Otherwise null.
std::FILE* own_stream_to(const struct stat& file) {
    for (std::FILE* const stream : {stdout, stderr}) {
        if (struct stat ours = {};
            fstat(fileno(stream), &ours) == 0 && ours.st_dev == file.st_dev && ours.st_ino == file.st_ino) {
            return stream;
        }
    }
    return nullptr;
}

/// Makes a new file, which never has wider permissions than `replaced`. Null, with `errno` set, if it cannot.
std::FILE* create(const fs::path& path, const struct stat* replaced) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          replaced != nullptr ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (file < 0) {
        return nullptr;
    }
    if (replaced != nullptr) {
        // These may fail: only root can give a file away, and FAT has neither owners nor modes.
        std::ignore = fchown(file, static_cast<uid_t>(-1), replaced->st_gid);
        std::ignore = fchown(file, replaced->st_uid, static_cast<gid_t>(-1));
        fchmod(file, replaced->st_mode & ACCESSPERMS);
    }
    return fdopen(file, "wb");
}

/// Makes a rename outlast a power cut. The file has its name by now, so a folder that cannot be synced is no error.
void sync_folder(const fs::path& folder) {
    if (const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); opened >= 0) {
        fsync(opened);
        close(opened);
    }
}

} // namespace

struct OutputFile::File {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream{stdout, std::fflush};
};

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), file_(std::make_unique<File>()) {
    if (path_ == "-") {
        return;
    }
    struct stat old = {};
    const bool exists = stat(path_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        fail(std::strerror(errno));
    }
    if (std::FILE* const stream = exists ? own_stream_to(old) : nullptr) {
        file_->stream.reset(stream);
    } else if (exists && !S_ISREG(old.st_mode)) {
        file_->stream = {std::fopen(path_.c_str(), "wbe"), std::fclose};
    } else if (exists && ((old.st_mode & any_write_permission) == 0 || access(path_.c_str(), W_OK) != 0)) {
        fail("it is read-only"); // A rename would not ask, and `access` lets root write anything.
    } else {
        destination_ = without_links(path_);
        temporary_ = unfinished_name_beside(destination_);
        remove_if_killed(temporary_);
        file_->stream = {create(temporary_, exists ? &old : nullptr), std::fclose};
    }
    if (!file_->stream) {
        const int cause = errno;
        keep_if_killed(temporary_);
        fail(cause == ENOENT ? "its folder does not exist" : std::strerror(cause));
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
        keep_if_killed(temporary_);
    }
}

void OutputFile::write(std::string_view bytes) {
    // Not fwrite: while it waited for a stalled reader it would hold the stream's lock, which `exit` needs too.
    while (!bytes.empty()) {
        const ssize_t written = ::write(fileno(file_->stream.get()), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            fail(std::strerror(errno));
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void OutputFile::publish() {
    if (temporary_.empty()) {
        return;
    }
    // Without the sync, a power cut can leave an empty file under the real name. A network drive also reports a full
    // disk only now.
    if ((fsync(fileno(file_->stream.get())) != 0 && errno != EINVAL) ||
        rename(temporary_.c_str(), destination_.c_str()) != 0) {
        fail(std::strerror(errno));
    }
    keep_if_killed(temporary_);
    temporary_.clear();
    sync_folder(destination_.parent_path());
}

bool is_same_file(const fs::path& first, const fs::path& second) {
    std::error_code missing;
    return fs::equivalent(first, second, missing) || without_links(first) == without_links(second);
}

} // namespace marionette::platform
