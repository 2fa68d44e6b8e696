#include "engine/core/control_channel.hpp"
#include "tests/support/catch.hpp"

namespace marionette {

TEST_CASE("the receiver gets the newest state once") {
    const ControlSender sender;
    const ControlReceiver receiver = ControlReceiver::open(sender.address()).or_throw();
    CHECK(!receiver.receive());
    RigState state;
    for (const double height : {1.0, 1.5}) {
        state.head.position.y = height;
        sender.send(state);
    }
    CHECK(receiver.receive().value_or(RigState{}).head.position.y == 1.5);
    CHECK(!receiver.receive());
}

TEST_CASE("an address that is no channel is refused by name") {
    const auto receiver = ControlReceiver::open("nonsense");
    REQUIRE(!receiver);
    CHECK_THAT(receiver.error().message, mentions("MARIONETTE_SIM_CONTROL is 'nonsense'"));
}

} // namespace marionette
