#pragma once

#include "app/editor/document/autosave.hpp"
#include "app/editor/film.hpp"
#include "app/editor/panels/file_chooser.hpp"
#include "app/editor/workspace.hpp"

namespace marionette {

/// The open document and its life on disk: opening, saving, exporting, recovery, and the dialogs that these take.
class Files {
public:
    /// With no `file`, it starts at the welcome. Throws a Failure if the file cannot be read.
    Files(const std::filesystem::path& file, std::filesystem::path assets, std::filesystem::path recovery);

    [[nodiscard]] Workspace& work() { return *work_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool has_dialog() const { return !dialogs_.empty(); }
    [[nodiscard]] bool is_closed() const { return closed_; }

    // Those that would lose unsaved work ask first.
    void show_welcome();
    void ask_to_open();
    void drop(const std::filesystem::path& file);
    void close();
    void save();
    void ask_to_save_as(const std::function<void()>& then = {});
    void ask_to_export(bool film);
    void ask_for_mesh();
    void show_keys();

    /// Shows the dialog that is due, and keeps the autosave fresh.
    void lay_out(const Stroke& stroke, double dt);

    /// Draws the next picture of a film that is being exported. Call it between the GUI's frames.
    void film_on(const Gpu& gpu);

    /// The editor is ending unasked, so the work is left to be recovered.
    void leave_for_recovery();

private:
    using Dialog = std::function<bool(const Stroke&)>; ///< True once it is closed.
    using Action = std::function<void()>;
    using FileAction = std::function<void(const std::filesystem::path&)>;

    [[nodiscard]] bool has_unsaved_work() const { return saved_revision_ != work_->history.revision(); }
    [[nodiscard]] std::string stem() const;
    void dismiss_dialogs();
    void tell(const char* title, std::string text);
    void choose(FileChooser chooser, FileAction action);
    void unless_work_is_lost(const Action& action);
    void take(Model model, const std::filesystem::path& from);
    void open(const std::filesystem::path& file);
    void import_mesh(const std::filesystem::path& file);
    void offer_recovery(const std::filesystem::path& original);
    void save_then(const Action& then);
    void write(const std::filesystem::path& file, const Action& then);
    void export_to(const std::filesystem::path& file);
    void start_film(const std::filesystem::path& file);

    std::filesystem::path assets_;
    std::filesystem::path recovery_;
    std::filesystem::path folder_; ///< Where the dialogs start.
    std::filesystem::path path_;   ///< What was opened, or last saved; empty for a new document.
    std::optional<Workspace> work_;
    std::optional<std::size_t> saved_revision_ = 0;
    std::optional<std::size_t> autosaved_revision_ = 0;
    double since_autosave_s_ = 0;
    Autosave autosave_;
    std::deque<Dialog> dialogs_;
    std::unique_ptr<Film> film_;
    bool dismissed_ = false;
    bool closed_ = false;
};

} // namespace marionette
