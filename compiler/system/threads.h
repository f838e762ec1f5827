/* What liboitc needs in order to run on any thread of another program. */
#ifndef OITC_SYSTEM_THREADS_H
#define OITC_SYSTEM_THREADS_H

/* One lock for all that is made on first use. It does not nest. */
void lock_globals(void);
void unlock_globals(void);

/* The CPU time that this thread has used. */
double thread_seconds(void);

/* Calls `work` with the "C" locale, whatever the program has set, and leaves other threads alone.
 * If memory has run out, it does not call it. */
void run_in_plain_locale(void (*work)(void *user), void *user);

/* The same for a Unicode letter in either case, in any locale. */
unsigned fold_case(unsigned code);

#endif
