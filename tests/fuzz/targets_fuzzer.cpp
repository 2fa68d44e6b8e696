#include "engine/formats/targets.hpp"
#include "tests/fuzz/fuzzed_file.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace marionette;
    static const Model model{Skeleton({Joint{.name = "a"}, Joint{.name = "b", .parent = 0, .kind = JointKind::ball}})};
    formats::LineReader lines = formats::LineReader::open(fuzzed_file(".jsonl", data, size)).or_throw();
    formats::TargetsLine targets;
    for (Result<bool> more = true; more && *more;) {
        more = formats::read_targets(lines, model, targets);
    }
    return 0;
}
