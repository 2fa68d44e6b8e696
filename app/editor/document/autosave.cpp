#include "app/editor/document/autosave.hpp"

#include "engine/formats/io/binary_file.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace marionette::editor {
namespace {

namespace fs = std::filesystem;

/// It holds the original's path, and is what gets locked.
fs::path note_beside(fs::path copy) {
    return copy.replace_extension(".origin");
}

} // namespace

void Orphan::discard() const {
    std::error_code already_gone;
    fs::remove(copy, already_gone);
    fs::remove(note_beside(copy), already_gone);
}

std::optional<Orphan> find_orphan(const fs::path& folder, const fs::path& original) {
    std::optional<Orphan> newest;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() != ".marionette" || !platform::FileLock(note_beside(entry)).held()) {
            continue;
        }
        const Result<std::string> note = formats::read_binary_file(note_beside(entry));
        if (note && (original.empty() || original == *note) &&
            (!newest || entry.last_write_time(unreadable) > fs::last_write_time(newest->copy, unreadable))) {
            newest = {entry, *note};
        }
    }
    return newest;
}

Autosave::Autosave(const fs::path& folder) : copy_(folder / fmt::format("{:08x}.marionette", std::random_device()())) {}

bool Autosave::is_writing() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

bool Autosave::start(const Document& document, const fs::path& original) {
    if (is_writing()) {
        return false;
    }
    std::error_code reported_by_the_save;
    fs::create_directories(copy_.parent_path(), reported_by_the_save);
    std::ofstream(note_beside(copy_), std::ios::binary) << original.string();
    if (!lock_ || !lock_->held()) {
        lock_.emplace(note_beside(copy_));
    }
    writing_ = std::async(std::launch::async, [document, copy = copy_] {
        const auto saved = save_model(model_of(document), copy);
        return saved ? std::nullopt : std::optional(saved.error().message);
    });
    return true;
}

void Autosave::finish() {
    if (writing_.valid()) {
        writing_.wait();
    }
}

void Autosave::clear() {
    finish();
    if (lock_) {
        Orphan{copy_}.discard();
        lock_.reset();
    }
}

std::optional<std::string> Autosave::take_error() {
    return writing_.valid() && !is_writing() ? writing_.get() : std::nullopt;
}

} // namespace marionette::editor
