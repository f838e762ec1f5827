/* The command's own process. */
#ifndef OITC_SYSTEM_PROCESS_H
#define OITC_SYSTEM_PROCESS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Call it first. Afterwards the standard streams take UTF-8 as it is, and a failed write is an
 * error, not the end of the process. */
void prepare_process(void);

int process_id(void);
int core_count(void);
double steady_seconds(void);
bool errors_go_to_terminal(void);

/* The program, and the libraries that it has loaded where the system tells. */
Strings program_files(Arena *arena);

/* Ctrl-C waits from the one to the other. */
void hold_interrupts(void);
void release_interrupts(void);

/* Waits until no other process has the folder; the lock ends with the process at the latest. A
 * folder that cannot be locked cannot be written either, so that is no error. One at a time. */
void lock_folder(Arena *arena, const char *path);
void unlock_folder(void);

#endif
