#pragma once

#include "engine/draw/picture.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/output_file.hpp"

namespace marionette::video {

/// An .mp4 or .gif file, encoded by the ffmpeg program. The file appears only in `finish`. Errors throw a Failure.
class VideoFile {
public:
    /// Refuses at once another extension, a place that cannot be written, or a system without ffmpeg.
    /// By default, an .mp4 has 60 frames a second and a .gif 25.
    explicit VideoFile(const std::filesystem::path& path, std::optional<double> frames_per_second = {});

    [[nodiscard]] double frames_per_second() const { return rate_; }
    [[nodiscard]] std::size_t frame_count() const { return frame_count_; }

    /// Every picture must be of the first one's size and byte order.
    void add(const Picture& picture);
    void finish();

private:
    [[nodiscard]] std::string output_url() const { return "file:" + file_.written_path().string(); }
    /// Throws if ffmpeg failed.
    void wait_for_encoder();
    [[noreturn]] void fail(std::string_view cause) const;

    std::filesystem::path path_;
    bool gif_;
    double rate_;
    platform::OutputFile file_;
    std::unique_ptr<platform::ChildProcess> encoder_;
    Extent size_;
    std::size_t frame_count_ = 0;
};

} // namespace marionette::video
