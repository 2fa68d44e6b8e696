#include "engine/simulator/protocol/control_channel.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace protocol;

TEST_CASE("an incident that finds the channel full arrives later, once") {
    ControlSender sender;
    const ControlReceiver receiver = ControlReceiver::open(sender.address()).or_throw();
    CHECK(!receiver.receive());
    constexpr int more_than_fit = 10'000;
    for (int i = 0; i < more_than_fit; ++i) {
        sender.send({});
    }
    sender.send({.incident = Incident{Incident::Kind::session_loss}});
    int incidents = 0;
    double height = 0;
    for (int turn = 0; turn < 3; ++turn) {
        while (const std::optional<ControlMessage> message = receiver.receive()) {
            incidents += message->incident ? 1 : 0;
            height = message->rig.head.position.y;
        }
        sender.send({.rig = {.head = {{0, 1.5, 0}}}});
    }
    CHECK(incidents == 1);
    CHECK(height == 1.5);
}

TEST_CASE("an address that is no channel is refused by name") {
    const auto receiver = ControlReceiver::open("nonsense");
    REQUIRE(!receiver);
    CHECK_THAT(receiver.error().message, mentions("MARIONETTE_SIM_CONTROL is 'nonsense'"));
}

} // namespace marionette
