#include "engine/simulator/recorder.hpp"

#include "engine/platform/log.hpp"

namespace marionette::simulator {

Recorder::Recorder(std::string path) : path_(std::move(path)) {
    const platform::OutputFile can_be_written(path_);
}

void Recorder::note_cue(const Timeline& timeline, const Cue& cue) {
    cue_ = cue;
    has_ended_ =
        has_ended_ || std::ranges::count(cue.incidents, protocol::Incident::Kind::exit, &protocol::Incident::kind) > 0;
    if (cue.attention == protocol::Attention::stopped) { // The program may end its session without another frame.
        add_frame(timeline, cue.time);
    }
}

void Recorder::add_frame(const Timeline& timeline, XrTime display_time) {
    if (!cue_ || has_ended_) { // A take begins with the first focused frame.
        return;
    }
    start_ = file_ ? start_ : display_time;
    formats::SimulatedMoment moment{std::max(to_seconds(display_time - start_), last_.time),
                                    timeline.true_rig_at(display_time), timeline.conditions_at(display_time),
                                    std::exchange(cue_->incidents, {})};
    moment.conditions.attention = cue_->attention;
    if (!limit_.admits(moment.time)) {
        return;
    }
    try {
        const std::string line = formats::simulator_recording_line(moment, last_);
        if (file_) {
            file_->write(line);
        } else {
            file_.emplace(path_).write(formats::simulator_recording_header() + line);
            file_->publish();
        }
    } catch (const Failure& failure) { // A full disk is no reason to fail the program's frames.
        has_ended_ = true;
        platform::log_warning(std::string("the recording ends here: ") + failure.what());
    }
    last_ = std::move(moment);
}

} // namespace marionette::simulator
