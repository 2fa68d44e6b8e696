#include "engine/video/video_file.hpp"

#include "engine/platform/platform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace marionette::video {
namespace {

bool is_gif(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    if (extension != ".gif" && extension != ".mp4") {
        throw Failure(path.string() + ": a video's name must end in .mp4 or .gif");
    }
    return extension == ".gif";
}

std::unique_ptr<platform::ChildProcess> start_ffmpeg(const std::vector<std::string>& arguments) {
    // Without -xerror, it exits 0 even if the end of the file could not be written.
    std::vector<std::string> command{"ffmpeg", "-loglevel", "error", "-xerror"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    // ffmpeg must outlive Ctrl-C, so that it can finish the file after the run ends.
    auto process = platform::ChildProcess::start(
        command, {.piped_input = true, .shielded_from_ctrl_c = true, .captured_errors = true});
    if (!process) {
        throw Failure(fmt::format("a video needs the program ffmpeg, which cannot be started ({}); {}",
                                  process.error().message, platform::advice.ffmpeg));
    }
    return std::move(*process);
}

/// ffmpeg's first line, in brackets and without the temporary name, which means nothing to the user.
std::string first_complaint(std::string words, const std::string& temporary) {
    words = words.substr(0, words.find('\n'));
    if (const std::size_t at = words.find(temporary); at != std::string::npos) {
        words.replace(at, temporary.size(), "the file");
    }
    return words.empty() ? "" : " (" + words + ")";
}

} // namespace

VideoFile::VideoFile(const std::filesystem::path& path, std::optional<double> frames_per_second)
    : path_(path), gif_(is_gif(path)), rate_(frames_per_second.value_or(gif_ ? 25 : 60)), file_(path) {
    start_ffmpeg(
        {"-loglevel", "quiet"}); // A dry run, so that a missing ffmpeg is reported now and not after a long run.
}

void VideoFile::add(const Picture& picture) {
    if (!encoder_) {
        size_ = picture.size;
        std::vector<std::string> arguments;
        const auto append = [&](std::initializer_list<std::string> words) { arguments.insert(arguments.end(), words); };
        append({"-f", "rawvideo", "-pixel_format", picture.blue_first ? "bgr0" : "rgb0"});
        append({"-framerate", fmt::format("{}", rate_)});
        append({"-video_size", fmt::format("{}x{}", size_.width, size_.height), "-i", "pipe:0"});
        if (gif_) {
            // A palette per frame, as a global one would keep every frame in memory.
            append({"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1", "-f", "gif"});
        } else {
            // Players want even sizes and 4:2:0.
            append({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p"});
            append({"-colorspace", "bt709", "-movflags", "+faststart", "-f", "mp4"});
        }
        append({"-y", output_url()});
        encoder_ = start_ffmpeg(arguments);
    }
    if (picture.size != size_) {
        fail("the pictures changed size");
    }
    if (!encoder_->write_input({reinterpret_cast<const char*>(picture.bytes.data()), picture.bytes.size()})) {
        wait_for_encoder();
        fail("ffmpeg stopped");
    }
    ++frame_count_;
}

void VideoFile::finish() {
    if (!encoder_) {
        fail("there was no picture");
    }
    wait_for_encoder();
    file_.publish();
}

void VideoFile::wait_for_encoder() {
    encoder_->close_input();
    if (const int status = encoder_->wait(); status != 0) {
        fail(fmt::format("ffmpeg ended with status {}{}", status, first_complaint(encoder_->errors(), output_url())));
    }
}

void VideoFile::fail(std::string_view cause) const {
    throw Failure(fmt::format("{}: cannot be written: {}", path_.string(), cause));
}

} // namespace marionette::video
