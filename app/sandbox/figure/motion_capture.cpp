#include "app/sandbox/figure/motion_capture.hpp"

#include "engine/formats/export.hpp"

namespace marionette::figure {

Moment between(const Moment& from, const Moment& to, double share) {
    const auto mix = [&](const Rigid& first, const Rigid& second) { return blend(first, second, share); };
    Moment moment = share < 0.5 ? from : to;
    moment.head = mix(from.head, to.head);
    moment.body.torso = mix(from.body.torso, to.body.torso);
    std::ranges::transform(from.body.joints, to.body.joints, moment.body.joints.begin(), mix);
    for (std::size_t side = 0; side < 2; ++side) {
        for (const auto part : {&ArmPose::upper_arm, &ArmPose::forearm, &ArmPose::hand, &ArmPose::collarbone}) {
            moment.body.arms[side].*part = mix(from.body.arms[side].*part, to.body.arms[side].*part);
        }
    }
    return moment;
}

Clip captured_clip(const Humanoid& humanoid, const Performance& performance) {
    constexpr double rounding_frames = 1e-2;
    const Skeleton& skeleton = humanoid.model.skeleton;
    const double interval = 1 / performance.rate;
    const std::vector<double> times =
        formats::frame_times(0, interval, std::floor(performance.duration / interval + rounding_frames) + 1, skeleton);
    Retarget retarget(skeleton, humanoid.figure, performance.performer, RetargetOptions{});
    return record_clip(skeleton, times, [&](double time, Pose& pose) {
        const auto [head, body, fingers] = performance.at(time);
        retarget.step(head, body, fingers, interval);
        retarget.local_pose(pose);
    });
}

} // namespace marionette::figure
