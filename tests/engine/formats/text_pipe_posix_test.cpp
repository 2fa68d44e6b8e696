#include "engine/formats/io/text_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <sys/stat.h>

namespace marionette {
using namespace formats;

TEST_CASE("a line on a pipe is given before the next is written") {
    const ScratchFile pipe("");
    std::filesystem::remove(pipe.path());
    REQUIRE(mkfifo(pipe.path().c_str(), S_IRUSR | S_IWUSR) == 0);
    std::fstream writer(pipe.path()); // Open for reading too, so that it does not wait for a reader.
    LineReader reader = LineReader::open(pipe.path()).or_throw();
    writer << "a\r" << std::flush;
    CHECK(reader.next().or_throw() == "a");
    writer << "\nb\n" << std::flush;
    CHECK(reader.next().or_throw() == "b");
    CHECK_THAT(reader.error("why").message, mentions(":2: why"));
    writer.close();
    CHECK(!reader.next().or_throw());
}

} // namespace marionette
