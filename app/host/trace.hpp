#pragma once

#include "app/host/joint_values.hpp"
#include "app/sandbox/sandbox.hpp"
#include "app/sandbox/user/performer.hpp"
#include "engine/platform/stream_writer.hpp"

namespace marionette::host {

/// Writes a line of JSON for each frame, as docs/traces.md describes. Another program can follow the file as it grows.
class Trace {
public:
    Trace(const std::filesystem::path& path, platform::Backlog backlog) : file_(path, backlog) {}

    /// `performer` is null unless the take has one.
    void add(std::size_t frame, const std::string& runtime, const sandbox::Sandbox& sandbox,
             const sandbox::Performer* performer);

    /// Waits for the reader. Throws a Failure if a line could not be written.
    void finish() { file_.finish(); }

private:
    platform::StreamWriter file_;
    JointValuesJson values_;
};

} // namespace marionette::host
