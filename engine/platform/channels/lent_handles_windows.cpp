#include "engine/platform/channels/lent_handles.hpp"

#include <sstream>

namespace marionette::platform::win32 {

std::string lend(std::initializer_list<HANDLE> handles) {
    std::string address = std::to_string(GetCurrentProcessId());
    for (HANDLE handle : handles) {
        address += ',' + std::to_string(HandleToULong(handle));
    }
    return address;
}

std::optional<LentHandles> borrow(const std::string& address, std::size_t count) {
    std::istringstream numbers(address);
    DWORD process = 0;
    numbers >> process;
    LentHandles lent{own(OpenProcess(PROCESS_DUP_HANDLE | SYNCHRONIZE, FALSE, process))};
    for (ULONG number = 0; lent.lender && numbers.get() == ',' && numbers >> number;) {
        HANDLE copy = nullptr;
        if (!DuplicateHandle(lent.lender.get(), ULongToHandle(number), GetCurrentProcess(), &copy, 0, FALSE,
                             DUPLICATE_SAME_ACCESS)) {
            return std::nullopt;
        }
        lent.handles.push_back(own(copy));
    }
    return lent.handles.size() == count ? std::optional(std::move(lent)) : std::nullopt;
}

} // namespace marionette::platform::win32
