#include "app/editor/document/autosave.hpp"

#include "engine/formats/io/binary_file.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

#include <random>

namespace marionette::editor {
namespace {

namespace fs = std::filesystem;

/// A file beside the copy that holds the original's path, a zero byte and its fingerprint, and serves as the lock file.
fs::path origin_file_of(fs::path copy) {
    return copy.replace_extension(".origin");
}

/// Older releases wrote the path alone.
Origin parse_origin(const std::string& text) {
    const std::size_t end = text.find('\0');
    return {text.substr(0, end), end == std::string::npos ? "" : text.substr(end + 1)};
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
        const Result<std::string> text = formats::read_binary_file(origin_file_of(entry));
        if (text && (original.empty() || original == parse_origin(*text).path) &&
            (!newest || entry.last_write_time(unreadable) > fs::last_write_time(newest->copy, unreadable))) {
            newest = {entry, parse_origin(*text)};
        }
    }
    return newest;
}

Autosave::Autosave(const fs::path& folder) : copy_(folder / fmt::format("{:08x}.marionette", std::random_device()())) {}

bool Autosave::is_writing() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Autosave::write_origin(const Origin& origin) {
    std::error_code reported_by_the_write;
    if (lock_ && origin_ == origin && fs::exists(origin_file_of(copy_), reported_by_the_write)) {
        return;
    }
    fs::create_directories(copy_.parent_path(), reported_by_the_write);
    platform::OutputFile file(origin_file_of(copy_));
    file.write(origin.path.string() + '\0' + origin.fingerprint);
    // Locked before it has its name, so that no other editor finds it free.
    auto lock = std::make_unique<platform::FileLock>(file.written_path());
    lock_.reset(); // Windows does not replace a file that is open.
    file.publish();
    lock_ = std::move(lock);
    origin_ = origin;
}

bool Autosave::start(const Document& document, const Origin& origin) {
    if (is_writing()) {
        return false;
    }
    writing_ = std::async(std::launch::async, [this, document, origin]() -> std::optional<std::string> {
        try {
            write_origin(origin);
            DocumentFile(document, copy_).publish();
            return std::nullopt;
        } catch (const Failure& fault) {
            return fault.what();
        }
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
