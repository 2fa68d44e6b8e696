#pragma once

#include "app/host/joint_values.hpp"
#include "engine/osc/vmc_sender.hpp"
#include "engine/platform/datagram_sender.hpp"

namespace marionette::host {

/// `--send`: a datagram of JSON for each frame, with a robot's joint values.
class JointStream {
public:
    /// Throws a Failure if the host is unknown.
    JointStream(const osc::Destination& destination, const sandbox::Scene& robot);

    /// It ends for good once the scene has changed. Even the same robot would start again in another pose, and the
    /// real one would lunge there.
    void send(double time, const sandbox::Scene& scene);

private:
    std::string name_;
    std::optional<platform::DatagramSender> sender_;
    const sandbox::Scene* robot_; ///< Only compared. The next scene is made before this one goes, so they differ.
    JointValuesJson values_;
    std::size_t frame_ = 0;
    bool has_warned_ = false;
};

} // namespace marionette::host
