#pragma once

#include <marionette/model.hpp>

#include <functional>

namespace marionette::formats {

/// Calls `read`, for the file at `path`, in a process of its own, with limits on its memory and time. Whatever goes
/// wrong there, a crash included, is a Failure here.
Model read_isolated(const std::filesystem::path& path, const std::function<Model()>& read);

} // namespace marionette::formats
