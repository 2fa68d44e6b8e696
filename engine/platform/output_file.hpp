#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace marionette::platform {

/// The one way to write a file. The bytes go under a temporary name until `publish`, so that a failure never destroys
/// a file that was there. Its replacement keeps its permissions, and a symbolic link is written through.
/// The path `-` is standard output; it, devices and pipes are written directly. Errors throw a Failure.
class OutputFile {
public:
    /// Refuses a read-only file.
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Whoever reads the file sees these bytes at once.
    void write(std::string_view bytes);

    /// Waits until the bytes are on the disk, and gives the file its real name. Writing may go on afterward.
    void publish();

    /// The temporary path, for when another program writes the bytes.
    [[nodiscard]] const std::filesystem::path& written_path() const { return temporary_.empty() ? path_ : temporary_; }

private:
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    std::filesystem::path destination_; ///< `path_`, with symbolic links followed.
    std::filesystem::path temporary_;   ///< Empty once there is none.
    struct File;
    std::unique_ptr<File> file_;
};

/// Whether writing to one path would replace what the other names. Neither need exist yet.
[[nodiscard]] bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

} // namespace marionette::platform
