// The editor's work in one frame of a drag or a scrub, with 200 joints and 1,000 keys, drawing aside.
#include "app/editor/document/history.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/poser.hpp"
#include "app/editor/document/trail.hpp"
#include "ik/model/posed.hpp"

#include <fmt/format.h>

#include <ctime>
#include <numeric>
#include <random>

namespace marionette {
using namespace editor;
using namespace ik;
namespace {

constexpr int joint_count = 200;
constexpr int key_count = 1000;
constexpr int frames_between_keys = 10;
constexpr int frames_timed = 1000;
constexpr double budget_ms = 2;

Document long_document(JointKind kind, int limbs) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> angle(-0.25, 0.25);
    Model model;
    for (int joint = 0; joint < joint_count; ++joint) {
        const int parent = joint % (joint_count / limbs) == 0 && joint > 0 ? 0 : joint - 1;
        model.skeleton.add(
            {.parent = parent, .kind = kind, .origin = {{0, 0.02, 0}}, .axis = {angle(random), angle(random), 0.2}});
    }
    Keyframes keyed;
    for (int key = 0; key < key_count; ++key) {
        KeyPose pose{rest_values(model.skeleton)};
        for (JointValues& values : pose.values) {
            std::generate_n(values.begin(), value_count(kind), [&] { return angle(random); });
        }
        keyed.put({key * frames_between_keys, std::make_shared<const KeyPose>(std::move(pose))});
    }
    model.clips = {keyed_clip("long", std::move(keyed))};
    return document_of(std::move(model));
}

/// With what the viewport works out afterward: the pose in the world, two ghosts and the effector's path.
bool measure(const std::string& name, const History& history, const std::function<void(int)>& work) {
    MotionPath motion_path;
    std::vector<double> times_ms;
    for (int frame = 0; frame < frames_timed; ++frame) {
        const std::clock_t start = std::clock();
        work(frame);
        const Document& document = history.document();
        const int key = document.frame / frames_between_keys * frames_between_keys;
        for (const Pose& pose : {document.pose, pose_at(document.clip(), document.skeleton(), key),
                                 pose_at(document.clip(), document.skeleton(), key + frames_between_keys)}) {
            std::ignore = world_pose(document.skeleton(), pose);
        }
        motion_path.update(document, joint_count - 1);
        times_ms.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::sort(times_ms.begin(), times_ms.end());
    const double worst = times_ms[frames_timed * 99 / 100];
    fmt::print("{:<58} mean {:.2f} ms, 99th percentile {:.2f} ms\n", name,
               std::accumulate(times_ms.begin(), times_ms.end(), 0.0) / frames_timed, worst);
    return worst < budget_ms;
}

bool measure_all(const char* name, JointKind kind, int limbs) {
    History history(long_document(kind, limbs));
    bool within = measure(fmt::format("{}: scrub", name), history,
                          [&](int frame) { history.seek(frame * 997 % (key_count * frames_between_keys)); });
    for (int limb = 1; limb < limbs; ++limb) {
        history.edit("Pin a joint").pins.insert(limb * joint_count / limbs - 1);
    }
    history.finish_edit();
    Poser poser;
    poser.record_pins(history.document());
    const Vec3 start = world_pose(history.document().skeleton(), history.document().pose).back().position;
    within &= measure(fmt::format("{}: drag, in and out of reach", name), history, [&](int frame) {
        const Vec3 target = start + Vec3{std::sin(frame / 30.0), std::cos(frame / 30.0) - 1, 0} * (2.0 / limbs);
        poser.reach(history.edit("drag"), joint_count - 1, target, false);
    });
    const Keyframes before = history.document().keyed();
    within &= measure(fmt::format("{}: drag a key", name), history, [&](int frame) {
        set_keys(history.edit("move"), with_moved(before, {5000}, frame % 100, false));
    });
    return within;
}

} // namespace
} // namespace marionette

int main() try {
    using marionette::JointKind;
    bool within = marionette::measure_all("a chain of hinges", JointKind::hinge, 1);
    within &= marionette::measure_all("a chain of balls", JointKind::ball, 1);
    within &= marionette::measure_all("five limbs of balls, four pins", JointKind::ball, 5);
    std::puts(within ? "All are under 2 ms." : "Some are over 2 ms.");
    return within ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
