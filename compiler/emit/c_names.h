/* The names that C, C++ and the C library have taken. */
#ifndef OITC_C_NAMES_H
#define OITC_C_NAMES_H

#include <stdbool.h>

/* A keyword, or a macro that a program is likely to have defined. */
bool c_name_is_reserved(const char *identifier);

typedef enum HeaderUse {
    HEADER_UNKNOWN, /* the C library has no such header */
    HEADER_RARE,    /* only a program that asks for it includes it */
    HEADER_COMMON   /* most programs do, if only through another header */
} HeaderUse;

/* `stem` is in lower case, without ".h". */
HeaderUse c_header_use(const char *stem);

#endif
