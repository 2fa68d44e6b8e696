#include "engine/platform/file_lock.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/paths.hpp"
#include "tests/engine/platform/child.hpp"
#include "tests/support/catch.hpp"

namespace marionette::platform {
namespace fs = std::filesystem;

TEST_CASE("a file is replaced only when its successor is published, and writing may then go on") {
    const ScratchFolder folder;
    const fs::path path = folder.path / "é.txt";
    std::ofstream(path) << "old";
    OutputFile(path).write("abandoned");
    CHECK(folder.file_count() == 1);

    OutputFile file(path);
    file.write("new\n");
    CHECK(bytes_of(path) == "old");
    file.publish();
    file.write("more");
    CHECK(bytes_of(path) == "new\nmore");
    CHECK(folder.file_count() == 1);
}

TEST_CASE("what cannot be written is refused at once, with the cause") {
    const ScratchFolder folder;
    const fs::path path = folder.path / "kept.txt";
    std::ofstream(path) << "old";
    fs::permissions(path, fs::perms::owner_read);
    CHECK_THROWS_WITH(OutputFile(path), mentions("kept.txt: cannot be written: it is read-only"));
    CHECK_THROWS_WITH(OutputFile(folder.path / "absent" / "a.txt"), mentions("its folder does not exist"));
    CHECK_THROWS_WITH(OutputFile(folder.path), mentions("cannot be written"));
    fs::permissions(path, fs::perms::owner_all);
}

TEST_CASE("a locked file can be read and renamed, but not locked by another process") {
    const ScratchFolder folder;
    const fs::path path = folder.path / "lock";
    OutputFile file(path);
    file.write("text");
    {
        const FileLock lock(file.written_path());
        file.publish();
        CHECK(lock.held());
        CHECK(bytes_of(path) == "text");
        CHECK(start_child({"lock", path.string()})->wait() == 3);
    }
    CHECK(start_child({"lock", path.string()})->wait() == 0);
    CHECK(!FileLock(folder.path / "absent").held());
}

TEST_CASE("two spellings of a path are one file, whether or not it exists") {
    const ScratchFolder folder;
    fs::create_directory(folder.path / "inner");
    const fs::path roundabout = folder.path / "inner" / ".." / "a.txt";
    CHECK(is_same_file(folder.path / "a.txt", roundabout));
    CHECK(!is_same_file(folder.path / "b.txt", roundabout));
    CHECK(resolved_path(roundabout) == resolved_path(folder.path) / "a.txt");
    CHECK(normal_path("../a.txt", folder.path / "inner") == normal_path(folder.path / "a.txt"));
}

TEST_CASE("a path is made from UTF-8") {
    CHECK(fs::path(std::string("Zoë 人形 🎭")) == fs::path(u8"Zoë 人形 🎭"));
    CHECK(fs::path("Zoë 人形 🎭").string() == "Zoë 人形 🎭");
}

TEST_CASE("a variable keeps any letters") {
    std::string value = "Zoë 人形";
    value.append(1000, 'x');
    set_environment_variable("MARIONETTE_TEST_VARIABLE", value);
    CHECK(environment_variable("MARIONETTE_TEST_VARIABLE") == value);
    set_environment_variable("MARIONETTE_TEST_VARIABLE", std::nullopt);
    CHECK(!environment_variable("MARIONETTE_TEST_VARIABLE"));
}

} // namespace marionette::platform
