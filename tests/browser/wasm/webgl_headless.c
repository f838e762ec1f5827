/* The viewer's headless contexts, on WebGL. Mesa's switch for extensions works here too. */
#include "headless.h"
#include "page.h"
#include "support.h"

#include <stdlib.h>

struct Headless {
    int context;
};

Headless *headless_create(const HeadlessDesc *desc, const char **why)
{
    (void)why;
    if (headless_is_desktop(desc->api))
        page_skip_test("a browser has no desktop GL");
    const char *hidden = getenv("MESA_EXTENSION_OVERRIDE");
    Headless *headless = keep(malloc(sizeof *headless));
    headless->context =
        page_create_context(desc->api == HEADLESS_GLES2 ? 1 : 2, desc->width, desc->height,
                            desc->stencil_bits, desc->samples, hidden ? hidden : "");
    return headless;
}

bool headless_make_current(Headless *headless)
{
    page_use_context(headless->context);
    return true;
}

void headless_destroy(Headless *headless)
{
    if (headless)
        page_destroy_context(headless->context);
}

void *headless_get_proc(const char *name)
{
    return emscripten_webgl_get_proc_address(name);
}
