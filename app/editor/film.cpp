#include "app/editor/film.hpp"

#include "app/editor/view/guides.hpp"
#include "app/editor/view/sketch.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/ui/theme.hpp"

#include <fmt/format.h>

namespace marionette::editor {
namespace {

constexpr std::size_t max_on_a_sheet = 48;
constexpr std::size_t samples_on_a_sheet = 12; // For motion capture, where every frame is a key.
constexpr int largest_sheet_side = 16384;
constexpr double max_film_frames = 1e6;
constexpr int gutter = 6;
constexpr std::uint8_t gutter_grey = 14;
constexpr double label_height = 34;

std::string extension_of(const FilmOptions& options) {
    std::string extension = formats::lower_case(options.output.extension().string());
    if (extension != ".mp4" && extension != ".gif" && extension != ".png") {
        throw Failure(options.output.string() +
                      ": the name must end in .mp4, .gif, or .png for a sheet of the keyframes");
    }
    return extension;
}

Extent size_for(const FilmOptions& options) {
    const std::string extension = extension_of(options);
    return options.size.value_or(extension == ".mp4"   ? Extent{1280, 720}
                                 : extension == ".gif" ? Extent{640, 480}
                                                       : Extent{480, 400});
}

/// The frames that have keys, for every form of clip.
std::vector<double> key_frames(const Clip& clip) {
    std::set<double> frames;
    const auto add_time = [&](double time) {
        frames.insert((std::clamp(time, clip.start, clip.end) - clip.start) * clip.keyed.rate);
    };
    for (const Keyframe& key : clip.keyed.keys) {
        frames.insert(key.frame);
    }
    for (std::size_t row = 0; row < clip.frames.rows(); ++row) {
        add_time(clip.start + static_cast<double>(row) * clip.frames.interval);
    }
    for (const Track& track : clip.tracks) {
        std::for_each(track.times.begin(), track.times.end(), add_time);
    }
    for (const MorphTrack& track : clip.morphs) {
        std::for_each(track.times.begin(), track.times.end(), add_time);
    }
    for (const CurveTrack& track : clip.curves) {
        for (const Curve& curve : track.axes) {
            std::for_each(curve.keys.begin(), curve.keys.end(), [&](const CurveKey& key) { add_time(key.time); });
        }
    }
    return frames.empty() ? std::vector{0.0} : std::vector(frames.begin(), frames.end());
}

} // namespace

Film::Film(Document document, FilmOptions options, const std::filesystem::path& assets)
    : document_(std::move(document)), options_(std::move(options)), size_(size_for(options_)),
      scale_(std::max(size_.height / 600.0, extension_of(options_) == ".png" ? 1 : 0.6)), gui_(scale_), stage_(assets) {
    const Clip& clip = document_.clip();
    if (extension_of(options_) == ".png") {
        choose_keys();
        sheet_file_.emplace(options_.output);
    } else {
        // GIF delays are whole hundredths of a second.
        const double rate =
            options_.rate.value_or(extension_of(options_) == ".gif" ? 25 : std::clamp(clip.keyed.rate, 12.0, 60.0));
        const double last = std::ceil((clip.end - clip.start) * rate - 1e-6);
        if (last > max_film_frames) {
            throw Failure(fmt::format("{}: the film would have {:.0f} frames; the limit is {:.0f}",
                                      options_.output.string(), last, max_film_frames));
        }
        video_.emplace(options_.output, rate);
        for (int frame = 0; frame <= last; ++frame) {
            frames_.push_back({frame * clip.keyed.rate / rate});
        }
    }
    document_.pins.clear();
    document_.frame = 0;
    sample_clip(document_);
    viewpoint_ = {.flat = options_.flat.value_or(is_planar(document_.skeleton())),
                  .yaw = options_.yaw,
                  .pitch = options_.pitch,
                  .flat_view = options_.flat_view};
    viewpoint_.frame(document_, size_.aspect(), 1.15);
}

void Film::choose_keys() {
    const Clip& clip = document_.clip();
    const std::vector<double> frames = key_frames(clip);
    const std::size_t count = frames.size() <= max_on_a_sheet ? frames.size() : samples_on_a_sheet;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t key = index * (frames.size() - 1) / std::max<std::size_t>(count - 1, 1);
        frames_.push_back(
            {frames[key], fmt::format("Key {} of {}   ·   frame {:.0f}   ·   {:.2f} s", key + 1, frames.size(),
                                      frames[key], clip.start + frames[key] / clip.keyed.rate)});
    }
    columns_ = static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (static_cast<int>(count) + columns_ - 1) / columns_;
    sheet_size_ = {gutter + columns_ * (size_.width + gutter), gutter + rows * (size_.height + gutter)};
    if (std::max(sheet_size_.width, sheet_size_.height) > largest_sheet_side) {
        throw Failure(fmt::format("{}: the sheet would be over {} pixels across; give a smaller size",
                                  options_.output.string(), largest_sheet_side));
    }
    sheet_.assign(byte_count(sheet_size_), gutter_grey);
}

