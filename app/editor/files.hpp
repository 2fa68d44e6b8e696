#pragma once

#include "app/editor/document/autosave.hpp"
#include "app/editor/panels/dialogs.hpp"
#include "app/editor/workspace.hpp"
#include "engine/platform/status.hpp"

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

    /// Autosaves now, for when the editor is ending without the user closing it. A failure is logged.
    void leave_for_recovery();

private:
    using Action = std::function<void()>;

    [[nodiscard]] bool has_unsaved_work() const { return saved_revision_ != work_->history.revision(); }
    void confirm_unsaved_then(const Action& action);
    void set_document(Model model, Origin origin);
    Status load(const std::filesystem::path& file);
    void open(const std::filesystem::path& file);
    void import_mesh(const std::filesystem::path& file);
    void offer_recovery(const std::filesystem::path& original);
    void recover(const AbandonedAutosave& abandoned);
    Status autosave_now();
    /// Asks first if the file is no longer as `expected` describes it.
    void write(const Origin& expected, const Action& then);
    void ask_about_conflict(const Origin& found, const Action& then);
    void choose_where_to_save(const std::string& name, const Action& then);

    std::filesystem::path assets_;
    std::filesystem::path recovery_;
    Origin origin_;
    std::optional<Workspace> work_;
    std::optional<std::size_t> saved_revision_ = 0;
    std::optional<std::size_t> autosaved_revision_ = 0;
    double since_autosave_s_ = 0;
    Autosave autosave_;
    DialogQueue dialogs_;
    bool closed_ = false;
};

} // namespace marionette::editor
