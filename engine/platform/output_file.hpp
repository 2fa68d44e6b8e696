#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace marionette::platform {

/// Writes under a temporary name until `publish`, so that a failure never destroys an existing file.
/// The path `-` is standard output; it, devices and pipes are written directly. Errors throw a Failure.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();

    /// Whoever reads the file sees these bytes at once.
    void write(std::string_view bytes);

    /// Gives the file its real name. Writing may go on afterward.
    void publish();

    /// The temporary path, for when another program writes the bytes.
    [[nodiscard]] const std::filesystem::path& written_path() const { return temporary_.empty() ? path_ : temporary_; }

private:
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    std::filesystem::path destination_; ///< `path_`, with symbolic links followed.
    std::filesystem::path temporary_;   ///< Empty once there is none.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

} // namespace marionette::platform
