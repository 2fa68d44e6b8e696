// We make paths from UTF-8 strings everywhere, as GCC's library means them to be made on Windows. But that of GCC 12.2
// reads such a string in the C locale, a byte to a letter. windows.cmake has the linker send its conversion here.
#include "engine/platform/win32.hpp"

#include <algorithm>
#include <locale>

namespace marionette::platform {

/// In place of std::codecvt<wchar_t, char, std::mbstate_t>::do_in. A path converts its whole string in one call.
std::codecvt_base::result widen_utf8(const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
                                     const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                     wchar_t*& to_next) {
    const std::wstring text = win32::wide({from, from_end});
    if (std::ssize(text) > to_end - to) {
        return std::codecvt_base::error;
    }
    from_next = from_end;
    to_next = std::ranges::copy(text, to).out;
    return std::codecvt_base::ok;
}

} // namespace marionette::platform
