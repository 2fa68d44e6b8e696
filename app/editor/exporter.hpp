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

    /// Draws the next picture of a film that is under way. Call it between the GUI's frames.
    void film_on(const gpu::Gpu& gpu);

private:
    void write_model(const std::filesystem::path& file);
    void start_film(const std::filesystem::path& file);

    Files& files_;
    std::filesystem::path assets_;
    std::weak_ptr<std::optional<Film>> film_; ///< Its dialog owns it, so closing that gives it up. Empty once it ends.
};

} // namespace marionette::editor
