#include "engine/simulator/driver.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/io/text_file.hpp"
#include "engine/simulator/compositor.hpp"
#include "engine/simulator/utf8_path.hpp"

#include <fmt/format.h>

namespace marionette::simulator {
namespace {

formats::JsonObject poses_json(const RigState& rig) {
    formats::JsonObject poses{{"head", rig.head}, {"left", rig.hands[left].grip}, {"right", rig.hands[right].grip}};
    for (std::size_t slot = 0; slot < rig.trackers.size(); ++slot) {
        if (rig.trackers[slot].exists) {
            poses.push_back({tracker_names[slot], rig.trackers[slot].pose});
        }
    }
    return poses;
}

void take_screenshot(Session& session, const EndedFrame& frame, const std::filesystem::path& path) {
    if (!session.compositor) {
        throw Failure("no screenshot can be taken, as the program's session is headless");
    }
    try {
        session.compositor->save(frame, session.timeline.now(), path);
    } catch (const CallError&) {
        throw Failure("no screenshot can be taken, as the program's images cannot be read");
    }
}

} // namespace

void Driver::before_first_frame(Session& session) {
    while (request_.frames == 0 && !request_.exit) {
        answer(session, {});
        read_request();
    }
}

void Driver::after_frame(Session& session, const EndedFrame& frame) {
    if (request_.frames > 0) {
        --request_.frames;
        ++frames_;
    }
    while (request_.frames == 0 && !request_.exit) {
        answer(session, frame);
        read_request();
    }
}

void Driver::while_stopped(Session& session) {
    while ((request_.frames == 0 || timeline_.is_stopped()) && !request_.exit) {
        frames_ += request_.frames;
        timeline_.pass_frames(std::exchange(request_.frames, 0));
        answer(session, {});
        read_request();
    }
}

void Driver::answer(Session& session, const EndedFrame& frame) {
    try {
        if (const std::optional<std::string> path = std::exchange(request_.screenshot, std::nullopt)) {
            take_screenshot(session, frame, utf8_path(*path));
        }
    } catch (const Failure& failure) {
        error_ = failure.what();
    }
    // So that a driver which waits for a line of output finds it in the same frame of every run.
    platform::flush_programs_output();
    formats::JsonObject line{{"t", timeline_.seconds_at(timeline_.now())},
                             {"type", "paused"},
                             {"frame", frames_},
                             {"rate", timeline_.refresh_rate()},
                             {"state", state_name(session.state)},
                             {"layers", frame.layer_count},
                             {"pipelined", frame.trails},
                             {"poses", poses_json(timeline_.next_rig())}};
    if (const std::optional<std::string> error = std::exchange(error_, std::nullopt)) {
        line.push_back({"error", *error});
    }
    tell(formats::JsonValue(line).text + "\n");
}

void Driver::read_request() {
    const std::optional<std::string> line = pipes_.read_line(formats::max_line_length);
    if (!line) {
        request_ = {.exit = true};
    } else if (line->size() > formats::max_line_length) {
        error_ =
            fmt::format("the request is longer than the limit of {}", formats::size_in_words(formats::max_line_length));
    } else if (Result<formats::DriverRequest> request = timeline_.apply(*line)) {
        request_ = std::move(*request);
    } else {
        error_ = request.error().message;
    }
    if (request_.exit) {
        timeline_.request_exit();
    }
}

} // namespace marionette::simulator
