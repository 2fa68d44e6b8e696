#pragma once

#include "engine/simulator/driven_timeline.hpp"
#include "engine/simulator/protocol/driver_pipes.hpp"

namespace marionette::simulator {

struct EndedFrame;
struct Session;

/// Lets another process run the program frame by frame. The program is paused inside an OpenXR call, with the lock
/// held, so that none of its threads can see the world change between two frames.
class Driver {
public:
    /// `timeline` must outlive it.
    Driver(protocol::DriverPipes pipes, DrivenTimeline& timeline) : pipes_(std::move(pipes)), timeline_(timeline) {}

    /// Passes on a line of the log.
    void tell(std::string_view line) const { pipes_.write(line); }

    // Each of these serves requests until the program is to go on.
    void before_first_frame(Session& session);
    void after_frame(Session& session, const EndedFrame& frame);
    void while_stopped(Session& session);

private:
    void answer(Session& session, const EndedFrame& frame);
    void read_request();

    protocol::DriverPipes pipes_;
    DrivenTimeline& timeline_;
    formats::DriverRequest request_; ///< The one being served, with the frames that are left of it.
    std::optional<std::string> error_;
    std::uint64_t frames_ = 0; ///< That have run on request.
};

} // namespace marionette::simulator
