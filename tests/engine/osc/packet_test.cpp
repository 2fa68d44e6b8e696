#include "engine/osc/packet.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace std::string_literals;

// The bytes are those of the examples that go with the OSC 1.0 specification.

TEST_CASE("a message has its address, its types and its values, each padded to four bytes") {
    CHECK(osc::message("/oscillator/4/frequency", {440.0F}) == "/oscillator/4/frequency\0,f\0\0\x43\xdc\0\0"s);
    CHECK(osc::message("/foo", {1000, -1, "hello", 1.234F, 5.678F}) ==
          "/foo\0\0\0\0,iisff\0\0\0\0\x03\xe8\xff\xff\xff\xffhello\0\0\0\x3f\x9d\xf3\xb6\x40\xb5\xb2\x2d"s);
}

TEST_CASE("a bundle has the time tag for at once, and the size of each message before it") {
    osc::Bundle bundle;
    bundle.add("/a", {});
    CHECK(bundle.bytes() == "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x08/a\0\0,\0\0\0"s);
}

} // namespace marionette
