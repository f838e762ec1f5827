/* Run-time adoption's scanner. The input is a shader's text; its length picks the target. */
#include "fuzz.h"

#include "oit_wrap.h"

#include <string.h>

/* Buffers have no byte to spare, so that a write past the capacity is seen. */
static void check_wrap(const oit_wrap_desc *desc)
{
    size_t size = oit_wrap(desc, NULL, 0);
    REQUIRE(size >= 2 || (size == 0 && desc->fragment));
    if (size == 0)
        return;
    char *whole = malloc(size), *half = malloc(size / 2);
    REQUIRE(whole && half);
    REQUIRE(oit_wrap(desc, whole, size) == size && oit_wrap(desc, half, size / 2) == size);
    REQUIRE(whole[size - 1] == '\0');
    const char *body = whole + strlen(whole) + 1;
    REQUIRE(body < whole + size && body + strlen(body) == whole + size - 1);
    free(whole);
    free(half);
}

/* Any location, the same for the same name. */
static int locate_output(void *user, const char *name)
{
    (void)user;
    return (int)(strlen(name) % 12) + OIT_WRAP_SECOND_SOURCE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    for (int mode = 0; mode < 8; mode++)
        check_wrap(&(oit_wrap_desc){.text = text,
                                    .fragment = mode & 1,
                                    .lenient = mode & 2,
                                    .locate_output = mode & 4 ? locate_output : NULL,
                                    .target = (oit_target)(size % OIT_TARGET_COUNT)});
    free(text);
    return 0;
}
