#pragma once

#include "engine/platform/output_file.hpp"
#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// What the program did that a test may want to know, as lines of JSON.
class Journal {
public:
    /// `clock` must outlive it.
    Journal(const std::filesystem::path& path, const Timeline& clock);

    /// `members` are those of a JSON object, such as `"hand": "left"`.
    void add(std::string_view type, std::string_view members);

private:
    platform::OutputFile file_;
    const Timeline& clock_;
};

} // namespace marionette::simulator
