#pragma once

#include "app/editor/gui.hpp"
#include "app/editor/view/stage.hpp"
#include "engine/render/flat_target.hpp"
#include "engine/video/video_file.hpp"

namespace marionette::editor {

struct FilmOptions {
    std::filesystem::path output; ///< `.mp4`, `.gif`, or `.png` for a sheet of the keyframes.
    std::optional<Extent> size;   ///< Of a video frame, or of one picture on a sheet.
    std::optional<double> rate;
    std::optional<bool> flat; ///< By default, flat if the skeleton is planar.
    double yaw = Viewpoint::default_yaw;
    double pitch = Viewpoint::default_pitch;
    bool skeleton = false; ///< Draw the skeleton even if there are meshes.
    FlatView flat_view = FlatView::front;
};

/// Renders a document's current clip to a video or a contact sheet, one frame per step. Errors throw a Failure.
class Film {
public:
    /// Validates the options, which needs no GPU.
    Film(Document document, FilmOptions options, const std::filesystem::path& assets);

    /// False once the file is written. The GPU must be the same each time, and outlive it.
    bool step(const gpu::Gpu& gpu);
    [[nodiscard]] double progress() const { return static_cast<double>(done_) / static_cast<double>(frames_.size()); }
    [[nodiscard]] const std::filesystem::path& output() const { return options_.output; }

private:
    struct FilmFrame {
        double frame = 0;
        std::string label; ///< Only for a sheet.
    };

    void choose_keys();
    const Picture& render(const FilmFrame& film_frame);
    void paste(const Picture& picture);

    Document document_;
    FilmOptions options_;
    std::optional<video::VideoFile> video_;
    std::optional<platform::OutputFile> sheet_file_;
    Extent size_;
    double scale_; ///< Pixels per point.
    Gui gui_;
    Stage stage_;
    Viewpoint viewpoint_;
    std::unique_ptr<render::FlatTarget> target_;
    std::vector<FilmFrame> frames_;
    std::size_t done_ = 0;
    int columns_ = 1;
    Extent sheet_size_;
    std::vector<std::uint8_t> sheet_;
};

} // namespace marionette::editor
