// What a VRM's morphs, springs and constraints add to a frame on the CPU.
#include "app/sandbox/figure/avatar.hpp"
#include "tests/app/sandbox/figure/long_haired.hpp"
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/allocation_count.hpp"

namespace marionette {
namespace {

/// 70,000 triangles in 14 parts, as VRoid exports have. The first part has a target for each morph.
void add_meshes(HumanoidModel& person) {
    constexpr std::uint32_t triangles = 5000;
    Model& model = person.model;
    Skin& skin = model.skins.emplace_back();
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        skin.push_back({joint, matrix_of(Rigid{-person.places[joint]})});
    }
    Part part{.skin = 0};
    MorphTarget target;
    for (std::uint32_t vertex = 0; vertex < triangles + 2; ++vertex) {
        const auto joint = static_cast<std::uint32_t>(vertex % skin.size());
        part.mesh.positions.emplace_back(person.places[joint]);
        part.mesh.normals.emplace_back(0, 1, 0);
        part.weights.influences.push_back({joint, 1});
        part.weights.starts.push_back(vertex + 1);
        target.vertices.push_back(vertex);
        target.positions.emplace_back(0, 0.01, 0);
        if (vertex < triangles) {
            part.mesh.indices.insert(part.mesh.indices.end(), {vertex, vertex + 1, vertex + 2});
        }
    }
    model.parts.assign(14, part);
    for (; target.morph < model.morphs.size(); ++target.morph) {
        model.parts[0].mesh.targets.push_back(target);
    }
}

struct Wearer {
    figure::Humanoid humanoid;
    MeshLibrary meshes;
    figure::Avatar avatar{humanoid, meshes};
    DrawList list;
};

} // namespace

void measure_avatar() {
    constexpr int frames = 20'000;
    constexpr double goal_microseconds = 200;
    fmt::print("An avatar of 70,000 triangles, 50 morphs, 100 spring bones, 25 colliders and 10 constraints\n");
    std::vector<std::pair<Rigid, BodyPose>> poses;
    Body body;
    for (int frame = 0; frame < 900; ++frame) {
        const double phase = full_turn * frame / 90;
        const Rigid head{eyes + 0.2 * std::sin(phase) * x_axis, turn(50 * std::sin(2 * phase), y_axis)};
        poses.emplace_back(head, body.step(head, {}, frame_s));
    }
    HumanoidModel full = long_haired();
    HumanoidModel still = long_haired();
    still.model.vrm = {};
    still.model.morphs.clear();
    add_meshes(full);
    add_meshes(still);
    std::array<Wearer, 3> wearers{
        {{*figure::as_humanoid(still.model)}, {*figure::as_humanoid(full.model)}, {*figure::as_humanoid(full.model)}}};
    const FingerTurns fist = curl_fingers(1, 1);
    std::size_t allocations = 0;
    const auto run = [&](Wearer& wearer, double seconds) {
        return [&wearer, seconds, &poses, &fist, &allocations](int first, int end) {
            for (int frame = first; frame < end; ++frame) {
                const std::size_t before = allocation_count();
                const auto& [head, pose] = poses[frame % poses.size()];
                wearer.avatar.step(head, pose, {fist, fist}, seconds);
                wearer.list.clear();
                wearer.avatar.draw(seen_by::onlooker | seen_by::light, seen_by::eyes, wearer.list);
                allocations += frame > 0 ? allocation_count() - before : 0;
            }
        };
    };
    const std::vector<double> microseconds =
        race({run(wearers[0], frame_s), run(wearers[1], frame_s), run(wearers[2], 1.0 / 60)}, frames, 500);
    const auto print = [&](const char* name, double time) {
        print_row(name, fmt::format("{:.1f} us", time), fmt::format("{} us", goal_microseconds),
                  time < goal_microseconds, fmt::format("{:.1f} us more than without them", time - microseconds[0]));
    };
    print("Posed and listed, at 90 Hz", microseconds[1]);
    print("At 60 Hz", microseconds[2]);
    print_row("Allocations", fmt::format("{}", allocations), "0", allocations == 0, "");
}

} // namespace marionette
