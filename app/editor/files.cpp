#include "app/editor/files.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/readers.hpp"
#include "engine/formats/unkept.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/memory.hpp"
#include "engine/platform/paths.hpp"
#include "ik/model/binding.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::editor {

namespace fs = std::filesystem;

namespace {

constexpr double autosave_interval_s = 1;
constexpr const char* autosave_failed = "The autosave failed: ";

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

/// For `walk.marionette`, the first of `walk-2`, `walk-3` and so on that no document beside it has.
std::string unused_stem(const fs::path& path) {
    for (int number = 2;; ++number) {
        std::string stem = fmt::format("{}-{}", path.stem().string(), number);
        if (std::error_code unknown; !fs::exists(path.parent_path() / (stem + ".marionette"), unknown)) {
            return stem;
        }
    }
}

/// The status line has room for one warning. The count goes first, where a long path cannot push it out of sight.
std::string summary_of(const std::vector<std::string>& warnings) {
    return warnings.size() > 1
               ? fmt::format("{} warnings, which `marionette info` lists. The first: {}", warnings.size(), warnings[0])
           : warnings.empty() ? ""
                              : warnings[0];
}

} // namespace

Files::Files(const fs::path& file, const fs::path& assets, fs::path recovery)
    : assets_(platform::resolved_path(assets)), recovery_(std::move(recovery)), autosave_(recovery_) {
    if (file.empty()) {
        set_document({}, {});
    } else {
        load(file).or_throw();
    }
    offer_recovery(origin_.path);
    if (file.empty() && dialogs_.empty()) {
        show_welcome();
    }
}

std::string Files::stem() const {
    return origin_.path.empty() ? "untitled" : origin_.path.stem().string();
}

