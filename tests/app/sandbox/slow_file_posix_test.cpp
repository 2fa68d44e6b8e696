#include "tests/app/sandbox/live_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace marionette::sandbox {
namespace {

/// A copy of an example that cannot be opened until `arrive`, as the kernel makes that wait for our lease.
class StalledFile {
public:
    StalledFile() {
        std::signal(SIGIO, SIG_IGN); // It asks us to give the lease up.
        std::filesystem::copy_file(platform::assets_folder() / "examples/character_3d.marionette", path);
        lease_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
        REQUIRE(fcntl(lease_, F_SETLEASE, F_WRLCK) == 0);
    }
    ~StalledFile() {
        close(lease_);
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    StalledFile(const StalledFile&) = delete;
    StalledFile& operator=(const StalledFile&) = delete;

    void arrive() const { fcntl(lease_, F_SETLEASE, F_UNLCK); }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("stalled-{:x}.marionette", std::random_device()());

private:
    int lease_ = -1;
};

} // namespace

TEST_CASE("while a file is slow to come, the old scene runs and takes commands, and the user is told") {
    const StalledFile file;
    LiveSandbox run;
    run.send("open", file.path.string());
    run.send("joints", 7.0);
    for (int frame = 0; frame < 100; ++frame) {
        run.frame();
    }
    CHECK(run.scene() == "chain");
    CHECK(run.sandbox.scene().joint_count() == 7);
    CHECK(run.sandbox.prompt() == "Loading " + file.path.filename().string() + "...");
    REQUIRE(run.log.size() == 1);

    run.send("scene", "robot");
    run.run_until_logged(2);
    CHECK(run.scene() == "robot");

    file.arrive();
    run.run_until_logged(3);
    CHECK(run.scene() == "file");
    CHECK(run.log.back().name == "open");
    CHECK(run.sandbox.prompt().empty());
}

} // namespace marionette::sandbox
