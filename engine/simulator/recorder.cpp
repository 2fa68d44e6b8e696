#include "engine/simulator/recorder.hpp"

#include "engine/platform/log.hpp"

namespace marionette::simulator {

Recorder::Recorder(std::filesystem::path path) : path_(std::move(path)) {
    const platform::OutputFile can_be_written(path_);
}

void Recorder::note_cue(const Timeline& timeline, const Cue& cue) {
    attention_ = cue.attention;
    incidents_.insert(incidents_.end(), cue.incidents.begin(), cue.incidents.end());
    // After these, the program may end its session without another frame.
    if (cue.attention == protocol::Attention::stopped ||
        std::ranges::any_of(cue.incidents, &protocol::Incident::is_loss)) {
        add_frame(timeline, cue.time);
    }
    has_ended_ =
        has_ended_ || std::ranges::count(cue.incidents, protocol::Incident::Kind::exit, &protocol::Incident::kind) > 0;
}

void Recorder::add_frame(const Timeline& timeline, XrTime display_time) {
    std::vector<protocol::Incident> incidents = std::exchange(incidents_, {});
    if (!attention_ || has_ended_) { // A take begins with the first focused frame.
        return;
    }
    if (!file_) {
        start_ = display_time;
        last_.refresh_rate = timeline.refresh_rate(); // The header has it.
    }
    formats::SimulatedMoment moment{std::max(to_seconds(display_time - start_), last_.time),
                                    timeline.true_rig_at(display_time), timeline.conditions_at(display_time),
                                    std::move(incidents), timeline.refresh_rate()};
    moment.conditions.attention = *attention_;
    if (!limit_.admits(moment.time)) {
        return;
    }
    try {
        const std::string line = formats::simulator_recording_line(moment, last_);
        if (file_) {
            file_->write(line);
        } else {
            file_.emplace(path_).write(formats::simulator_recording_header(moment.refresh_rate) + line);
            file_->publish();
        }
    } catch (const Failure& failure) { // A full disk is no reason to fail the program's frames.
        has_ended_ = true;
        platform::log_warning(std::string("the recording ends here: ") + failure.what());
    }
    last_ = std::move(moment);
}

} // namespace marionette::simulator
