#include "engine/formats/take/take.hpp"
#include "tests/fuzz/fuzzed_file.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace marionette;
    if (const Result<formats::Take> take = formats::read_take(fuzzed_file(".jsonl", data, size))) {
        static_cast<void>(take->rig_at(take->duration / 2));
    }
    return 0;
}
