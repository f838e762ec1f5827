#include "system/process.h"

#include <link.h>

typedef struct Search {
    Arena *arena;
    Strings files;
} Search;

static int add_library(struct dl_phdr_info *library, size_t size, void *user)
{
    (void)size;
    Search *search = user;
    ARRAY_PUSH(search->arena, search->files,
               library->dlpi_name[0] ? library->dlpi_name : "/proc/self/exe");
    return 0;
}

Strings program_files(Arena *arena)
{
    Search search = {.arena = arena};
    dl_iterate_phdr(add_library, &search);
    return search.files;
}
