#include "engine/platform/channels/lent_streams.hpp"
#include "engine/platform/channels/message_pipe.hpp"
#include "engine/platform/channels/shared_memory.hpp"
#include "tests/engine/platform/child.hpp"
#include "tests/support/catch.hpp"

#include <mutex>

namespace marionette::platform {

TEST_CASE("a child gets a message and answers in shared memory, whose lock is freed when it dies") {
    const MessagePipe pipe;
    const SharedMemory memory(1'000'000);
    std::array byte{std::byte{42}};
    REQUIRE(pipe.send(byte));
    CHECK(start_child({"forward", pipe.address(), memory.address()})->wait() == 0);
    byte = {};
    const std::lock_guard lock(memory);
    CHECK(memory.read(100'000, byte));
    CHECK(byte[0] == std::byte{42});
}

TEST_CASE("an address that names nothing opens no channel") {
    const std::string address = GENERATE("", "nonsense", "-1,-1,-1");
    CHECK(!MessagePipe::open(address));
    CHECK(!SharedMemory::open(address));
    CHECK(!LentStreams::open(address));
}

} // namespace marionette::platform
