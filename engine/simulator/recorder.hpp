#pragma once

#include "engine/formats/take/take_writer.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// Writes what the user did as a take, with a line for each frame. Each line is written before the program sees its
/// frame, so the take of a run that crashed is whole.
class Recorder {
public:
    /// Refuses a file that cannot be written, but leaves it as it is until the first frame.
    explicit Recorder(std::filesystem::path path);

    void note_cue(const Timeline& timeline, const Cue& cue);
    void add_frame(const Timeline& timeline, XrTime display_time);

private:
    std::filesystem::path path_;
    std::optional<platform::OutputFile> file_;
    formats::RecordingLimit limit_;
    std::optional<protocol::Attention> attention_; ///< Of the latest cue.
    std::vector<protocol::Incident> incidents_;    ///< Cued, and not yet written.
    XrTime start_ = 0;
    formats::SimulatedMoment last_;
    bool has_ended_ = false;
};

} // namespace marionette::simulator
