#include "engine/platform/output_file.hpp"
#include "engine/platform/paths.hpp"
#include "tests/engine/platform/child.hpp"
#include "tests/support/catch.hpp"

#include <thread>

namespace marionette::platform {
namespace fs = std::filesystem;

// The C library opens a file so that it cannot be renamed or replaced, as most programs do.

TEST_CASE("a save waits for another program to let go of the file") {
    const ScratchFolder folder;
    const fs::path path = folder.path / "a.txt";
    std::ofstream(path) << "old";
    OutputFile file(path);
    file.write("new");
    const std::jthread scanner([reader = std::ifstream(path)]() mutable {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        reader.close();
    });
    file.publish();
    CHECK(bytes_of(path) == "new");
}

TEST_CASE("a file that another program keeps open is left whole, and the error says why") {
    const ScratchFolder folder;
    const fs::path path = folder.path / "a.txt";
    std::ofstream(path) << "old";
    const std::ifstream reader(path);
    CHECK_THROWS_WITH(OutputFile(path).publish(), mentions("a.txt: cannot be written: another program has it open"));
    CHECK(bytes_of(path) == "old");
    CHECK(folder.file_count() == 1);
}

TEST_CASE("names follow Windows's rules") {
    const ScratchFolder folder;
    CHECK(is_same_file(folder.path / "É.txt", folder.path / "é.TXT"));
    CHECK_THROWS_WITH(OutputFile(folder.path / "12:30.txt"), mentions("a name cannot have"));
    OutputFile nowhere("NUL");
    nowhere.write("lost");
    CHECK(nowhere.written_path() == "NUL");
}

TEST_CASE("a network path and a drive stay what they are") {
    CHECK(absolute_path(R"(\\server\share\a\..\b.glb)", R"(C:\work)").string() == R"(\\server\share\b.glb)");
    CHECK(absolute_path("b.png", R"(\\server\share\a)").string() == R"(\\server\share\a\b.png)");
    CHECK(absolute_path("D:", R"(C:\)").string() == R"(D:\)");
    CHECK(std::ranges::count(drives_beside(R"(Y:\)"), "C:") == 1);
    CHECK(std::ranges::count(drives_beside(R"(C:\)"), "C:") == 0);
    CHECK(drives_beside(R"(Y:\work)").empty());
}

TEST_CASE("a batch file is not run, as a shell would read its arguments") {
    const ScratchFolder folder;
    std::ofstream(folder.path / "game.BAT") << "exit 0\n";
    for (const char* spelling : {"game.BAT", "game.bat. "}) {
        const auto child = ChildProcess::start({(folder.path / spelling).string(), "a&calc"}, {});
        REQUIRE(!child);
        CHECK_THAT(child.error().message, mentions("batch file"));
    }
}

} // namespace marionette::platform
