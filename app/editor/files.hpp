#pragma once

#include "app/editor/document/autosave.hpp"
#include "app/editor/panels/dialogs.hpp"
#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// The open document and its file: opening, saving and crash recovery, with their dialogs.
class Files {
public:
    /// With no `file`, it shows the welcome dialog. Throws a Failure if the file cannot be read.
    Files(const std::filesystem::path& file, const std::filesystem::path& assets, std::filesystem::path recovery);

    [[nodiscard]] Workspace& work() { return *work_; }
    [[nodiscard]] DialogQueue& dialogs() { return dialogs_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string stem() const;
    [[nodiscard]] bool is_closed() const { return closed_; }

    // These ask first if unsaved work would be lost.
    void show_welcome();
    void ask_to_open();
    void drop(const std::filesystem::path& file);
    void close();
    void save(const std::function<void()>& then = {});
    void ask_to_save_as(const std::function<void()>& then = {});
    void ask_for_mesh();

    /// Call it in every frame.
    void update_autosave(double dt);

    /// Autosaves now, for when the editor is ending without the user closing it.
    void leave_for_recovery();

private:
    using Action = std::function<void()>;

    [[nodiscard]] bool has_unsaved_work() const { return saved_revision_ != work_->history.revision(); }
    void confirm_unsaved_then(const Action& action);
    void set_document(Model model, const std::filesystem::path& from);
    void open(const std::filesystem::path& file);
    void import_mesh(const std::filesystem::path& file);
    void offer_recovery(const std::filesystem::path& original);
    void write(const std::filesystem::path& file, const Action& then);

    std::filesystem::path assets_;
    std::filesystem::path recovery_;
    std::filesystem::path path_; ///< What was opened, or last saved; empty for a new document.
    std::optional<Workspace> work_;
    std::optional<std::size_t> saved_revision_ = 0;
    std::optional<std::size_t> autosaved_revision_ = 0;
    double since_autosave_s_ = 0;
    Autosave autosave_;
    DialogQueue dialogs_;
    bool closed_ = false;
};

} // namespace marionette::editor
