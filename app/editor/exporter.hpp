#pragma once

#include "app/editor/files.hpp"
#include "app/editor/film.hpp"

namespace marionette::editor {

/// Writes the open document in other formats, and as films.
class Exporter {
public:
    /// `files` must outlive it.
    Exporter(Files& files, std::filesystem::path assets) : files_(files), assets_(std::move(assets)) {}

    void ask_for_model();
    void ask_for_film();

    /// Renders the next frame of the film in progress, if any. Call it between GUI frames.
    void advance_film(const gpu::Gpu& gpu);

private:
    void write_model(const std::filesystem::path& file);
    void start_film(const std::filesystem::path& file);

    Files& files_;
    std::filesystem::path assets_;
    std::weak_ptr<std::optional<Film>> film_; ///< Owned by its dialog, whose closing cancels it. Empty when finished.
};

} // namespace marionette::editor