const Picture& Film::render(const FilmFrame& film_frame) {
    const Point whole = Point(size_.width, size_.height) / scale_;
    const double foot = film_frame.label.empty() ? 0 : label_height;
    const Projection projection(viewpoint_, {{0, 0}, whole - Point{0, foot}});
    const Pose pose = pose_at(document_.clip(), document_.skeleton(), film_frame.frame);
    stage_.arrange(document_, pose, film_frame.frame, viewpoint_, projection, {});

    gui_.begin(whole, 0);
    const Pen pen(*ImGui::GetBackgroundDrawList());
    if (stage_.list().items.empty()) {
        draw_grid(pen, projection);
    }
    if (options_.skeleton || document_.shapes->parts.empty()) {
        SkeletonOverlay(document_, pose, projection).draw(pen, {.limits = false, .axes = false}, no_joint, no_joint);
    }
    if (!film_frame.label.empty()) {
        pen.box({{0, whole.y - foot}, {whole.x, foot}}, ImGui::GetColorU32(ImGuiCol_WindowBg));
        ImGui::PushFont(&ui::font_of(whole.x > 360 ? ui::TextSize::normal : ui::TextSize::small));
        pen.diamond({18, whole.y - foot / 2}, 7, ui::accent_colour);
        pen.text({34, whole.y - foot / 2}, film_frame.label, ink::text, {0, 0.5});
        ImGui::PopFont();
    }
    target_->draw(size_,
                  {&stage_.list(),
                   projection.camera(whole),
                   {{0, 0}, {size_.width, size_.height}},
                   projection.orthographic_distance()},
                  gui_.end());
    return target_->picture();
}

void Film::paste(const Picture& picture) {
    const std::size_t left = gutter + done_ % columns_ * (size_.width + gutter);
    const std::size_t top = gutter + done_ / columns_ * (size_.height + gutter);
    const std::size_t row_bytes = byte_count({size_.width, 1});
    for (int row = 0; row < size_.height; ++row) {
        std::copy_n(&picture.bytes[row * row_bytes], row_bytes, &sheet_[4 * ((top + row) * sheet_size_.width + left)]);
    }
}

bool Film::step(const gpu::Gpu& gpu) {
    if (!target_) {
        target_ = std::make_unique<render::FlatTarget>(gpu, stage_.meshes(), gui_.fonts());
    }
    const Picture& picture = render(frames_[done_]);
    video_ ? video_->add(picture) : paste(picture);
    if (++done_ < frames_.size()) {
        return true;
    }
    if (video_) {
        video_->finish();
    } else {
        sheet_file_->write(formats::encode_png(Picture{sheet_size_, sheet_, picture.blue_first}));
        sheet_file_->publish();
    }
    return false;
}

} // namespace marionette::editor
