/* What the library must mind in a host on Windows, which has neither forks nor signal handlers. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "host.h"

/*
 * Go's threads cannot be stopped, and would crash once their code is gone. So the library stays loaded
 * after FreeLibrary, which koffi calls when a Worker ends.
 */
__attribute__((constructor)) static void stay_loaded(void) {
    static const WCHAR inside_library = 0;
    HMODULE library;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    GetModuleHandleExW(flags, &inside_library, &library);
}

enum refusal admit(void) { return ADMITTED; }
