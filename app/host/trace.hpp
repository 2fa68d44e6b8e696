#pragma once

#include "app/sandbox/ghost.hpp"
#include "app/sandbox/sandbox.hpp"
#include "engine/core/output_file.hpp"

namespace marionette {

/// Writes a line of JSON for each frame, as docs/traces.md describes. Another program can follow the file as it grows.
class Trace {
public:
    explicit Trace(const std::filesystem::path& path) : file_(path) {}

    /// `ghost` is null unless the take has a performer.
    void add(std::size_t frame, const std::string& runtime, const Input& input, const Sandbox& sandbox,
             const Ghost* ghost);

private:
    OutputFile file_;
    std::vector<JointValues> values_;
};

} // namespace marionette
