// How a channel reaches a descendant on Windows. Its address names our process and our handles, which the other
// copies. Unlike inheritance, this works through any launcher.
#pragma once

#include "engine/platform/win32.hpp"

#include <initializer_list>
#include <optional>
#include <vector>

namespace marionette::platform::win32 {

/// `PROCESS,HANDLE...`
[[nodiscard]] std::string lend(std::initializer_list<HANDLE> handles);

struct LentHandles {
    Handle lender; ///< Its process, to wait on.
    std::vector<Handle> handles;
};

/// Nothing unless the address names just `count` handles of a process that is running.
[[nodiscard]] std::optional<LentHandles> borrow(const std::string& address, std::size_t count);

} // namespace marionette::platform::win32
