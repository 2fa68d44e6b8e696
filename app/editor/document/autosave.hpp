#pragma once

#include "app/editor/document/document.hpp"
#include "engine/platform/file_lock.hpp"

#include <future>

namespace marionette::editor {

/// Unsaved work that an editor left behind when it was killed.
struct Orphan {
    std::filesystem::path copy;     ///< A document.
    std::filesystem::path original; ///< What it was opened from; empty if it was new.

    void discard() const;
};

/// The newest in `folder` that was opened from `original`, or with none given, the newest of all.
[[nodiscard]] std::optional<Orphan> find_orphan(const std::filesystem::path& folder,
                                                const std::filesystem::path& original);

/// Keeps a copy of unsaved work, written on another thread. A lock tells other editors that it is no orphan.
class Autosave {
public:
    explicit Autosave(const std::filesystem::path& folder);

    /// Starts a copy, unless the last is still being written.
    bool start(const Document& document, const std::filesystem::path& original);

    /// Waits for the copy under way.
    void finish();

    /// The work is safe, or was thrown away on purpose.
    void clear();

    /// Why the last copy failed, once.
    [[nodiscard]] std::optional<std::string> take_error();

private:
    [[nodiscard]] bool is_writing() const;

    std::filesystem::path copy_;
    std::optional<platform::FileLock> lock_;
    std::future<std::optional<std::string>> writing_; ///< Last, so that it is waited for first.
};

} // namespace marionette::editor
