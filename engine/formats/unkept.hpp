// What a file holds that nothing here uses. Whoever views the model misses none of it, but whoever saves it would.
#pragma once

#include <marionette/model.hpp>

#include <set>

namespace marionette::formats {

/// Collects what the readers on this thread pass over, while it lives.
class UnkeptThings {
public:
    UnkeptThings();
    ~UnkeptThings();
    UnkeptThings(const UnkeptThings&) = delete;
    UnkeptThings& operator=(const UnkeptThings&) = delete;

    /// For readers. It does nothing if nobody collects.
    static void note(std::string what);

    /// One that names them all, if there are any.
    [[nodiscard]] std::optional<std::string> warning(const std::filesystem::path& file) const;

private:
    std::set<std::string> things_;
    UnkeptThings* outer_;
};

/// `load_model`, with one more warning if the file has such things.
Result<Model> load_model_to_keep(const std::filesystem::path& file);

/// `FILE: these are left out: a, b`, unless there are no `kinds`.
[[nodiscard]] std::optional<std::string> left_out_warning(const std::filesystem::path& file,
                                                          const std::set<std::string>& kinds);

/// For what stays behind with the skeleton of `shapes`, which came from `file`, when its meshes move to `rig`.
[[nodiscard]] std::optional<std::string> rebinding_warning(const std::filesystem::path& file, const Model& shapes,
                                                           const Model& rig);

} // namespace marionette::formats
