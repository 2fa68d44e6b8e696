#pragma once

#include "app/editor/document/document_file.hpp"
#include "engine/platform/file_lock.hpp"

#include <future>

namespace marionette::editor {

/// The file that a document was opened from or last saved to.
struct Origin {
    std::filesystem::path path; ///< Empty for a new document.
    Fingerprint fingerprint;    ///< Of the file at that time. Empty if it is not known.

    bool operator==(const Origin&) const = default;
};

/// Unsaved work that an editor left behind when it was killed.
struct AbandonedAutosave {
    std::filesystem::path copy; ///< The autosaved document.
    Origin origin;

    void discard() const;
};

/// The newest autosave of `original` in `folder`, or the newest of all if `original` is empty.
[[nodiscard]] std::optional<AbandonedAutosave> find_abandoned_autosave(const std::filesystem::path& folder,
                                                                       const std::filesystem::path& original);

/// Writes unsaved work to a copy on another thread. Its lock tells other editors that the copy is still in use.
class Autosave {
public:
    explicit Autosave(const std::filesystem::path& folder);

    /// Starts a copy, unless the last is still being written.
    bool start(const Document& document, const Origin& origin);

    /// Waits for the copy under way.
    void finish();

    /// Deletes the copy, once the work is saved or discarded.
    void clear();

    /// Why the last copy failed. Each error is returned once.
    [[nodiscard]] std::optional<std::string> take_error();

private:
    [[nodiscard]] bool is_writing() const;
    void write_origin(const Origin& origin);

    std::filesystem::path copy_;
    // These two belong to the writing thread while it runs.
    std::unique_ptr<platform::FileLock> lock_;
    Origin origin_;                                   ///< What the locked file says.
    std::future<std::optional<std::string>> writing_; ///< Declared last, so that destruction waits for it first.
};

} // namespace marionette::editor
