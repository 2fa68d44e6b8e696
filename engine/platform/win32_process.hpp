#pragma once

#include "engine/platform/win32.hpp"

#include <array>
#include <filesystem>
#include <span>

namespace marionette::platform::win32 {

/// Windows passes one line, which the program splits again. This is the line that gives it back these very words.
[[nodiscard]] std::wstring command_line(std::span<const std::string> words);

/// `streams` become its standard input, output and error, and it inherits no other handle. A null one is NUL. It is put
/// in `job`, if there is one, before it runs. Throws a Failure with the cause alone.
[[nodiscard]] Handle start_process(const std::filesystem::path& program, std::wstring line,
                                   const std::array<HANDLE, 3>& streams, DWORD flags = 0, HANDLE job = nullptr);

/// Sets JOB_OBJECT_LIMIT_ flags, in place of those that it had.
void limit_job(HANDLE job, DWORD flags, std::size_t memory = 0);

/// A process in it is killed when the handle is closed, as it is when this process ends. What that one has started,
/// such as a headset's runtime, lives on.
[[nodiscard]] Handle make_dependent_job();

} // namespace marionette::platform::win32
