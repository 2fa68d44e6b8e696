#pragma once

#include "app/editor/gui.hpp"
#include "app/editor/view/stage.hpp"
#include "engine/render/flat_target.hpp"
#include "engine/video/video_file.hpp"

namespace marionette::editor {

struct FilmOptions {
    std::filesystem::path output; ///< `.mp4`, `.gif`, or `.png` for a sheet of the keyframes.
    std::optional<Extent> size;   ///< Of a frame, or of one picture on a sheet.
    std::optional<double> rate;
    std::optional<bool> flat; ///< By default, if the skeleton is planar.
    double yaw = Viewpoint::usual_yaw;
    double pitch = Viewpoint::usual_pitch;
    bool skeleton = false; ///< Also where there are meshes.
};

/// Draws a document's current clip to a file, a picture at a time. Errors throw a Failure.
class Film {
public:
    /// Refuses at once what cannot be made, and needs no GPU for that.
    Film(Document document, FilmOptions options, const std::filesystem::path& assets);
    ~Film();

    /// False once the file is written. The GPU must be the same each time, and outlive it.
    bool step(const gpu::Gpu& gpu);
    [[nodiscard]] double progress() const { return static_cast<double>(done_) / static_cast<double>(moments_.size()); }
    [[nodiscard]] const std::filesystem::path& output() const { return options_.output; }

private:
    struct Moment {
        double frame = 0;
        std::string label; ///< On a sheet.
    };

    void choose_keys();
    const Picture& shoot(const Moment& moment);
    void paste(const Picture& picture);

    Document document_;
    FilmOptions options_;
    std::optional<video::VideoFile> video_;
    std::optional<platform::OutputFile> sheet_file_;
    Extent size_;
    double scale_; ///< Pixels for each point.
    Gui gui_;
    Stage stage_;
    Viewpoint viewpoint_;
    std::unique_ptr<render::FlatTarget> target_;
    std::vector<Moment> moments_;
    std::size_t done_ = 0;
    int columns_ = 1;
    Extent sheet_size_;
    std::vector<std::uint8_t> sheet_;
};

} // namespace marionette::editor
