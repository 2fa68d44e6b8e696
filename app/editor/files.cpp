#include "app/editor/files.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"
#include "ik/model/binding.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::editor {

namespace fs = std::filesystem;

namespace {

constexpr double autosave_interval_s = 1;

std::vector<FileKind> readable_kinds() {
    std::vector<FileKind> kinds(formats::model_extensions.size());
    std::ranges::transform(formats::model_extensions, kinds.begin(),
                           [](const char* ending) { return FileKind{ending}; });
    return kinds;
}

bool is_document(const fs::path& path) {
    return formats::lower_case(path.extension().string()) == ".marionette";
}

bool is_inside(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace

Files::Files(const fs::path& file, const fs::path& assets, fs::path recovery)
    : assets_(fs::weakly_canonical(assets)), recovery_(std::move(recovery)), autosave_(recovery_) {
    set_document(file.empty() ? Model{} : load_model(file).or_throw(), file);
    offer_recovery(path_);
    if (file.empty() && dialogs_.empty()) {
        show_welcome();
    }
}

std::string Files::stem() const {
    return path_.empty() ? "untitled" : path_.stem().string();
}

std::string Files::title() const {
    return fmt::format("{}{} - Marionette", has_unsaved_work() ? "*" : "",
                       path_.empty() ? stem() : path_.filename().string());
}

void Files::confirm_unsaved_then(const Action& action) {
    if (!has_unsaved_work()) {
        action();
        return;
    }
    dialogs_.add([this, action](const KeyStroke& stroke) {
        const std::optional<std::size_t> answer =
            ask("Save your changes?", fmt::format("The changes to {} will be lost if you do not save them.", stem()),
                std::array{"Cancel", "Don't save", "Save"}, stroke);
        if (answer == 1U) {
            action();
        } else if (answer == 2U) {
            save(action);
        }
        return answer.has_value();
    });
}

void Files::set_document(Model model, const fs::path& from) {
    const std::vector<std::string> warnings = model.warnings;
    work_.emplace(document_of(std::move(model)));
    path_ = from.empty() ? from : fs::weakly_canonical(fs::absolute(from));
    if (!path_.empty() && !is_inside(assets_, path_)) {
        dialogs_.folder = path_.parent_path();
    }
    saved_revision_ = autosaved_revision_ = 0;
    autosave_.clear();
    if (!warnings.empty()) {
        work_->say(warnings.front(), true);
    }
}

void Files::open(const fs::path& file) {
    if (Result<Model> model = load_model(file)) {
        set_document(std::move(*model), file);
        offer_recovery(path_);
    } else {
        dialogs_.show_message("That cannot be opened", model.error().message);
    }
}

void Files::offer_recovery(const fs::path& original) {
    const std::optional<AbandonedAutosave> abandoned = find_abandoned_autosave(recovery_, original);
    if (!abandoned) {
        return;
    }
    dialogs_.add([this, abandoned = *abandoned](const KeyStroke& stroke) {
        const std::string name = abandoned.original.empty() ? "a new document" : abandoned.original.filename().string();
        const std::optional<std::size_t> answer =
            ask("Recover your work?",
                fmt::format("Marionette ended before the changes to {} were saved. It kept a copy of them.", name),
                std::array{"Not now", "Discard", "Recover"}, stroke);
        if (answer == 2U) {
            Result<Model> model = load_model(abandoned.copy);
            if (!model) {
                dialogs_.show_message("That cannot be recovered", model.error().message);
                return true;
            }
            set_document(std::move(*model), abandoned.original);
            saved_revision_.reset();
            leave_for_recovery(); // Write our own autosave before deleting the old one.
        } else if (answer && path_.empty()) {
            show_welcome();
        }
        if (answer > 0U) {
            abandoned.discard();
        }
        return answer.has_value();
    });
}

void Files::show_welcome() {
    dialogs_.add([this](const KeyStroke& stroke) {
        using Choice = Welcome::Choice;
        const std::optional<Welcome> chosen = welcome(stroke);
        const Choice choice = chosen ? chosen->choice : Choice::nothing;
        if (choice == Choice::open) {
            ask_to_open();
        } else if (choice == Choice::example) {
            confirm_unsaved_then([this, file = assets_ / chosen->example->file] { open(file); });
        } else if (choice != Choice::nothing) {
            confirm_unsaved_then([this, choice] {
                set_document({}, {});
                work_->viewpoint.flat = choice == Choice::flat;
            });
        }
        return chosen.has_value();
    });
}

void Files::ask_to_open() {
    dialogs_.choose({"Open", dialogs_.folder, readable_kinds()},
                    [this](const fs::path& file) { confirm_unsaved_then([this, file] { open(file); }); });
}

void Files::drop(const fs::path& file) {
    dialogs_.dismiss();
    confirm_unsaved_then([this, file] { open(file); });
}

void Files::ask_for_mesh() {
    dialogs_.choose({"Import a mesh", dialogs_.folder, readable_kinds()},
                    [this](const fs::path& file) { import_mesh(file); });
}

void Files::import_mesh(const fs::path& file) {
    const Result<Model> shapes = load_model(file);
    if (!shapes || shapes->parts.empty()) {
        dialogs_.show_message("That cannot be imported",
                              shapes ? file.string() + " holds no mesh." : shapes.error().message);
        return;
    }
    Document& edited = work_->history.edit("Import a mesh");
    Model rig = model_of(edited);
    if (rig.skeleton.size() == 0) {
        rig = {.up = shapes->up, .metres_per_unit = shapes->metres_per_unit};
    }
    set_shapes(edited, ik::with_shapes_of(std::move(rig), *shapes));
    work_->set_mode(Mode::build);
    work_->wants_framing = true;
    work_->say("Place joints inside the mesh, then bind it.");
}

void Files::close() {
    dialogs_.dismiss();
    confirm_unsaved_then([this] {
        autosave_.clear();
        closed_ = true;
    });
}

void Files::write(const fs::path& file, const Action& then) {
    if (const auto saved = save_model(model_of(work_->document()), file); !saved) {
        dialogs_.show_message("That cannot be saved", saved.error().message);
        return;
    }
    path_ = fs::weakly_canonical(file);
    saved_revision_ = work_->history.revision();
    work_->say(fmt::format("Saved {}.", file.string()));
    if (then) {
        then();
    }
}

void Files::save(const Action& then) {
    is_document(path_) && !is_inside(assets_, path_) ? write(path_, then) : ask_to_save_as(then);
}

void Files::ask_to_save_as(const Action& then) {
    dialogs_.choose({"Save", dialogs_.folder, {{".marionette"}}, stem()},
                    [this, then](const fs::path& file) { write(file, then); });
}

void Files::leave_for_recovery() {
    autosave_.finish();
    if (has_unsaved_work() && !closed_) {
        autosave_.start(work_->document(), path_);
        autosaved_revision_ = work_->history.revision();
        autosave_.finish();
    }
}

void Files::update_autosave(double dt) {
    since_autosave_s_ += dt;
    if (const std::optional<std::string> error = autosave_.take_error()) {
        work_->say("The autosave failed: " + *error, true);
    }
    if (!has_unsaved_work() || closed_) {
        autosave_.clear();
        autosaved_revision_.reset();
    } else if (autosaved_revision_ != work_->history.revision()) {
        work_->needs_another_frame = true;
        if (since_autosave_s_ > autosave_interval_s && !work_->history.is_editing() &&
            autosave_.start(work_->document(), path_)) {
            autosaved_revision_ = work_->history.revision();
            since_autosave_s_ = 0;
        }
    }
}

} // namespace marionette::editor
