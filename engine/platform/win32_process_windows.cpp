#include "engine/platform/win32_process.hpp"

#include <vector>

namespace marionette::platform::win32 {
namespace {

/// By the C runtime's rules, backslashes are plain text except before a quote, where each pair stands for one.
std::wstring quoted(const std::wstring& word) {
    if (!word.empty() && word.find_first_of(L" \t\n\v\"*?") == std::wstring::npos) {
        return word;
    }
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\').push_back(letter);
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

} // namespace

std::wstring command_line(std::span<const std::string> words) {
    std::wstring line;
    for (const std::string& word : words) {
        line.append(line.empty() ? L"" : L" ").append(quoted(wide(word)));
    }
    return line;
}

Handle start_process(const std::filesystem::path& program, std::wstring line, const std::array<HANDLE, 3>& streams,
                     DWORD flags, HANDLE job) {
    const Handle nowhere = open_shared(L"NUL", GENERIC_READ | GENERIC_WRITE);
    std::array<Handle, 3> copies;
    std::array<HANDLE, 3> inherited{};
    for (std::size_t stream = 0; stream < streams.size(); ++stream) {
        const bool is_usable = GetFileType(streams[stream]) != FILE_TYPE_UNKNOWN;
        copies[stream] = duplicate(is_usable ? streams[stream] : nowhere.get(), /*inheritable=*/true);
        inherited[stream] = copies[stream].get();
    }
    // Without this list it would also get the pipes of a process that another thread is starting, and keep them open.
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> storage(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = inherited[0],
                                           .hStdOutput = inherited[1],
                                           .hStdError = inherited[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                              sizeof inherited, nullptr, nullptr);
    if (GetConsoleCP() == 0) { // We have no console to share, so a console program would open a window of its own.
        flags |= CREATE_NO_WINDOW;
    }
    PROCESS_INFORMATION started{};
    const BOOL has_started = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                            flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED, nullptr, nullptr,
                                            &startup.StartupInfo, &started);
    const DWORD error = GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!has_started) {
        throw Failure(error == ERROR_BAD_EXE_FORMAT ? "it is not a Windows program" : error_text(error));
    }
    if (job != nullptr) {
        AssignProcessToJobObject(job, started.hProcess);
    }
    ResumeThread(own(started.hThread).get());
    return own(started.hProcess);
}

void limit_job(HANDLE job, DWORD flags, std::size_t memory) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.BasicLimitInformation = {.LimitFlags = flags},
                                                .ProcessMemoryLimit = memory};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

Handle make_dependent_job() {
    Handle job = own(CreateJobObjectW(nullptr, nullptr));
    limit_job(job.get(), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    return job;
}

} // namespace marionette::platform::win32
