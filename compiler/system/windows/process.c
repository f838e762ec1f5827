/* oitc.manifest makes UTF-8 the encoding of the arguments, and of the calls that end in A. */
#include "system/process.h"

#include "base/text.h"
#include "system/workers.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#ifdef __MINGW32__
/* NOLINTNEXTLINE(bugprone-reserved-identifier): expands *.mat, which cmd.exe leaves to us. */
int _dowildcard = -1;
#endif

static SRWLOCK interrupts = SRWLOCK_INIT;
static HANDLE lock_file = INVALID_HANDLE_VALUE;
static UINT callers_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(callers_code_page);
}

/* This runs on a thread of its own, and the process ends when it returns. */
static BOOL WINAPI on_interrupt(DWORD kind)
{
    (void)kind;
    hold_interrupts();
    restore_console();
    return FALSE;
}

/* Else a crash would wait for the user in a dialog. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    TerminateProcess(GetCurrentProcess(), EXIT_CRASHED);
    return EXCEPTION_EXECUTE_HANDLER;
}

void prepare_process(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    callers_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    SetUnhandledExceptionFilter(on_crash);
}

void hold_interrupts(void)
{
    AcquireSRWLockExclusive(&interrupts);
}

void release_interrupts(void)
{
    ReleaseSRWLockExclusive(&interrupts);
}

/* Only a file can be locked. */
void lock_folder(Arena *arena, const char *path)
{
    lock_file = CreateFileA(string_format(arena, "%s/lock", path), GENERIC_READ,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (lock_file != INVALID_HANDLE_VALUE)
        LockFileEx(lock_file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
}

void unlock_folder(void)
{
    if (lock_file != INVALID_HANDLE_VALUE)
        CloseHandle(lock_file);
}
