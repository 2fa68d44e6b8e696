// The other process in the platform's tests. Its first argument says what it does.
#include "engine/platform/channels/message_pipe.hpp"
#include "engine/platform/channels/shared_memory.hpp"
#include "engine/platform/file_lock.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/program.hpp"

#include <iostream>
#include <mutex>
#include <thread>

int main(int argc, char** argv) try {
    using namespace marionette::platform;
    const std::vector<std::string> words = start_program(argc, argv);
    const std::string& job = words.at(0);
    if (job == "arguments" || job == "input") { // Into the file that is named next.
        OutputFile file(words.at(1));
        for (const std::string& word : std::span(words).subspan(2)) {
            file.write(word + '\0');
        }
        if (job == "input") {
            file.write(std::string(std::istreambuf_iterator<char>(std::cin), {}));
        }
        file.publish();
    } else if (job == "lock") {
        return FileLock(words.at(1)).held() ? 0 : 3;
    } else if (job == "forward") { // One byte, from a pipe to shared memory. It ends with the lock held.
        std::array<std::byte, 1> byte{};
        const std::unique_ptr<SharedMemory> memory = SharedMemory::open(words.at(2));
        if (!MessagePipe::open(words.at(1))->receive(byte) || !memory->is_owner_alive()) {
            return 3;
        }
        memory->lock();
        memory->write(100'000, byte);
        std::_Exit(0);
    } else if (job == "complain") {
        std::cerr << "no\n";
        return 7;
    } else {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
    return 0;
} catch (const std::exception&) {
    return 1;
}
