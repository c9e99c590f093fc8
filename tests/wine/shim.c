/*
 * bcryptprimitives.dll for Wine 8. Every Go program loads that library, so this is also the place to make up for
 * the calls in which Wine differs from Windows. The product itself then needs no code for Wine.
 */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <winternl.h>

#include <string.h>

BOOLEAN NTAPI SystemFunction036(void *buffer, ULONG length);

/* Go takes its random numbers from here. */
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}

/* Opens a handle that stands for the console of whichever process uses it. */
static HANDLE open_console(const WCHAR *path) {
    UNICODE_STRING name;
    OBJECT_ATTRIBUTES attributes;
    IO_STATUS_BLOCK status;
    HANDLE handle = NULL;
    RtlInitUnicodeString(&name, path);
    InitializeObjectAttributes(&attributes, &name, OBJ_INHERIT, NULL, NULL);
    NtCreateFile(&handle, GENERIC_READ | GENERIC_WRITE | SYNCHRONIZE, &attributes, &status, NULL, 0,
                 FILE_SHARE_READ | FILE_SHARE_WRITE, FILE_CREATE, FILE_SYNCHRONOUS_IO_NONALERT, NULL, 0);
    return handle;
}

/* Windows gives the handles of its pseudoconsole to a program that is started with none. Wine leaves it without. */
static BOOL WINAPI create_process(LPCWSTR path, LPWSTR line, LPSECURITY_ATTRIBUTES process,
                                  LPSECURITY_ATTRIBUTES thread, BOOL inherits, DWORD flags, LPVOID environment,
                                  LPCWSTR dir, LPSTARTUPINFOW startup, LPPROCESS_INFORMATION started) {
    BOOL has_no_handles = (startup->dwFlags & STARTF_USESTDHANDLES) && !startup->hStdInput && !startup->hStdOutput;
    if (!has_no_handles || !(flags & EXTENDED_STARTUPINFO_PRESENT)) {
        return CreateProcessW(path, line, process, thread, inherits, flags, environment, dir, startup, started);
    }
    STARTUPINFOEXW changed = *(STARTUPINFOEXW *)startup;
    HANDLE input = open_console(L"\\Device\\ConDrv\\Input");
    HANDLE output = open_console(L"\\Device\\ConDrv\\Output");
    changed.StartupInfo.hStdInput = input;
    changed.StartupInfo.hStdOutput = output;
    changed.StartupInfo.hStdError = output;
    BOOL has_started =
        CreateProcessW(path, line, process, thread, inherits, flags, environment, dir, &changed.StartupInfo, started);
    DWORD error = GetLastError();
    CloseHandle(input);
    CloseHandle(output);
    SetLastError(error);
    return has_started;
}

static NTSTATUS(NTAPI *set_information)(HANDLE, IO_STATUS_BLOCK *, void *, ULONG, ULONG);

/* Go deletes and renames in an older way if Windows does not know the newer one. Wine says that in other words. */
static NTSTATUS NTAPI set_information_file(HANDLE file, IO_STATUS_BLOCK *io, void *value, ULONG length, ULONG kind) {
    const NTSTATUS not_implemented = 0xc0000002, invalid_info_class = 0xc0000003;
    NTSTATUS status = set_information(file, io, value, length, kind);
    return status == not_implemented ? invalid_info_class : status;
}

/* This lock is shared by all processes. It keeps clients away from a pipe until the pipe is ready. */
static HANDLE lock_pipes(void) {
    HANDLE lock = CreateMutexW(NULL, FALSE, L"tuiharness-pipes");
    WaitForSingleObject(lock, INFINITE);
    return lock;
}

static void unlock_pipes(HANDLE lock) {
    DWORD error = GetLastError();
    ReleaseMutex(lock);
    CloseHandle(lock);
    SetLastError(error);
}

static HANDLE WINAPI create_file(LPCWSTR path, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                                 DWORD disposition, DWORD flags, HANDLE template) {
    HANDLE lock = lock_pipes();
    HANDLE file = CreateFileW(path, access, sharing, security, disposition, flags, template);
    unlock_pipes(lock);
    return file;
}

static NTSTATUS(NTAPI *create_pipe)(HANDLE *, ULONG, OBJECT_ATTRIBUTES *, IO_STATUS_BLOCK *, ULONG, ULONG, ULONG,
                                    ULONG, ULONG, ULONG, ULONG, ULONG, ULONG, LARGE_INTEGER *);

/*
 * go-winio holds a pipe's name with an instance that can neither read nor write. Windows connects no client to that,
 * and Wine does so until it has had one.
 */
static NTSTATUS NTAPI create_named_pipe_file(HANDLE *pipe, ULONG access, OBJECT_ATTRIBUTES *attributes,
                                             IO_STATUS_BLOCK *io, ULONG sharing, ULONG disposition, ULONG options,
                                             ULONG type, ULONG read_mode, ULONG completion, ULONG instances,
                                             ULONG inbound, ULONG outbound, LARGE_INTEGER *timeout) {
    HANDLE lock = lock_pipes();
    NTSTATUS status = create_pipe(pipe, access, attributes, io, sharing, disposition, options, type, read_mode,
                                  completion, instances, inbound, outbound, timeout);
    BOOL only_holds_name = status == 0 && access == SYNCHRONIZE;
    HANDLE client;
    IO_STATUS_BLOCK client_io;
    if (only_holds_name && NtOpenFile(&client, SYNCHRONIZE, attributes, &client_io, 0, 0) == 0) CloseHandle(client);
    unlock_pipes(lock);
    return status;
}

static void *WINAPI find_function(HMODULE library, const char *name) {
    void *found = GetProcAddress(library, name);
    if (IS_INTRESOURCE(name)) return found;
    if (strcmp(name, "CreateProcessW") == 0) return create_process;
    if (strcmp(name, "CreateFileW") == 0) return create_file;
    if (strcmp(name, "NtSetInformationFile") == 0) return set_information_file;
    if (strcmp(name, "NtCreateNamedPipeFile") == 0) return create_named_pipe_file;
    return found;
}

/* Makes a module's calls of GetProcAddress go to find_function. */
static void redirect_import(HMODULE module) {
    char *base = (char *)module;
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    void **imports = (void **)(base + table.VirtualAddress);
    void *original = GetProcAddress(GetModuleHandleA("kernel32.dll"), "GetProcAddress");
    DWORD protection;
    VirtualProtect(imports, table.Size, PAGE_READWRITE, &protection);
    for (size_t index = 0; index < table.Size / sizeof *imports; index++) {
        if (imports[index] == original) imports[index] = find_function;
    }
    VirtualProtect(imports, table.Size, protection, &protection);
}

/* Go looks its system calls up when it first needs them. It is either in our library or the program itself. */
__attribute__((constructor)) static void replace_functions(void) {
    HMODULE ntdll = GetModuleHandleA("ntdll.dll");
    set_information = (void *)GetProcAddress(ntdll, "NtSetInformationFile");
    create_pipe = (void *)GetProcAddress(ntdll, "NtCreateNamedPipeFile");
    HMODULE library = GetModuleHandleA("tuiharness.dll");
    redirect_import(library ? library : GetModuleHandleA(NULL));
}
