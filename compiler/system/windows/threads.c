#include "system/threads.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static SRWLOCK globals = SRWLOCK_INIT;

void lock_globals(void)
{
    AcquireSRWLockExclusive(&globals);
}

void unlock_globals(void)
{
    ReleaseSRWLockExclusive(&globals);
}

static double seconds_of(FILETIME time)
{
    return 1e-7 * (double)((ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

double thread_seconds(void)
{
    FILETIME created, ended, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

void run_in_plain_locale(void (*work)(void *user), void *user)
{
    char *callers = _strdup(setlocale(LC_ALL, NULL));
    if (!callers)
        return;
    int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    work(user);
    setlocale(LC_ALL, callers);
    if (mode != -1)
        _configthreadlocale(mode);
    free(callers);
}

/* As for file names, only letters of one UTF-16 unit have a case. */
unsigned fold_case(unsigned code)
{
    WCHAR letter = (WCHAR)code, upper = letter, lower = letter;
    if (letter != code)
        return code;
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, &letter, 1, &upper, 1);
    LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, &upper, 1, &lower, 1);
    return lower;
}