std::string Files::title() const {
    return fmt::format("{}{} - Marionette", has_unsaved_work() ? "*" : "",
                       origin_.path.empty() ? stem() : origin_.path.filename().string());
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

void Files::set_document(Model model, Origin origin) {
    const std::string warning = summary_of(model.warnings);
    work_.emplace(document_of(std::move(model)));
    origin_ = std::move(origin);
    if (!origin_.path.empty() && !is_inside(assets_, origin_.path)) {
        dialogs_.folder = origin_.path.parent_path();
    }
    saved_revision_ = autosaved_revision_ = 0;
    autosave_.clear();
    platform::release_freed_memory(); // Reading a file takes several times what its model needs.
    if (!warning.empty()) {
        work_->say(warning, true);
    }
}

Status Files::load(const fs::path& file) {
    // Taken first, so that a save by someone else during the reading counts as a change.
    const Fingerprint fingerprint = is_document(file) ? fingerprint_of(file) : "";
    Result<Model> model = formats::load_model_to_keep(file);
    if (!model) {
        return model.error();
    }
    set_document(std::move(*model), {platform::resolved_path(file), fingerprint});
    return success;
}

void Files::open(const fs::path& file) {
    if (const Status loaded = load(file)) {
        offer_recovery(origin_.path);
    } else {
        dialogs_.show_message("That cannot be opened", loaded.error().message);
    }
}

void Files::offer_recovery(const fs::path& original) {
    const std::optional<AbandonedAutosave> abandoned = find_abandoned_autosave(recovery_, original);
    if (!abandoned) {
        return;
    }
    dialogs_.add([this, abandoned = *abandoned](const KeyStroke& stroke) {
        const fs::path& path = abandoned.origin.path;
        const std::optional<std::size_t> answer =
            ask("Recover your work?",
                fmt::format("Marionette ended before the changes to {} were saved. It kept a copy of them.",
                            path.empty() ? "a new document" : path.filename().string()),
                std::array{"Not now", "Discard", "Recover"}, stroke);
        if (answer == 2U) {
            recover(abandoned);
        } else if (answer && origin_.path.empty()) {
            show_welcome();
        }
        if (answer == 1U) {
            abandoned.discard();
        }
        return answer.has_value();
    });
}

void Files::recover(const AbandonedAutosave& abandoned) {
    Result<Model> model = load_model(abandoned.copy);
    if (!model) {
        dialogs_.show_message("That cannot be recovered", model.error().message);
        return;
    }
    set_document(std::move(*model), abandoned.origin);
    saved_revision_.reset();
    // The old copy is the only one until ours is written.
    if (const Status copied = autosave_now()) {
        abandoned.discard();
    } else {
        work_->say(autosave_failed + copied.error().message, true);
    }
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
                work_->chose_hinges = choice == Choice::flat;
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
    Result<Model> shapes = formats::load_model_to_keep(file);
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
    if (const std::optional<std::string> loss = formats::rebinding_warning(file, *shapes, rig)) {
        shapes->warnings.push_back(*loss);
    }
    set_shapes(edited, ik::with_shapes_of(std::move(rig), *shapes));
    work_->set_mode(Mode::build);
    work_->wants_framing = true;
    const std::string warning = summary_of(shapes->warnings);
    work_->say(warning.empty() ? "Place joints inside the mesh, then bind it." : warning, !warning.empty());
}

void Files::close() {
    dialogs_.dismiss();
    confirm_unsaved_then([this] {
        autosave_.clear();
        closed_ = true;
    });
}

void Files::write(const Origin& expected, const Action& then) {
    const fs::path& path = expected.path;
    try {
        DocumentFile file(work_->document(), path);
        const Fingerprint written = file.fingerprint();
        // Checked last, as a long document takes seconds to write. A file that is gone holds no work to lose.
        if (const Fingerprint found = fingerprint_of(path); !found.empty() && found != expected.fingerprint) {
            ask_about_conflict({path, found}, then);
            return;
        }
        file.publish();
        work_->say(fmt::format("Saved {}.", path.string()));
        origin_ = {platform::resolved_path(path), written};
    } catch (const Failure& fault) {
        dialogs_.show_message("That cannot be saved", fmt::format("{}\n\nYour work is still open.", fault.what()));
        return;
    }
    saved_revision_ = work_->history.revision();
    if (then) {
        then();
    }
}

void Files::ask_about_conflict(const Origin& found, const Action& then) {
    dialogs_.add([this, found, then](const KeyStroke& stroke) {
        const std::optional<std::size_t> answer =
            ask("The file has changed on disk",
                fmt::format("Another editor or program has written to {}. Replacing it would lose those changes; "
                            "saving under another name keeps both.",
                            found.path.filename().string()),
                std::array{"Cancel", "Replace", "Save as..."}, stroke);
        if (answer == 1U) {
            write(found, then);
        } else if (answer == 2U) {
            dialogs_.folder = found.path.parent_path();
            choose_where_to_save(unused_stem(found.path), then);
        }
        return answer.has_value();
    });
}

void Files::save(const Action& then) {
    is_document(origin_.path) && !is_inside(assets_, origin_.path) ? write(Origin(origin_), then)
                                                                   : ask_to_save_as(then);
}

void Files::ask_to_save_as(const Action& then) {
    choose_where_to_save(stem(), then);
}

void Files::choose_where_to_save(const std::string& name, const Action& then) {
    dialogs_.choose({"Save", dialogs_.folder, {{".marionette"}}, name}, [this, then](const fs::path& file) {
        // The user takes their own file to hold what they last saw, so agreeing to replace it covers no more than that.
        std::error_code missing;
        const bool is_own = fs::equivalent(file, origin_.path, missing);
        const Origin expected{file, is_own ? origin_.fingerprint : fingerprint_of(file)};
        dialogs_.confirm_replacing(file, [this, expected, then] { write(expected, then); });
    });
}

Status Files::autosave_now() {
    autosave_.finish();
    autosave_.start(work_->document(), origin_);
    autosaved_revision_ = work_->history.revision();
    autosave_.finish();
    const std::optional<std::string> error = autosave_.take_error();
    return error ? Status(Error{*error}) : success;
}

void Files::leave_for_recovery() {
    if (!has_unsaved_work() || closed_) {
        autosave_.clear();
    } else if (const Status copied = autosave_now(); !copied) {
        platform::log_warning("the unsaved work could not be kept: " + copied.error().message);
    }
}

void Files::update_autosave(double dt) {
    since_autosave_s_ += dt;
    if (const std::optional<std::string> error = autosave_.take_error()) {
        work_->say(autosave_failed + *error, true);
    }
    if (!has_unsaved_work() || closed_) {
        autosave_.clear();
        autosaved_revision_.reset();
    } else if (autosaved_revision_ != work_->history.revision()) {
        work_->needs_another_frame = true;
        if (since_autosave_s_ > autosave_interval_s && !work_->history.is_editing() &&
            autosave_.start(work_->document(), origin_)) {
            autosaved_revision_ = work_->history.revision();
            since_autosave_s_ = 0;
        }
    }
}

} // namespace marionette::editor
