#include "app/cli/commands.hpp"

#include "app/cli/progress_line.hpp"
#include "app/editor/film.hpp"
#include "engine/gpu/device.hpp"
#include "engine/gpu/instance.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/signals.hpp"

namespace marionette::cli {
namespace {

editor::FilmOptions film_options(const RenderOptions& options) {
    editor::FilmOptions film{.output = options.output, .rate = options.rate, .skeleton = options.skeleton};
    if (!options.size.empty()) {
        const Result<Extent> size = protocol::parse_eye_size(options.size);
        if (!size || size->height < 64 || size->width < 64) {
            throw WrongCall(
                std::string("--size: ").append(size ? "each side must be at least 64" : size.error().message));
        }
        film.size = *size;
    }
    if (options.view != FilmView::automatic || options.turn) {
        film.flat = options.view == FilmView::flat;
    }
    film.yaw = options.turn ? glm::radians(*options.turn) : film.yaw;
    return film;
}

} // namespace

void render_command(const RenderOptions& options) {
    const editor::FilmOptions wanted = film_options(options);
    Model model = options.file.load(/*shapes=*/true, {options.output});
    if (model.clips.empty() || !editor::shows_change(options.file.clip(model, options.clip))) {
        throw Failure(options.file.path + ": there is no motion to render; set some keys with `marionette edit`");
    }
    model.bookmark = {static_cast<std::size_t>(&options.file.clip(model, options.clip) - model.clips.data())};

    std::optional<gpu::GpuInstance> vulkan;
    std::optional<gpu::Gpu> gpu;
    editor::Film film(editor::document_of(std::move(model)), wanted, platform::assets_folder());
    gpu::require_vulkan_driver();
    gpu.emplace(vulkan.emplace().devices().front());
    platform::catch_interrupts();
    ProgressLine progress("rendering");
    while (film.step(*gpu)) {
        progress.show(film.progress());
        if (platform::interrupted()) {
            throw Failure(options.output + ": interrupted, so nothing was written");
        }
    }
    progress.finish();
}

} // namespace marionette::cli
