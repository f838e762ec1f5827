#include "system/process.h"

#include <uv.h>

int process_id(void)
{
    return uv_os_getpid();
}

int core_count(void)
{
    return (int)uv_available_parallelism();
}

double steady_seconds(void)
{
    return 1e-9 * (double)uv_hrtime();
}

bool errors_go_to_terminal(void)
{
    return uv_guess_handle(2) == UV_TTY;
}
