#include "engine/formats/take/take.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

namespace marionette {
using namespace formats;
using namespace protocol;
namespace {

Take sample() {
    return read_take(std::filesystem::path(FORMATS_TEST_DIR) / "take_version_1.jsonl").or_throw();
}

Take take_of(std::string_view text) {
    return read_take(ScratchFile(text).path()).or_throw();
}

double degrees_about_y(const Quat& orientation) {
    const Vec3 forward = orientation * Vec3{0, 0, -1};
    return glm::degrees(std::atan2(-forward.x, -forward.z));
}

} // namespace

TEST_CASE("a take's header sets its rate, and its last line its length") {
    CHECK(sample().rate == 60);
    CHECK(sample().duration == 1.5);
    CHECK(!take_of(R"({"t": 2})").rate);
}

TEST_CASE("positions and orientations each move between the lines that give them, and hold outside") {
    const Take take = sample();
    const Rigid early = take.rig_at(0.25).hands[right].grip;
    CHECK_THAT(glm::distance(early.position, {0.3, 1.3, -0.4}), WithinAbs(0, 1e-12));
    CHECK_THAT(degrees_about_y(early.orientation), WithinAbs(22.5, 1e-9));
    const Rigid late = take.rig_at(9).hands[right].grip;
    CHECK(late.position == Vec3{0.4, 1.4, -0.5});
    CHECK_THAT(degrees_about_y(late.orientation), WithinAbs(90, 1e-9));
    CHECK(take_of(R"({"t": 1, "left": {"position": [1, 2, 3]}})").rig_at(0).hands[left].grip.position == Vec3{1, 2, 3});
}

TEST_CASE("a take turns the short way to a negated quaternion") {
    const Take take = take_of(R"({"t": 0, "head": {"orientation": [0, 0, 0, 1]}}
                                 {"t": 1, "head": {"orientation": [0, -0.18223552549, 0, -0.98325490756]}})");
    CHECK_THAT(degrees_about_y(take.rig_at(0.5).head.orientation), WithinAbs(10.5, 1e-6));
}

TEST_CASE("two lines at one time make a jump") {
    const Take take = take_of(R"({"t": 1, "head": {"position": [0, 1, 0]}}
                                 {"t": 1, "head": {"position": [5, 1, 0]}})");
    CHECK(take.rig_at(0.999).head.position.x == 0);
    CHECK(take.rig_at(1).head.position.x == 5);
}

TEST_CASE("a device that a take never gives rests, and an orientation never given is the identity") {
    const RigState rig = take_of(R"({"t": 0, "right": {"trigger": true}})").rig_at(0);
    CHECK(rig.head.position == standing_rig().head.position);
    CHECK(rig.hands[left].grip.orientation == standing_rig().hands[left].grip.orientation);
    CHECK(rig.hands[right].grip.position == standing_rig().hands[right].grip.position);
    CHECK(rig.hands[right].grip.orientation == Quat{1, 0, 0, 0});
    CHECK(rig.hands[right].buttons.trigger == 1);
}

TEST_CASE("buttons, tracking and the session hold until changed") {
    const Take take = sample();
    CHECK(take.rig_at(0.499).hands[right].buttons.squeeze == 0);
    CHECK(take.rig_at(0.5 - 1e-9).hands[right].buttons.primary);
    const RigState middle = take.rig_at(1.2);
    const Buttons& buttons = middle.hands[right].buttons;
    CHECK((buttons.squeeze == 1 && buttons.stick == glm::vec2{0.5, -1} && buttons.menu && !buttons.primary));
    CHECK((middle.head_tracked && middle.hands[right].tracked));
    const RigState end = take.rig_at(1.5);
    CHECK((!end.head_tracked && !end.hands[right].tracked && end.hands[left].tracked));
    CHECK(take.attention_at(0.9) == Attention::focused);
    CHECK(take.attention_at(1.2) == Attention::visible);
    CHECK(take.next_attention_change(1) == 1.5);
    CHECK(!take.next_attention_change(1.5));
}

TEST_CASE("a faulty take is refused with the line and the cause") {
    using Case = std::pair<const char*, const char*>;
    const Case fault = GENERATE(values<Case>({
        {"# nothing\n", "the take is empty"},
        {R"({"version": 3, "novel": 1})", ":1: this take is version 3, and this Marionette reads up to version 2"},
        {R"({"version": 1.5})", ":1: version must be a whole number from 1 to 2"},
        {R"({"t": 0, "desk": [{"value": 1}]})", "needs just one of"},
        {R"({"t": 0, "desk": [{"command": 7}]})", "command must be text"},
        {R"({"t": 0, "desk": [{"command": "joints", "value": {}}]})", "value must be text, true, false"},
        {R"({"t": 0, "desk": [{"command": "move_target", "value": [0, "up"]}]})", "value must hold only numbers"},
        {R"({"rate": 0})", ":1: rate must be from 1 to 10000, not 0"},
        {"{\"t\": 0}\n{\"rate\": 60}", ":2: version and rate belong on the first line only"},
        {R"({"t": 0, "refresh_rate": 72})", ":1: refresh_rate is only for the simulator's recordings"},
        {"{\"t\": 1}\n\n// note\n{\"t\": 0.5}", ":4: time goes backwards, from 1 to 0.5"},
        {R"({"t": -1})", "t must be from 0 to 86400, not -1"},
        {R"({"t": "1"})", R"(t must be a number, not "1")"},
        {R"({"head": {}})", "the line has no time"},
        {R"({"t": 0, "rihgt": {}})", R"(unknown key "rihgt" in the line; did you mean "right"?)"},
        {R"({"t": 0, "left": {"Squeez": 1}})", R"(did you mean "squeeze"?)"},
        {R"({"t": 0, "head": {"menu": 1}})", "the keys are position, orientation, tracked"},
        {R"({"t": 0, "left": [0, 1, 0]})", "left must be an object"},
        {R"({"t": 0, "left": {"position": [0, 1]}})", "left.position must be 3 numbers, [x, y, z], not a list of 2"},
        {R"({"t": 0, "left": {"position": [0, null, 1]}})", "left.position must hold only numbers, not null"},
        {R"({"t": 0, "left": {"position": [0, 1e300, 1]}})", "left.position must be from -1000000 to 1000000"},
        {R"({"t": 0, "head": {"orientation": [0, 0, 0, 0]}})", "head.orientation is all zeros"},
        {R"({"t": 0, "left": {"trigger": 50}})", "left.trigger must be from 0 to 1, not 50"},
        {R"({"t": 0, "left": {"stick": [0, 2]}})", "left.stick must be from -1 to 1, not 2"},
        {R"({"t": 0, "left": {"menu": 2}})", "left.menu must be true, false, 1 or 0, not 2"},
        {R"({"t": 0, "session": "paused"})", R"(or "stopped", not "paused")"},
        {R"({"t": 0, "latency": 2})", "latency must be from 0 to 1, not 2"},
        {R"({"t": 0, "lose": "head"})", R"(lose must be "session" or "instance", not "head")"},
        {R"({"t": 0, "left": {"joints": [1]}})", "left.joints must be a list of 26 poses, or null, not a list of 1"},
        {R"({"t": 0, "left": {"aim": {"position": [0, 0, 0]}}})", "left.aim needs both"},
        {R"({"t": 0, "desk": {"press": "d"}})", "desk must be a list"},
        {R"({"t": 0, "desk": [{"press": "d", "hold": 1}]})", "needs just one of"},
        {R"({"t": 0, "desk": [{"press": "alt"}]})", R"(or "mouse_middle", not "alt")"},
        {R"({"t": 0, "performer": {"left": []}})", "performer.left must be a list of 3"},
        {R"({"t": 0, "t": 1})", R"(the key "t" is given twice)"},
        {R"({"t": 1e999})", "a number is too large"},
        {R"({"t": NaN})", "numbers must be finite"},
        {R"({"t": nan})", "numbers must be finite"},
        {R"({"t": 0,})", "remove the comma"},
        {R"({'t': 0})", "use straight double quotes"},
        {R"({t: 0})", "put keys in double quotes"},
        {R"({"t": 0} {"t": 1})", "give each object its own line"},
        {"{\n\"t\": 0\n}", ":1: the line ends before its object does"},
        {R"([{"t": 0}])", "each line must be one JSON object"},
    }));
    CAPTURE(fault.first);
    const auto take = read_take(ScratchFile(fault.first).path());
    REQUIRE(!take);
    CHECK_THAT(take.error().message, mentions(fault.second));
}

} // namespace marionette
