#include "app/host/joint_stream.hpp"

#include "engine/platform/log.hpp"

#include <fmt/format.h>

#include <utility>

namespace marionette::host {

JointStream::JointStream(const osc::Destination& destination, const sandbox::Scene& robot)
    : name_(fmt::format("--send {}:{}", destination.host, destination.port)), robot_(&robot) {
    try {
        sender_.emplace(destination.host, destination.port);
    } catch (const Failure& fault) {
        throw Failure(fmt::format("{}: cannot send to it: {}", name_, fault.what()));
    }
}

void JointStream::send(double time, const sandbox::Scene& scene) {
    if (sender_ && &scene != robot_) {
        platform::log_warning(name_ + " has ended, as the robot's scene was left");
        sender_.reset();
    }
    if (!sender_) {
        return;
    }
    const formats::JsonObject datagram{{"t", time}, {"frame", frame_++}, {"values", values_.next(scene.status())}};
    if (const Status sent = sender_->send(formats::JsonValue(datagram).text);
        !sent && !std::exchange(has_warned_, true)) {
        platform::log_warning(fmt::format("{}: cannot send to it: {}", name_, sent.error().message));
    }
}

} // namespace marionette::host
