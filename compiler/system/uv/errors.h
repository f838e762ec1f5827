#ifndef OITC_SYSTEM_UV_ERRORS_H
#define OITC_SYSTEM_UV_ERRORS_H

#include "system/files.h"

#include <uv.h>

/* 0 for a result of libuv's that is no error. */
static inline int errno_of(int result)
{
    if (result >= 0)
        return 0;
#ifdef _WIN32
    return errno_named(uv_err_name(result));
#else
    return -result;
#endif
}

/* The same, and frees what the request holds. */
static inline int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return errno_of(result);
}

#endif
