#include "tests/engine/simulator/client.hpp"

#include <windows.h>

namespace marionette {

TEST_CASE("the simulator's DLL stays loaded after its instance, and exports one function") {
    { const Client client; }
    const auto* base = reinterpret_cast<const char*>(GetModuleHandleW(L"marionette_simulator.dll"));
    REQUIRE((base != nullptr));
    const auto* headers =
        reinterpret_cast<const IMAGE_NT_HEADERS*>(base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const auto* exports = reinterpret_cast<const IMAGE_EXPORT_DIRECTORY*>(
        base + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
    CHECK(exports->NumberOfFunctions == 1);
}

} // namespace marionette
