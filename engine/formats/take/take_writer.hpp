#pragma once

#include "engine/formats/take/take.hpp"
#include "engine/input/input.hpp"
#include "engine/platform/stream_writer.hpp"

namespace marionette::formats {

/// Keeps a recording within what a take may hold.
class RecordingLimit {
public:
    /// Counts a line. The first that does not fit gives a warning.
    [[nodiscard]] bool admits(double time);

private:
    std::size_t lines_ = 0;
    bool is_full_ = false;
};

/// Writes a take with a line for each frame, which replays to the same Input.
class TakeRecorder {
public:
    explicit TakeRecorder(const std::filesystem::path& path) : file_(path, platform::Backlog::keep) {}

    /// Before the first frame.
    void begin(const RecordingSetup& setup);

    /// A command for the first line, which was not applied in this run but sets a replay up as a flag did.
    void open_with(Command command) { opening_.push_back(std::move(command)); }

    /// `commands` are those applied since the frame before. At a take's limits, the recording ends with a warning.
    void add(const Input& input, std::span<const Command> commands, const std::optional<PerformerPose>& performer);

    /// Waits for the disk. Throws a Failure if a line could not be written.
    void finish() { file_.finish(); }

private:
    platform::StreamWriter file_;
    std::string header_; ///< Until it is written.
    std::vector<Command> opening_;
    Input last_;
    RecordingLimit limit_;
};

/// What the simulator was told for one frame of any program.
struct SimulatedMoment {
    double time = 0;
    RigState rig;
    protocol::Conditions conditions;
    std::vector<protocol::Incident> incidents;
    double refresh_rate = 0;
};

[[nodiscard]] std::string simulator_recording_header(double refresh_rate);
[[nodiscard]] std::string simulator_recording_line(const SimulatedMoment& moment, const SimulatedMoment& before);

/// The lines of a take that has only poses and a performer, such as one made from a clip.
[[nodiscard]] std::string performance_text(const Take& take);

} // namespace marionette::formats
