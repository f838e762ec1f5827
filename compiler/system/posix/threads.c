#include "system/threads.h"

#include <locale.h>
#include <pthread.h>
#include <time.h>
#include <wctype.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UNICODE_LOCALE "UTF-8"
#else
#define UNICODE_LOCALE "C.UTF-8"
#endif

static pthread_mutex_t globals = PTHREAD_MUTEX_INITIALIZER;

void lock_globals(void)
{
    pthread_mutex_lock(&globals);
}

void unlock_globals(void)
{
    pthread_mutex_unlock(&globals);
}

#ifndef __EMSCRIPTEN__ /* where JavaScript has the clock */
double thread_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

void run_in_plain_locale(void (*work)(void *user), void *user)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return;
    locale_t callers = uselocale(plain);
    work(user);
    uselocale(callers);
    freelocale(plain);
}

unsigned fold_case(unsigned code)
{
    static locale_t unicode;
    lock_globals();
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, UNICODE_LOCALE, (locale_t)0);
    unlock_globals();
    return unicode ? (unsigned)towlower_l(towupper_l((wint_t)code, unicode), unicode) : code;
}
