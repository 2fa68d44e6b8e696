#include "tests/engine/platform/child.hpp"
#include "tests/support/catch.hpp"

namespace marionette::platform {

TEST_CASE("arguments reach a child as the very same text") {
    std::vector<std::string> words{"",    "two words", "\"",    "say \"hi\"",  "C:\\a b\\",  "\\\\\"",    "a\\\\b",
                                   "*.*", "%PATH%",    "$HOME", "a&b|c>d^e;f", "line\nline", "Zoë 人形 🎭"};
    std::mt19937 random(25);
    while (words.size() < 300) {
        std::string& word = words.emplace_back(random() % 8, ' ');
        std::ranges::generate(word, [&] { return "\\\" \ta"[random() % 5]; });
    }
    std::string expected;
    for (const std::string& word : words) {
        expected += word + '\0';
    }
    const ScratchFolder folder;
    words.insert(words.begin(), {"arguments", (folder.path / "got").string()});
    CHECK(start_child(words)->wait() == 0);
    CHECK(bytes_of(folder.path / "got") == expected);
}

TEST_CASE("every byte of more input than a pipe holds reaches a child") {
    std::string bytes(3'000'000, '\0');
    std::ranges::generate(bytes, std::mt19937(25));
    const ScratchFolder folder;
    const auto child = start_child({"input", (folder.path / "got").string()}, {.piped_input = true});
    CHECK(child->write_input(bytes));
    child->close_input();
    CHECK(child->wait() == 0);
    CHECK((bytes_of(folder.path / "got") == bytes));
}

TEST_CASE("a child's exit code and complaint come back, and writing to it then fails") {
    const auto child = start_child({"complain"}, {.piped_input = true, .captured_errors = true});
    CHECK(child->wait() == 7);
    CHECK(child->errors() == "no\n");
    CHECK(child->errors().empty());
    CHECK(!child->write_input(std::string(3'000'000, 'x')));
}

TEST_CASE("a child that is stopped has the exit code that a shell would give") {
    const auto terminated = start_child({"sleep"});
    const auto killed = start_child({"sleep"});
    CHECK(!terminated->poll());
    terminated->terminate();
    killed->kill_with_descendants();
    CHECK(terminated->wait() == 128 + 15);
    CHECK(killed->wait() == 128 + 9);
}

TEST_CASE("a program that does not exist is an error") {
    CHECK(!ChildProcess::start({"marionette-has-no-such-program"}, {}));
}

} // namespace marionette::platform
