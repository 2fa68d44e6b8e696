#include "app/editor/document/autosave.hpp"

#include "engine/formats/io/binary_file.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace marionette::editor {
namespace {

namespace fs = std::filesystem;

/// A file beside the copy that holds the original's path, and serves as the lock file.
fs::path origin_file_of(fs::path copy) {
    return copy.replace_extension(".origin");
}

} // namespace

void AbandonedAutosave::discard() const {
    std::error_code already_gone;
    fs::remove(copy, already_gone);
    fs::remove(origin_file_of(copy), already_gone);
}

std::optional<AbandonedAutosave> find_abandoned_autosave(const fs::path& folder, const fs::path& original) {
    std::optional<AbandonedAutosave> newest;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() != ".marionette" || !platform::FileLock(origin_file_of(entry)).held()) {
            continue;
        }
        const Result<std::string> origin = formats::read_binary_file(origin_file_of(entry));
        if (origin && (original.empty() || original == *origin) &&
            (!newest || entry.last_write_time(unreadable) > fs::last_write_time(newest->copy, unreadable))) {
            newest = {entry, *origin};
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
    std::ofstream(origin_file_of(copy_), std::ios::binary) << original.string();
    if (!lock_ || !lock_->held()) {
        lock_.emplace(origin_file_of(copy_));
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
        AbandonedAutosave{copy_}.discard();
        lock_.reset();
    }
}

std::optional<std::string> Autosave::take_error() {
    return writing_.valid() && !is_writing() ? writing_.get() : std::nullopt;
}

} // namespace marionette::editor
