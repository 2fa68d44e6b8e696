// The lines by which another process drives the simulator, as docs/testing-your-program.md describes them.
#pragma once

#include "engine/formats/take/take.hpp"

namespace marionette::formats {

struct DriverRequest {
    std::vector<protocol::Incident> incidents;
    std::optional<double> rate; ///< Frames a second, from now on.
    std::uint64_t frames = 0;   ///< To run before the answer.
    std::optional<std::string> screenshot;
    bool exit = false;
};

/// The simulated user, as a driver's requests have left them.
class DrivenUser {
public:
    DrivenUser();

    /// Applies what the line says of the devices and the lasting faults, and gives the rest of it. After an error,
    /// which gives only the cause, nothing has changed.
    Result<DriverRequest> apply(std::string_view line);

    [[nodiscard]] RigState rig() const { return take_.rig_at(0); }
    [[nodiscard]] protocol::Conditions conditions() const { return take_.conditions_at(0); }

private:
    Take take_; ///< All its keys are at time 0, so the latest of each holds.
};

} // namespace marionette::formats
