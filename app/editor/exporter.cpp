#include "app/editor/exporter.hpp"

#include "app/editor/panels/controls.hpp"
#include "engine/formats/io/words.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::editor {

namespace fs = std::filesystem;

constexpr const char* failed_title = "That cannot be exported";

void Exporter::ask_for_model() {
    files_.dialogs().choose({"Export",
                             files_.dialogs().folder,
                             {{".glb", "glTF in one file: skeleton, mesh, weights and clips"},
                              {".gltf", "glTF as text: skeleton, mesh, weights and clips"},
                              {".bvh", "The skeleton and this clip, as motion capture"},
                              {".xml", "The skeleton alone"},
                              {".skel", "The skeleton alone"},
                              {".obj", "The mesh alone, at rest"}},
                             files_.stem()},
                            [this](const fs::path& file) {
                                files_.dialogs().confirm_replacing(file, [this, file] { write_model(file); });
                            });
}

void Exporter::write_model(const fs::path& file) {
    const Document& document = files_.work().document();
    Model model = model_of(document, false);
    if (formats::lower_case(file.extension().string()) == ".bvh" && has_motion(document.clip())) {
        model.clips = {document.clip()};
    }
    if (const auto losses = save_model(model, file); !losses) {
        files_.dialogs().show_message(failed_title, losses.error().message);
    } else if (!losses->empty()) {
        files_.dialogs().show_message("Exported, with changes", fmt::format("{}", fmt::join(*losses, "\n\n")));
    } else {
        files_.work().say(fmt::format("Exported {}.", file.string()));
    }
}

void Exporter::ask_for_film() {
    if (!shows_change(files_.work().document().clip())) {
        files_.dialogs().show_message("There is nothing to film yet",
                                      "Key a pose with K, go to a later frame, and key another.");
        return;
    }
    files_.dialogs().choose(
        {"Export a film",
         files_.dialogs().folder,
         {{".mp4", "A video of this clip, from where you are looking"},
          {".gif", "A small animation of this clip, which loops"},
          {".png", "A sheet of the keyframes, each with its number and time"}},
         files_.stem()},
        [this](const fs::path& file) { files_.dialogs().confirm_replacing(file, [this, file] { start_film(file); }); });
}

void Exporter::start_film(const fs::path& file) try {
    const Viewpoint& view = files_.work().viewpoint;
    const FilmOptions options{
        .output = file, .flat = view.flat, .yaw = view.yaw, .pitch = view.pitch, .flat_view = view.flat_view};
    const auto film = std::make_shared<std::optional<Film>>(std::in_place, files_.work().document(), options, assets_);
    film_ = film;
    files_.dialogs().add([this, film](const KeyStroke& stroke) {
        const std::optional<Film>& running = *film;
        begin_dialog("Drawing the film", 460);
        ImGui::ProgressBar(running ? static_cast<float>(running->progress()) : 1, {320, 0});
        ImGui::SameLine();
        const bool over = ui::wide_button("Cancel") || stroke.key == Key::escape || !running;
        end_dialog(over);
        files_.work().needs_another_frame = true;
        return over;
    });
} catch (const Failure& fault) {
    files_.dialogs().show_message(failed_title, fault.what());
}

void Exporter::advance_film(const gpu::Gpu& gpu) {
    const std::shared_ptr<std::optional<Film>> held = film_.lock();
    if (!held) {
        return;
    }
    std::optional<Film>& film = *held;
    try {
        if (film && !film->step(gpu)) {
            files_.work().say(fmt::format("Exported {}.", film->output().string()));
            film.reset();
        }
    } catch (const Failure& fault) {
        film.reset();
        files_.dialogs().show_message(failed_title, fault.what());
    }
}

} // namespace marionette::editor
