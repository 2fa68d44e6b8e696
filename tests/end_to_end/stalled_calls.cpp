// For LD_PRELOAD: a disk and a sound card that do not answer for as long as the file `$STALL` exists. A call that
// stalls first makes the file `$STALL.reached`.
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace {

void stall() {
    const char* const gate = std::getenv("STALL");
    if (gate == nullptr || access(gate, F_OK) != 0) {
        return;
    }
    close(creat((std::string(gate) + ".reached").c_str(), S_IRUSR | S_IWUSR));
    while (access(gate, F_OK) == 0) {
        usleep(10'000);
    }
}

} // namespace

extern "C" [[gnu::visibility("default")]] int fsync(int fd) {
    stall();
    return reinterpret_cast<int (*)(int)>(dlsym(RTLD_NEXT, "fsync"))(fd);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] void* alcOpenDevice(const char* /*name*/) {
    stall();
    return nullptr;
}
