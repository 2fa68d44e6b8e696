#include "app/editor/document/history.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace marionette {
using namespace editor;
namespace {

Document hinge_with_keys(int count) {
    Model model{Skeleton({{.name = "hinge", .kind = JointKind::hinge}})};
    Keyframes keyed;
    for (int frame = 0; frame < count; ++frame) {
        keyed.put({frame, std::make_shared<const KeyPose>(KeyPose{{{0.001 * frame}}})});
    }
    model.clips = {keyed_clip("long", std::move(keyed))};
    return document_of(std::move(model));
}

void check_same_clips(const Document& ours, const Document& expected) {
    REQUIRE(ours.clips.size() == expected.clips.size());
    for (std::size_t index = 0; index < ours.clips.size(); ++index) {
        const Clip& clip = *ours.clips[index];
        const Clip& other = *expected.clips[index];
        REQUIRE(std::tie(clip.name, clip.end, clip.keyed.rate) == std::tie(other.name, other.end, other.keyed.rate));
        REQUIRE(std::ranges::equal(clip.keyed.keys, other.keyed.keys, [](const Keyframe& a, const Keyframe& b) {
            return a.frame == b.frame && a.pose == b.pose;
        }));
    }
}

TEST_CASE("any mix of key edits, undo and redo agrees with a list of whole copies") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    History history(hinge_with_keys(20));
    std::vector<Document> copies{history.document()};
    std::size_t at = 0;
    for (int step = 0; step < 400; ++step) {
        if (const int choice = below(10); choice < 3) {
            history.undo();
            at -= at > 0 ? 1 : 0;
        } else if (choice < 5) {
            history.redo();
            at += at + 1 < copies.size() ? 1 : 0;
        } else {
            Document& document = history.edit("edit");
            document.frame = below(30);
            const std::set<int> some{below(30), below(30)};
            const std::array<std::function<void()>, 7> edits{
                [&] { key_current_pose(document); },
                [&] { set_values(document, 0, {1}); },
                [&] { set_keys(document, without(document.keyed(), some)); },
                [&] { set_keys(document, with_moved(document.keyed(), some, 3, step % 2 == 0)); },
                [&] { REQUIRE(set_rate(document, 24 + below(9))); },
                [&] { add_clip(document, true); },
                [&] { delete_clip(document); }};
            edits[below(edits.size())]();
            history.finish_edit();
            copies.resize(++at);
            copies.push_back(history.document());
        }
        check_same_clips(history.document(), copies[at]);
    }
}

TEST_CASE("steps of undo do not each keep a long clip's list of keys") {
    History history(hinge_with_keys(1000));
    for (int frame = 1; frame <= 100; ++frame) {
        history.seek(frame);
        set_values(history.edit("pose"), 0, {1});
        key_current_pose(history.edit("key"));
        history.finish_edit();
    }
    // The document and the newest step hold an untouched pose. So may the step that is being packed.
    CHECK(history.document().keyed().keys.back().pose.use_count() <= 3);
    CHECK_FALSE(history.has_dropped_steps());
}

TEST_CASE("renaming a joint shares the poses with the step before") {
    Document document = hinge_with_keys(3);
    const Document before = document;
    change_joint(document, 0, {.name = "elbow", .kind = JointKind::hinge});
    check_same_clips(document, before);
}

TEST_CASE("only the oldest steps are dropped when they hold too much") {
    constexpr int keys = 1000;
    History history(hinge_with_keys(keys), sizeof(JointValues) * keys * 20);
    for (int joint = 0; joint < 10; ++joint) { // Each rebuilds every pose, with one more joint.
        add_joint(history.edit("add"), joint, {0, joint, 0}, {Vec3{0, 0, 1}});
        history.finish_edit();
    }
    CHECK(history.has_dropped_steps());
    int joints = 11;
    for (; !history.undo_name().empty(); history.undo()) {
        CHECK(history.document().skeleton().size() == joints--);
    }
    // The newest step is free. Poses of 9 and 8 joints, with their keys, fill the budget.
    CHECK(joints >= 8);
    CHECK(joints <= 9);
    CHECK(history.document().keyed().keys.size() == keys);
}

} // namespace
} // namespace marionette
